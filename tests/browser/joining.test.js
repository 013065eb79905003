// Sources fit together: they share one clock, join their pods, and count once.

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness/browser.js";
import { within } from "./harness/dialogs.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE } from "./harness/inputs.js";

const open = useBrowser();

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
  await tab.choose(fileOf("db.log", log));
  await tab.shows("[role=alert]", /^db\.log has the same text as paste\.txt/);
  assert.equal((await tab.report()).common_errors.find((row) => /query/.test(row.message)).count, 2);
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
