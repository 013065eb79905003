// The keys go on working after a click on a control that goes away, or that takes no text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE } from "./harness/inputs.js";

const open = useBrowser();

const LONG_LOG = Array.from(
  { length: 2000 },
  (_, nth) => `I0301 10:00:01.000000       1 shop.go:12] order ${nth} shipped\n`,
).join("");

const focusIsIn = (tab, selector) => tab.page.waitForFunction((it) => document.activeElement.closest(it), {}, selector);

async function escapeCloses(tab) {
  await tab.press("Escape");
  await tab.page.waitForSelector("dialog", { hidden: true });
}

async function lineKeysWork(tab) {
  await tab.press("j");
  await tab.page.waitForSelector(".line.selected");
  await tab.press("/");
  await focusIsIn(tab, ".lines-query");
}

test("after Remove in Sources", async () => {
  const tab = await open();
  await tab.choose(fileOf("a.log", LOST_LEASE), fileOf("b.json", FLAPPING_NODE));
  await tab.page.click(".sources-button");
  await tab.click("Remove b.json");
  await tab.shows(".sources-button", /1 source/);
  await focusIsIn(tab, "dialog .sources");
  await escapeCloses(tab);
  await focusIsIn(tab, ".sources-button");
  await lineKeysWork(tab);
});

test("after Save as HTML", async () => {
  const tab = await open();
  await tab.paste(LOST_LEASE);
  await tab.click("Share");
  await tab.control("Link");
  await tab.download(() => tab.click("Save as HTML"));
  assert.equal(await tab.page.evaluate(() => document.activeElement.textContent), "Save as HTML");
  await escapeCloses(tab);
});

test("after Save note", async () => {
  const tab = await open();
  await tab.paste(LOST_LEASE);
  await tab.click("Note on the case");
  await tab.click("Save note");
  await focusIsIn(tab, "[aria-label='Note on the case']");
});

test("after Show context", async () => {
  const tab = await open();
  await tab.choose(fileOf("shop.log", LONG_LOG));
  await tab.fill("Filter lines", '"order 500 "');
  await tab.click("Line 501");
  await tab.click("Show context");
  await tab.page.waitForSelector(".line.context");
  await focusIsIn(tab, ".lines-scroller");
  await lineKeysWork(tab);
});

test("after a click on the scrollbar, and a choice from a list", async () => {
  const tab = await open();
  await tab.choose(fileOf("shop.log", LONG_LOG));
  await tab.click("Position in the lines");
  await tab.shows(".line-text", /order 1\d\d\d /);
  await lineKeysWork(tab);
  await tab.fill("Source and order", "merged");
  await tab.press("/");
  await focusIsIn(tab, ".lines-query");
});
