// Moving through the chart by pointer, touch and keyboard, and its table and pictures.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { atMinute, FLAPPING_NODE, nodeWatch, recorded } from "./harness/inputs.js";
import { until } from "./harness/tab.js";

const open = useBrowser();
const STATUS = ".timelines [role=status]";

/** Opens the flapping node. `x(minute)` is where that minute is while everything is shown. */
async function openChart(options) {
  const tab = await open(options);
  await tab.paste(FLAPPING_NODE);
  const box = await (await tab.page.$(".plot canvas")).boundingBox();
  const left = box.x + Math.round(box.width * 0.31);
  const x = (minute) => left + ((box.x + box.width - left) * (minute / 8 + 0.03)) / 1.06;
  return { tab, mouse: tab.page.mouse, x, y: { minimap: box.y + 14, axis: box.y + 48, lane: box.y + 96 }, box };
}

/** The ends of the window in minutes after 10:00, or null if everything is shown. */
async function shown(tab) {
  const times = [...(await tab.texts(".timelines .window"))[0].matchAll(/(\d\d):(\d\d):([\d.]+)/g)];
  return times.length ? times.map(([, hour, minute, second]) => (hour - 10) * 60 + +minute + second / 60) : null;
}

/** Runs `act`, and gives the window once that has changed. */
async function after(tab, act) {
  const before = String(await shown(tab));
  await act();
  await until(async () => String(await shown(tab)) !== before);
  return shown(tab);
}

async function drag(mouse, from, to, y) {
  await mouse.move(from, y);
  await mouse.down();
  await mouse.move(to, y, { steps: 4 });
  await mouse.up();
}

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.06, `${actual} is not near ${expected}`);
const svg = async (tab) => (await tab.export("Export timelines as SVG")).text;

test("the wheel zooms at the pointer, a drag pans, and a double click fits", async () => {
  const { tab, mouse, x, y } = await openChart();
  await mouse.move(x(2), y.lane);
  const [from, to] = await after(tab, () => mouse.wheel({ deltaY: -240 }));
  near(from, 2 - 2.24 / 2);
  near(to, 2 + 6.24 / 2);
  near((await after(tab, () => drag(mouse, x(6), x(4), y.lane)))[0], from + 1);
  assert.equal(await after(tab, () => mouse.click(x(4), y.lane, { count: 2 })), null);
});

test("two fingers zoom", async () => {
  const { tab, x, y } = await openChart();
  const client = await tab.page.createCDPSession();
  const touch = (type, ...minutes) =>
    client.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: minutes.map((at, id) => ({ id, x: x(at), y: y.lane })),
    });
  const [from, to] = await after(tab, async () => {
    await touch("touchStart", 3, 5);
    await touch("touchMove", 2, 6);
    await touch("touchEnd");
  });
  near(to - from, 8.48 / 2);
});

test("a click on the minimap moves the window there", async () => {
  const { tab, mouse, x, y } = await openChart();
  for (let step = 0; step < 3; step++) await after(tab, () => tab.press("+"));
  const [from, to] = await after(tab, () => mouse.click(x(6), y.minimap));
  near((from + to) / 2, 6);
});

test("a drag on the axis measures a range that snaps to edges, and Escape lets go of it", async () => {
  const { tab, mouse, x, y } = await openChart();
  await drag(mouse, x(2) + 3, x(6) - 3, y.axis);
  await tab.shows(".removable[data-kind=time]", /10:02:00 – 10:06:00/);
  assert.match(await svg(tab), />4 m</);
  await tab.press("Escape");
  await tab.page.waitForSelector(".removable[data-kind=time]", { hidden: true });
});

test("a bar has a tooltip, and a click on it selects its lines and its story", async () => {
  const { tab, mouse, x, y } = await openChart();
  await mouse.move(x(7), y.lane);
  await tab.shows("[role=tooltip]", /Ready=False.*2024-03-01 10:06:00.*10:08:00.*2 m.*KubeletNotReady/);
  await mouse.click(x(7), y.lane);
  await tab.shows(STATUS, /Ready=False.*10:06:00/);
  await tab.shows(".story.focused", /worker-1/);
  await tab.shows(".lines .cited", /"False".*10:06:00|10:06:00.*False/);
});

test("the keyboard walks lanes and stretches, zooms, pans and measures", async () => {
  const { tab } = await openChart();
  await tab.page.focus(".plot");
  await tab.press("ArrowDown", "ArrowDown");
  await tab.shows(STATUS, /Lane node worker-1 · Ready. 2 flaps · bad for 3 m/);
  await tab.press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await tab.shows(STATUS, /Ready=False.*10:02:00/);
  const [from, to] = await after(tab, () => tab.press("f"));
  near(from, 1.7);
  near(to, 3.3);
  await tab.page.keyboard.down("Shift");
  near((await after(tab, () => tab.press("ArrowRight")))[0], from + 0.32);
  await tab.page.keyboard.up("Shift");
  const wider = await after(tab, () => tab.press("-"));
  near(wider[1] - wider[0], 2.56);
  assert.equal(await after(tab, () => tab.press("0")), null);
  await tab.press("m");
  await tab.shows(".removable[data-kind=time]", /10:02:00 – 10:03:00/);
  await tab.press("?");
  await tab.shows("dialog[open]", /Zoom to the selection/);
});

