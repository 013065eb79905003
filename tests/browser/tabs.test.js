// The Events, Objects and Patterns tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { useBrowser } from "./harness/browser.js";
import { BAD_POD, clusterFiles, event, GOOD_POD, listOf } from "./harness/cluster.js";
import { fileOf } from "./harness/inputs.js";

const open = useBrowser();
const ROW = ".virtual-list [role=row]";
const CURRENT = `${ROW}[aria-selected=true]`;

async function opened(name, options) {
  const tab = await open(options);
  await tab.choose(...clusterFiles());
  await tab.click(name);
  await tab.page.waitForSelector(ROW);
  return tab;
}

async function search(tab, text, status) {
  await tab.press("/");
  await tab.page.keyboard.type(text);
  await tab.shows(".list-status", status);
  await tab.press("Enter");
}

test("Events lists all that happened in time order, and a row leads to its bar and its lines", async () => {
  const tab = await opened("Events");
  await search(tab, "-Ready=True", /^9 of/);
  assert.deepEqual(await tab.texts(`${ROW} .reason`), [
    "Ready=False",
    "Ready=False",
    "Synced",
    "Changed",
    "Changed",
    "ScalingReplicaSet",
    "Ready=False",
    "fatal error, exit 1",
    "BackOff",
  ]);
  await tab.shows(ROW, /^10:50:00Changeddeployment shop\/cartargs: serve → sarve/);
  await tab.press("End");
  await tab.shows(".row-details", /BackOff.*2024-03-01 10:59:00.*Back-off restarting/);
  await tab.press("k");
  await tab.shows(".timelines-foot", /run, fatal error, exit 1/);

  const { text } = await tab.download(() => tab.click("Export these events"));
  assert.equal(text.trim().split("\r\n").length, 10);
  assert.match(text, /"2024-03-01T10:30:00Z",.*"service shop\/cart","Synced","'=1\+1 was synced/);
  assert.doesNotMatch(text, /planted/);

  await tab.page.focus(".virtual-list");
  await tab.press("Home");
  await tab.shows(CURRENT, /^10:02:00/);
  await tab.press("Enter");
  await tab.shows("[role=tab][aria-selected=true]", /Lines/);
  await tab.shows(".lines .cited", /"False"/);
});

test("a long list keeps few rows in the document, and reaches its end", async () => {
  const events = Array.from({ length: 1500 }, (_, n) => event("Service/cart", 2 * n, "Synced", `sync ${n}`));
  const tab = await open();
  await tab.choose(fileOf("events.json", listOf(events)));
  await tab.press("2");
  await tab.shows(".list-status", /^1,500 rows/);
  await tab.page.$eval(".virtual-list", (list) => (list.scrollTop = list.scrollHeight / 2));
  await tab.shows(ROW, /sync 751$/);
  assert.ok((await tab.texts(ROW)).length < 100);
  await tab.page.focus(".virtual-list");
  await tab.press("End");
  await tab.shows(CURRENT, /sync 1499$/);
  assert.ok(await (await tab.page.$(CURRENT)).isIntersectingViewport({ threshold: 0.9 }));
});

test("an object shows its text, relatives, runs, events and last lines, and how it differs", async () => {
  const tab = await opened("Objects");
  await tab.click("Unhealthy");
  await search(tab, "shop pod", /^1 of/);
  await tab.press("Enter");
  await tab.shows(CURRENT, new RegExp(`${BAD_POD}CrashLoopBackOff, 5 restarts`));
  const given = JSON.parse(await tab.shows(".object-details pre", /sarve/));
  assert.deepEqual([given.metadata.name, given.metadata.managedFields.length], [BAD_POD, 1]);
  for (const part of [/^Runs.*exit 1/, /^Last lines of app.*unknown command sarve/, /^Events.*BackOff/]) {
    await tab.shows(".object-details section", part);
  }

  await tab.click(`Compare with ${GOOD_POD} (Running)`);
  await tab.shows(".comparison dl > :first-child", /^spec\.containers\[app\]\.argsservesarve$/);
  assert.doesNotMatch((await tab.texts(".comparison dl")).join(), /manager-of|creationTimestamp/);
  for (const name of ["Export these differences", "Export this object", "Export these objects"]) {
    const { text } = await tab.download(() => tab.click(name));
    assert.match(text, /sarve|CrashLoopBackOff/);
    assert.doesNotMatch(text, /planted/);
  }

  await tab.click("replicaset cart-7b9c8d6f5d");
  await tab.page.locator("button.compare").click();
  await tab.shows(".comparison .sides", /^cart-6ddb6cf9cc/);
  await tab.shows(".comparison dl > div", /template.*argsservesarve$/);
  await tab.click("deployment cart");
  await tab.click(`pod ${GOOD_POD}`);
  await tab.click("node w1");
  await tab.shows(".object-details section", /^Pods 2.*ledger.*cart/);
});

test("Patterns shows what is new in a range, and filters or hides a pattern's lines", async () => {
  const tab = await opened("Patterns");
  await tab.shows(ROW, /^62infoserved order \* in \*.*served order 0 in 1ms.*10:00:00 – 11:00:00/);
  await tab.press("t", "Enter");
  await tab.shows(".list-status", /^4 patterns: 2 new, 0 risen/);
  assert.deepEqual(await tab.texts(`${ROW}:has(.trend) .text`), [
    "stock lookup * gave no answer",
    "unknown command sarve",
  ]);
  const { text } = await tab.download(() => tab.click("Export these patterns"));
  assert.match(text, /"error",6,6,"new","2024-03-01T10:55:00Z","2024-03-01T11:00:00Z","stock lookup \* gave/);

  await tab.page.click(`${ROW} .text`);
  await tab.shows(".lines-status", /^6 hits/);
  await tab.click("Remove only stock lookup * gave no answer");
  await tab.press("4");
  await tab.page.waitForSelector(ROW);
  await search(tab, "served", /^1 pattern/);
  await tab.press("x");
  await tab.page.waitForSelector(".is-hidden");
  await tab.press("1");
  await tab.shows(".chosen-patterns", /^without served order/);
  await tab.shows(".lines li", /cache shard 55/);
  assert.doesNotMatch((await tab.texts(".lines li")).join(), /served order/);
});

for (const options of [{ dark: true }, { width: 390, height: 844 }]) {
  test(`the tabs fit and pass axe-core with ${JSON.stringify(options)}`, async () => {
    const tab = await opened("Events", options);
    const check = async (what) => {
      await assertAccessible(tab, what);
      assert.ok(await tab.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), what);
    };
    await tab.press("j");
    await check("events");
    await tab.page.focus("[role=tab][aria-selected=true]");
    await tab.press("ArrowRight");
    await tab.shows(ROW, /ledger/);
    await check("objects");
    await tab.press("g", "x", "2", "Enter");
    await tab.page.waitForSelector(".object-details pre");
    await tab.page.locator("button.compare").click();
    await tab.page.waitForSelector(".comparison");
    await check("object");
    await tab.press("t", "Enter", "4");
    await tab.page.waitForSelector(".trend");
    await check("patterns");
  });
}
