// A click, a copied text or a selection keeps exactly the lines that it stands for.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { fileOf, recorded } from "./harness/inputs.js";
import { until } from "./harness/tab.js";

const open = useBrowser();

const KUBELET = `I0301 10:00:01.000000       1 reflector.go:358] "Setting pods" source="file" obj=&{a b} mount point="/data"
I0301 10:00:02.000000       1 reflector.go:436] "Reading the file /data" source="api" obj=&{a c}
I0301 10:00:03.000000       1 retry.go:234] "Got a Retry-After" url="https://api/v1/pods?allowWatchBookmarks=true&watch=1"
I0301 10:00:04.000000       1 kubelet.go:2515] "SyncLoop ADD" source="file"
`;

async function showsLines(tab, expected) {
  const now = async () => (await tab.texts(".line .line-number")).join(" ");
  await until(async () => (await now()) === expected).catch(async () => assert.equal(await now(), expected));
}

test("a click on a value keeps the lines with that value, whatever its key is called", async () => {
  const tab = await open();
  await tab.choose(fileOf("kubelet.log", KUBELET));
  for (const [value, lines] of [
    ["file", "1 4"],
    ["&{a b}", "1"],
    ["/data", "1"],
  ]) {
    await showsLines(tab, "1 2 3 4");
    if (!(await tab.page.$(".line-details"))) await tab.click("Line 1");
    await tab.click(value);
    await showsLines(tab, lines);
    await tab.click("Clear the filter");
  }
});

test("text that looks like a term finds what grep would", async () => {
  const tab = await open();
  await tab.paste(KUBELET);
  await tab.fill("Filter lines", "allowWatchBookmarks=true");
  await showsLines(tab, "3");
  await tab.fill("Filter lines", "reflector.go:3");
  await showsLines(tab, "1");
});

test("pod: keeps a pod's description and its events", async () => {
  const tab = await open();
  await tab.choose(...recorded("shop-describe"));
  await tab.fill("Filter lines", "pod:cart /^Name:|Liveness probe failed/");
  await tab.shows(".lines-scroller", /^\d+Name: +cart-\S+?\d+ +Warning +Unhealthy.*404$/);
  assert.equal((await tab.texts(".line")).length, 2);
});

test("the range of a crashed run holds its last line", async () => {
  const terminated = { exitCode: 1, startedAt: "2024-03-01T10:00:00Z", finishedAt: "2024-03-01T10:00:04Z" };
  const pod = {
    kind: "Pod",
    metadata: { name: "api-0" },
    status: { phase: "Failed", containerStatuses: [{ name: "app", state: { terminated } }] },
  };
  const log = `2024-03-01T10:00:00.200Z INFO starting\n2024-03-01T10:00:04.900Z ERROR no database\n`;
  const tab = await open();
  await tab.choose(fileOf("pod.json", JSON.stringify(pod)), fileOf("api-0.log", log));
  await tab.click("Table");
  await tab.page.click("td button::-p-text(run)");
  await tab.press("m");
  await tab.shows(".removable[data-kind=time]", /10:00:00.* – 10:00:04/);
  await tab.fill("Filter lines", "database");
  await tab.shows(".lines-status", /^1 (hit|of)/);
});
