// What is drawn can be told apart and hit, and says what is known in plain words.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE, recorded } from "./harness/inputs.js";
import { until } from "./harness/tab.js";

const open = useBrowser();

/** Opens the page so that `drawn()` gives each text on the canvas with its place in the viewport. */
async function openWatchingCanvas(width) {
  const watch = () => {
    const fillText = CanvasRenderingContext2D.prototype.fillText;
    window.drawn = new Map();
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      const box = this.canvas.getBoundingClientRect();
      window.drawn.set(text, { text, x: box.x + x, y: box.y + y });
      fillText.call(this, text, x, y);
    };
  };
  const tab = await open({ width, prepare: (page) => page.evaluateOnNewDocument(watch) });
  const drawn = (pattern) =>
    until(async () => (await tab.page.evaluate(() => [...window.drawn.values()])).find((it) => pattern.test(it.text)));
  return { tab, drawn };
}

test("a click on a short run, or on its cross, selects the run and not the back-off beside it", async () => {
  const { tab, drawn } = await openWatchingCanvas(1440);
  await tab.choose(...recorded("shop-cluster-info-dump"));
  await tab.click("Show all lanes");
  // The caption stands right after the cross.
  const caption = await drawn(/^fatal error, exit 1/);
  for (const before of [8, 15, 18]) {
    await tab.page.mouse.click(caption.x - before, caption.y - 4);
    await tab.shows(".timelines [role=status]", /^run, .*02:51:45/);
    await tab.press("Escape");
    await until(async () => !(await tab.texts(".timelines [role=status]")).join().startsWith("run"));
  }
});

for (const width of [390, 1280]) {
  test(`replicas and locks with long names can be told apart at ${width} px`, async () => {
    const logOf = (replica, lock) =>
      fileOf(
        `ebs-csi-driver-controller-manager-6d4b75cb6d-${replica}.log`,
        LOST_LEASE.replaceAll("shop/billing", `openshift-cluster-csi-drivers/external-${lock}-leader-ebs-csi-aws-com`),
      );
    const { tab, drawn } = await openWatchingCanvas(width);
    await tab.choose(logOf("x7k2p", "attacher"), logOf("q9z4w", "resizer"));
    for (const word of [/attacher/, /resizer/, /^ebs.*x7k2p/, /^ebs.*q9z4w/]) await drawn(word);

    await tab.shows(".line-writer", /q9z4w/);
    const cut = await tab.page.$$eval(".line-writer", (writers) =>
      writers.filter((it) => it.lastChild.getBoundingClientRect().right > it.getBoundingClientRect().right + 1),
    );
    assert.equal(cut.length, 0);
  });
}

test("the table marks what is inferred, and puts unknown ends last either way", async () => {
  const tab = await open();
  await tab.paste(FLAPPING_NODE + "\n" + LOST_LEASE);
  await tab.click("Table");
  await tab.shows("table:has(td) .inferred", /^inferred/);
  const conditions = "table:last-of-type";
  for (const order of ["ascending", "descending"]) {
    await tab.page.click(`${conditions} th button::-p-text(End)`);
    await tab.shows(`th[aria-sort=${order}]`, /End/);
    const ends = await tab.texts(`${conditions} td:nth-child(4)`);
    assert.deepEqual(
      ends.map((end) => end.startsWith("last seen")),
      [false, false, false, false, true],
    );
  }
});

test("headings are in plain words, and a rule's name is in its explanation", async () => {
  const tab = await open();
  await tab.choose(...recorded("shop-describe"));
  await tab.page.click(".story-head::-p-text(thumbnailer)");
  await tab.shows(".story.open .story-rules", /Out of memory · Crash loop/);
  await tab.shows(".story.open details", /The rule is oom-killed/);
  const headings = await tab.texts(".story-rules, .chapter h4.muted, .chapter summary");
  assert.deepEqual(
    headings.filter((text) => /→|[a-z]-[a-z]/.test(text)),
    [],
  );
});
