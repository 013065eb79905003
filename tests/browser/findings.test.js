// Stories, their links to the other panes, and notes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { FLAPPING_NODE, LOST_LEASE, recorded } from "./harness/inputs.js";

const open = useBrowser();

test("selecting a story zooms to it, dims the other lanes and shows its lines", async () => {
  const tab = await open();
  await tab.choose(...recorded("shop-describe"));
  await tab.page.click(".story-head::-p-text(thumbnailer)");
  await tab.shows(".story.open .story-rules", /Out of memory.*Crash loop/);
  await tab.shows(".story.open .facts", /memory limit/i);
  await tab.shows(".lines .cited", /OOMKilled|Terminated/);
  const { text } = await tab.export("Export timelines as SVG");
  assert.match(text, /opacity="[\d.]+">checkout-/);
  assert.match(text, /fill="#\w+">thumbnailer-/);
  // That crash loop spans the whole axis, and an eviction is a moment.
  await tab.page.click(".story-head::-p-text(exporter)");
  await tab.shows(".timelines .window", /–/);
});

test("a step leads to its line, and a line leads to its story", async () => {
  const tab = await open();
  await tab.paste(LOST_LEASE);
  await tab.page.click(".steps .lines-link::-p-text(L3)");
  await tab.shows(".lines .cited", /failed to renew/);
  assert.deepEqual(await tab.texts(".story.focused"), []);
  await tab.page.click(".lines ::-p-text(failed to renew)");
  await tab.shows(".story.focused", /Leadership lost/);
});

test("thirty replicas with one fault are one story", async () => {
  const rows = Array.from(
    { length: 30 },
    (_, index) =>
      `api-6d5f7c9b8d-x${"bcdfg"[index % 5]}${"hjklmn"[index % 6]}2z   0/1     ImagePullBackOff   0          5m\n`,
  );
  const tab = await open();
  await tab.paste(`NAME                   READY   STATUS             RESTARTS   AGE\n${rows.join("")}`);
  assert.equal((await tab.texts(".story")).length, 1);
  await tab.click("29 more like this");
  await tab.shows(".replicas", /api-6d5f7c9b8d/);
  assert.equal((await tab.texts(".replicas li")).length, 30);
});

test("a command has a button that copies it", async () => {
  const tab = await open();
  await tab.paste(FLAPPING_NODE);
  await tab.page.click(".story .command button");
  await tab.control("Copied");
  const [command] = await tab.texts(".story .command code");
  await tab.page.focus(".lines input");
  await tab.page.keyboard.press("F9", { commands: ["Paste"] });
  assert.match(command, /^kubectl /);
  assert.equal(await tab.page.$eval(".lines input", (field) => field.value), command);
});

test("what no rule explains is still listed", async () => {
  const tab = await open();
  await tab.paste(`$ kubectl get events
LAST SEEN   TYPE      REASON       OBJECT        MESSAGE
4m          Warning   SyncFailed   widget/blue   the widget is upside down
3m          Normal    Synced       widget/blue   the widget was turned round
$ kubectl logs api-1
E0301 10:00:01.000000       1 db.go:12] query 17 took too long
E0301 10:00:02.000000       1 db.go:12] query 18 took too long
${"I0301 10:09:00.000000       1 db.go:40] all is well\n".repeat(6)}`);
  await tab.shows(".no-fault", /not a clean bill of health/);
  await tab.shows(".leftovers", /Other warnings.*SyncFailed.*upside down/);
  await tab.shows(".leftovers", /Commonest errors2×query .+ took too long/);
});

test("notes go on the case and on a stretch, stay text, and can be deleted", async () => {
  const tab = await open();
  await tab.paste(FLAPPING_NODE);
  await tab.click("Note on the case");
  await tab.fill("Title", "Friday's outage");
  await tab.fill("Note", "<b>Paged</b> at 10:03");
  await tab.click("Save note");
  await tab.shows(".notes", /Friday's outage<b>Paged<\/b> at 10:03/);

  await tab.page.focus(".plot");
  await tab.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight");
  await tab.click("Note on this stretch");
  await tab.fill("Note", "The switch rebooted");
  await tab.click("Save note");
  await tab.press("Escape");
  await tab.click("node worker-1 · Ready: Ready=False");
  await tab.shows(".timelines [role=status]", /Ready=False.*10:02:00/);

  await tab.click("Edit note");
  await tab.click("Delete note");
  await tab.shows(".notes ul", /^The switch rebooted/);
});

test("leaving asks first, but only with unsaved work", async () => {
  const tab = await open();
  const asked = [];
  tab.page.on("dialog", (dialog) => asked.push(dialog.type()));
  const openWithNote = async () => {
    await tab.paste(FLAPPING_NODE);
    await tab.click("Note on the case");
    await tab.fill("Note", "Do not lose this");
    await tab.click("Save note");
    await tab.page.waitForFunction(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  };
  await openWithNote();
  await tab.click("New");
  await tab.click("Keep working");
  await tab.shows(".notes", /Do not lose this/);
  await tab.click("New");
  await tab.click("Close without saving");
  await tab.state("empty");
  await tab.page.reload();
  assert.deepEqual(asked, []);

  await openWithNote();
  await tab.page.reload();
  assert.deepEqual(asked, ["beforeunload"]);
});
