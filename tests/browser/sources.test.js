// Changing sources and the clock in an open case.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE } from "./harness/inputs.js";

const open = useBrowser();

/** Opens a dialog, runs `act` in it, and gives the report that follows. */
async function within(tab, button, act) {
  await tab.page.click(button);
  await act();
  await tab.settled();
  await tab.click("Close");
  return tab.report();
}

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

test("the moment of capture is shown and taken in the zone that is shown, and a shift moves no age twice", async () => {
  const tab = await open();
  await tab.paste(`LAST SEEN   TYPE      REASON    OBJECT      MESSAGE
4m          Warning   BackOff   pod/api-1   Back-off restarting failed container

${FLAPPING_NODE}`);
  await tab.shows(".zone option", /Pacific\/Wallis/);
  await tab.fill("Show times in", "Asia/Tokyo");
  await within(tab, ".sources-button", () => tab.fill("Clock shift of paste.txt", "1h"));
  await within(tab, ".clock-button", () => tab.fill("Captured at", "2024-03-01 20:30"));
  await tab.shows(".clock-button", /captured 20:30:00 JST/);
  await tab.click("Table");
  await tab.shows("table", /about 2024-03-01 20:2[56]/);
  await tab.page.click(".clock-button");
  assert.equal(await (await tab.control("Captured at")).evaluate((it) => it.value), "2024-03-01T20:30:00+09:00");
});

test("logs that are renamed to pod/NAME, or two to one pod, join that pod", async () => {
  const pod = { kind: "Pod", metadata: { name: "billing-0", namespace: "shop" }, status: { phase: "Running" } };
  const tab = await open();
  await tab.choose(
    fileOf("a.log", LOST_LEASE),
    fileOf("b.log", LOST_LEASE.replaceAll(" 10:", " 11:")),
    fileOf("pod.json", JSON.stringify(pod)),
  );
  await within(tab, ".sources-button", () => tab.fill("Name of a.log", "pod/billing-0"));
  const report = await within(tab, ".sources-button", () => tab.fill("Name of b.log", "pod/billing-0"));
  assert.deepEqual(
    report.runs.map((run) => `${run.namespace}/${run.pod}`),
    ["shop/billing-0", "shop/billing-0"],
  );
});

test("the same input twice is one source, with a notice", async () => {
  const log = `E0301 10:00:01.000000       1 db.go:12] query 17 took too long\n${LOST_LEASE}`;
  const tab = await open();
  await tab.paste(log);
  const once = await tab.report();
  await tab.paste(log);
  await tab.shows("[role=alert]", /already open as paste\.txt/);
  assert.deepEqual(await tab.report(), once);
  await tab.paste(log.replace("17", "18"));
  await tab.shows(".sources-button", /^2 sources/);
});

test("a double click opens an example once", async () => {
  const tab = await open();
  await tab.page.click(".example", { count: 2 });
  await tab.settled();
  await tab.shows(".sources-button", /^6 sources/);
  assert.deepEqual(await tab.texts("[role=alert]"), []);
});

test("the filter of the list stays while sources are removed, and what is empty is called so", async () => {
  const logs = Array.from({ length: 29 }, (_, nth) => fileOf(`${nth}.log`, LOST_LEASE));
  const list = `{\n  "kind": "DaemonSetList",\n  "apiVersion": "apps/v1",\n  "items": []\n}\n`;
  const noLog = ["START", "END"].map((it) => `==== ${it} logs for container app of pod shop/api ====\n`).join("");
  const tab = await open();
  await tab.choose(...logs, fileOf("dump-daemonsets.json", list), fileOf("dump-logs.txt", noLog));
  await tab.page.click(".sources-button");
  await tab.fill("Filter sources", "dump");
  await tab.shows(".sources", /^(?!.*klog)(?!.*recognised).*empty · 2 lines/);
  await tab.shows(".sources", /empty( list in json)? · 5 lines/);
  await tab.click("Remove dump-logs.txt");
  await tab.shows(".sources-button", /^30 sources/);
  await tab.fill("Filter sources", "");
  await tab.shows(".sources", /klog/);
});
