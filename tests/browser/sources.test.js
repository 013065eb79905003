// Changing sources and the clock in an open case.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { within } from "./harness/dialogs.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE } from "./harness/inputs.js";

const open = useBrowser();

const term = (report) => report.leaders.find((row) => row.role === "leader");
const instant = (time) => new Date(time).toISOString();

test("a source can be renamed, shifted and removed, and each of these undone", async () => {
  const tab = await open();
  await tab.choose(fileOf("a.log", LOST_LEASE), fileOf("b.json", FLAPPING_NODE));
  const original = await tab.report();
  const edit = (act) => within(tab, ".sources-button", act);

  assert.equal(term(await edit(() => tab.fill("Name of a.log", "shop/billing-0"))).identity, "billing-0");
  const shifted = await edit(() => tab.fill("Clock shift of shop/billing-0", "-90s"));
  assert.equal(Date.parse(term(shifted).start) - Date.parse(term(original).start), -90_000);
  assert.deepEqual((await edit(() => tab.click("Remove b.json"))).conditions, []);

  assert.deepEqual(await edit(() => tab.click("Undo")), shifted);
  await edit(() => tab.click("Undo"));
  assert.deepEqual(await edit(() => tab.click("Undo")), original);
});

test("removing the only source can be undone too", async () => {
  const tab = await open();
  await tab.paste(LOST_LEASE);
  await tab.page.click(".sources-button");
  await tab.click("Remove paste.txt");
  await tab.state("empty");
  await tab.click("Undo");
  await tab.state("ready");
  await tab.shows(".story", /leader-lost/);
});

test("the list tells what a source was read as, and leads to its unread lines", async () => {
  const tab = await open();
  await tab.paste(`Here is what I saw, any ideas?\n\n${LOST_LEASE}`);
  await tab.page.click(".sources-button");
  await tab.shows(".sources", /klog.* · 6 lines/);
  await tab.fill("Clock shift of paste.txt", "soon");
  await tab.shows("dialog [role=alert]", /such as -90s/);
  await tab.click("1 unread");
  await tab.shows(".lines-scroller", /^(?!.*leader).*any ideas/s);
});

test("the assumed year and zone are shown, and can be overruled", async () => {
  const tab = await open();
  await tab.paste(LOST_LEASE);
  await tab.shows(".clock-button", /Assumed: year 20\d\d, zone UTC/);
  const report = await within(tab, ".clock-button", async () => {
    await tab.fill("Zone of the logs", "Mars/Olympus");
    await tab.shows("dialog [role=alert]", /not a time zone/);
    await tab.fill("Zone of the logs", "+02:00");
    await tab.fill("Year", "2019");
  });
  assert.equal(instant(term(report).start), "2019-03-01T08:00:05.000Z");
  await tab.shows(".clock-button", /Set: year 2019, zone \+02:00/);
});

test("a moment of capture turns ages into times", async () => {
  const tab = await open();
  await tab.paste(`LAST SEEN   TYPE      REASON    OBJECT      MESSAGE
4m          Warning   BackOff   pod/api-1   Back-off restarting failed container
`);
  await tab.click("Table");
  await tab.shows("table", /4 m before capture/);
  await within(tab, ".clock-button", () => tab.fill("Captured at", "2024-03-01T10:30:00Z"));
  await tab.shows("table", /about 2024-03-01 10:2[56]/);
});

test("times are shown in UTC, the local zone or any other", async () => {
  const tab = await open({ prepare: (page) => page.emulateTimezone("Asia/Tokyo") });
  await tab.paste(FLAPPING_NODE);
  await tab.click("Table");
  await tab.shows("table", /2024-03-01 10:02:00/);
  await tab.shows(".zone option", /Pacific\/Wallis/);
  assert.deepEqual((await tab.texts(".zone option")).slice(0, 2), ["UTC", "Local (Asia/Tokyo)"]);
  await tab.fill("Show times in", "America/New_York");
  await tab.shows("table", /2024-03-01 05:02:00/);
});