test("healthy lanes are folded away until their heading is clicked", async () => {
  const tab = await open();
  await tab.paste(
    FLAPPING_NODE + ["calm-1", "calm-2", "calm-3"].map((name) => nodeWatch(name, [atMinute(0)])).join(""),
  );
  assert.deepEqual((await svg(tab)).match(/3 healthy|calm-\d/g), ["3 healthy"]);
  const box = await (await tab.page.$(".plot canvas")).boundingBox();
  await tab.page.mouse.click(box.x + 60, box.y + 135);
  assert.deepEqual((await svg(tab)).match(/calm-\d/g), ["calm-1", "calm-2", "calm-3"]);
});

test("containers can be grouped by node", async () => {
  const tab = await open();
  await tab.choose(...recorded("shop-describe"));
  assert.doesNotMatch(await svg(tab), />node not shown</);
  await tab.fill("Group containers", "node");
  assert.match(await svg(tab), />node not shown</);
});

test("a long gap is folded and says how long it is, until that is undone", async () => {
  const tab = await open();
  await tab.paste(nodeWatch("worker-1", [0, 1, 2, 57_602, 57_603].map(atMinute)));
  assert.match(await svg(tab), />40 d<.*>10 Apr 2024</);
  await tab.click("Fold gaps");
  assert.doesNotMatch(await svg(tab), />40 d<|>10 Apr 2024</);
});

test("ages are drawn before the capture, counts are ranked, and an empty timeline names a command", async () => {
  const tab = await open();
  await tab.paste(`LAST SEEN   TYPE      REASON    OBJECT      MESSAGE
4m          Warning   BackOff   pod/api-1   Back-off restarting failed container
`);
  assert.match(await svg(tab), />before capture</);
  await tab.shows(".hint", /Leader.*kubectl get leases/);
  await tab.paste("NAME    READY   STATUS   RESTARTS\nfew-1   0/1     Error    2\nmany-1  0/1     Error    40\n");
  assert.match(await svg(tab), /Counts without times.*many-1.*few-1/);
});

test("the table sorts, and its rows select", async () => {
  const { tab } = await openChart();
  await tab.click("Table");
  await tab.click("Length");
  await tab.click("Length");
  await tab.shows("th[aria-sort=descending]", /Length/);
  assert.deepEqual(await tab.texts("td.number"), ["3 m", "2 m", "2 m", "60 s", ""]);
  await tab.click("Ready=False");
  await tab.shows(STATUS, /Ready=False.*10:06:00/);
});

test("the canvas follows a zoom that is made by key", async () => {
  const { tab, mouse, x, y } = await openChart();
  await tab.page.focus(".plot");
  await after(tab, () => tab.press("ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "f"));
  await mouse.move(x(4), y.lane);
  await tab.shows("[role=tooltip]", /Ready=False.*10:02:00/);
});

test("a tooltip or a dialog leaves the panes as they are", async () => {
  const { tab, mouse, x, y } = await openChart();
  const canvas = await tab.page.$(".plot canvas");
  await mouse.move(x(7), y.lane);
  await tab.shows("[role=tooltip]", /Ready=False/);
  await tab.click("About");
  await tab.click("Close");
  assert.ok(await canvas.evaluate((element) => element.isConnected));
});

test("the canvas has a pixel for each of the screen's", async () => {
  const { tab, box } = await openChart({ scale: 2 });
  assert.equal(await tab.page.$eval(".plot canvas", (canvas) => canvas.width), Math.round(box.width) * 2);
});

test("the pictures are valid, keep markup as text, and hold no secret", async () => {
  const { tab } = await openChart();
  await tab.click("Note on the case");
  await tab.fill("Title", "</text><script>x()</script> password=hunter2hunter2");
  await tab.click("Save note");
  const words = await tab.page.evaluate(
    (text) =>
      [...new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("text")].map(
        (node) => node.textContent,
      ),
    await svg(tab),
  );
  assert.ok(words.includes("</text><script>x()</script> password=REDACTED"), words.join("|"));
  assert.ok(words.includes("inferred or rounded"));
  const { bytes } = await tab.export("Export timelines as PNG");
  assert.deepEqual([bytes.toString("latin1", 1, 4), bytes.readUInt32BE(16)], ["PNG", 2560]);
});
