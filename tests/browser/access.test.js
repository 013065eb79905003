// The page works for everyone: axe-core, menus and handles by keyboard, and a phone's width.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { useBrowser } from "./harness/browser.js";
import { recorded } from "./harness/inputs.js";

const open = useBrowser();

const boxOf = async (tab, selector) => (await tab.page.$(selector)).boundingBox();

for (const dark of [false, true]) {
  test(`axe-core finds nothing serious in ${dark ? "dark" : "light"}`, async () => {
    const tab = await open({ dark });
    await assertAccessible(tab, "start");
    await tab.choose(...recorded("shop-describe"), ...recorded("api-pauses-logs"));
    await tab.page.click(".story-head");
    await tab.page.waitForSelector(".lines .cited");
    await assertAccessible(tab, "explorer");
    for (const opener of [
      ".sources-button",
      ".clock-button",
      "[aria-label='Note on the case']",
      "[aria-label='Keys and gestures']",
      "[aria-label=About]",
    ]) {
      await tab.page.click(opener);
      await tab.page.waitForSelector("dialog[open]");
      await assertAccessible(tab, opener);
      await tab.press("Escape");
      await tab.page.waitForSelector("dialog", { hidden: true });
    }
    await tab.click("Table");
    await tab.click("Export");
    await assertAccessible(tab, "table and menu");
  });
}

test("a menu works by keyboard", async () => {
  const tab = await open();
  await tab.choose(...recorded("node-flap-watch"));
  await (await tab.control("Export")).focus();
  await tab.press("Enter", "ArrowDown");
  await tab.shows(":focus", /as SVG/);
  await tab.press("Escape");
  await tab.shows(":focus[aria-expanded=false]", /^Export$/);
  assert.equal((await tab.download(() => tab.press("Enter", "Enter"))).name, "kubewake-report.json");
});

test("panes resize by pointer and by keyboard, and the canvas follows", async () => {
  const tab = await open();
  await tab.choose(...recorded("shop-describe"));
  const handle = await boxOf(tab, "[aria-label='Resize findings']");
  await tab.page.mouse.move(handle.x, 400);
  await tab.page.mouse.down();
  await tab.page.mouse.move(720, 400, { steps: 3 });
  await tab.page.mouse.up();
  await tab.page.waitForFunction(() => Math.abs(document.querySelector(".plot canvas").width - 715) < 12);

  const before = await boxOf(tab, ".pane.lines");
  await tab.page.focus("[aria-label='Resize timelines']");
  await tab.press("ArrowUp", "ArrowUp");
  assert.ok((await boxOf(tab, ".pane.lines")).height > before.height + 50);
});

test("at 390 px nothing sticks out, and the panes follow each other", async () => {
  const tab = await open({ width: 390, height: 844 });
  const pageWidth = () => tab.page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(await pageWidth(), 390);
  await tab.choose(...recorded("api-pauses-logs"));
  assert.equal(await pageWidth(), 390);
  const panes = await Promise.all(["findings", "timelines", "lines"].map((name) => boxOf(tab, `.pane.${name}`)));
  for (const [index, pane] of panes.entries()) {
    assert.equal(pane.width, 390);
    assert.ok(index === 0 || pane.y >= panes[index - 1].y + panes[index - 1].height);
  }
  await tab.page.click(".lines-link:not(details:not([open]) *)");
  assert.ok(await (await tab.page.$(".pane.lines")).isIntersectingViewport({ threshold: 0.9 }));
});
