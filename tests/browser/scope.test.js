// One scope narrows the findings, the lanes and the lower pane, and travels in a link. Findings can be muted.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./harness/axe.js";
import { useBrowser } from "./harness/browser.js";
import { BAD_POD, clusterFiles } from "./harness/cluster.js";
import { fileOf } from "./harness/inputs.js";
import { until } from "./harness/tab.js";

const open = useBrowser();

async function opened(healthyPods) {
  const tab = await open();
  await tab.choose(...clusterFiles(healthyPods));
  return tab;
}

/** Types into the picker that `key` leads to, and takes its first suggestion. */
async function pick(tab, key, text) {
  await tab.press(key);
  await tab.page.keyboard.type(text);
  await tab.press("Enter");
}

const stories = async (tab) => (await tab.texts(".story-title")).join("\n");

/** The names of the lanes that are not left out, as the table view lists them. */
async function lanes(tab) {
  await tab.click("Table");
  await tab.page.waitForSelector(".tables");
  const names = await tab.texts(".tables td:first-child");
  await tab.click("Table");
  return names.join("\n");
}

test("a namespace, a workload, a node and a text each narrow every pane", async () => {
  const tab = await opened();
  await pick(tab, "s", "bank");
  await tab.shows(".scope-note", /2 more faults lie outside the scope/);
  assert.match(await stories(tab), /^[^\n]*ledger[^\n]*$/);
  assert.doesNotMatch(await lanes(tab), /cart-/);
  await tab.press("3");
  await tab.shows(".objects .list-status", /^3 of/);
  await tab.click("Remove namespace bank");

  await pick(tab, "s", "workload cart");
  await tab.press("2");
  await tab.shows(".events [role=row]", /ScalingReplicaSet/);
  assert.doesNotMatch((await tab.texts(".events [role=row]")).join(), /ledger|node w2/);

  await pick(tab, "s", "w2");
  await tab.press("1");
  await tab.shows(".lines li", /unknown command sarve/);
  await until(async () => !/cache shard/.test((await tab.texts(".lines li")).join()));
  await tab.click("Clear all");

  await pick(tab, "s", "stock lookup");
  await tab.shows(".lines-status", /^6 hits/);
  await tab.shows(".verdict", /^Nothing in this scope is broken/);
  await tab.click("Show all findings");
  await tab.shows(".verdict", /^2 faults go on/);
});

test("a typed range narrows the findings and the lanes, and a wrong one is explained", async () => {
  const tab = await opened();
  await tab.press("t");
  await tab.page.keyboard.type("10:01 to lunch");
  await tab.shows(".pick-time [role=status]", /"lunch" is not a time/);
  await tab.press("Escape");
  await pick(tab, "t", "10:01-10:05");
  await tab.shows(".removable", /10:01:00 – 10:05:00/);
  assert.match(await stories(tab), /^[^\n]*w2[^\n]*$/);
  await tab.shows(".lanes-note", /^1 of \d+ lanes: those in scope/);
  await tab.click("Show all lanes");
  assert.match(await lanes(tab), /ledger/);
});

test("the scope and the grouping travel in a link", async () => {
  const sender = await opened();
  await pick(sender, "s", "shop");
  await pick(sender, "t", "15m");
  await sender.page.select("[aria-label='Group containers']", "node");
  await sender.click("Share");
  const field = await sender.control("Link");
  const url = await until(async () => (await field.evaluate((it) => it.value)).match(/#v\d.*/)?.[0]);

  const reader = await open({ url: sender.page.url() + url });
  await reader.settled();
  assert.deepEqual(await reader.texts(".removable"), ["time 10:45:00 – 11:00:00", "namespace shop"]);
  assert.equal(await (await reader.control("Group containers")).evaluate((it) => it.value), "node");
  assert.doesNotMatch(await stories(reader), /ledger/);
});

test("a large case opens on the lanes of its top story, and the jump box finds any object", async () => {
  const tab = await opened(90);
  await tab.shows(".lanes-note", /^\d of 1\d\d lanes: those of the story/);
  await tab.page.click(".story:not(.open) .story-head");
  const title = await tab.shows(".story.focused .story-title", /ledger|cart/);
  const [shown, other] = /ledger/.test(title) ? [/ledger-/, /cart-/] : [/cart-/, /ledger-/];
  const drawn = await lanes(tab);
  assert.match(drawn, shown);
  assert.doesNotMatch(drawn, other);

  await tab.press("g");
  await assertAccessible(tab, "suggestions");
  await tab.page.keyboard.type("pod ob77");
  await tab.press("Enter");
  await tab.shows(".object-details h3", /^pod fleet\/job77-/);
  await tab.shows(".objects [role=row][aria-selected=true]", /job77-/);
  await pick(tab, "g", "x2k");
  await tab.shows(".object-details h3", new RegExp(BAD_POD));
});

test("a finding is muted and unmuted, and the saved mutes apply to another case", async () => {
  const tab = await opened();
  const mute = async (why) => {
    await tab.click("Mute");
    await tab.fill("Why", why);
    await assertAccessible(tab, "mute");
    await tab.click("Mute");
  };
  await mute('known: "since" Monday');
  await tab.shows(".verdict", /^Broken/);
  await tab.settled();
  await mute("also known");
  await tab.shows(".verdict", /^Nothing is broken at capture but what is muted/);
  await tab.page.click(".muted-findings summary");
  const file = await tab.download(() => tab.click("Save mutes as a knowledge file"));
  assert.equal(file.name, "kubewake-mutes.yaml");
  await tab.click("Unmute");
  await tab.shows(".verdict", /^Broken/);

  const other = await open();
  await other.choose(...clusterFiles(), fileOf(file.name, file.text));
  await other.shows(".verdict", /^Nothing is broken at capture but what is muted/);
  await other.shows(".muted-findings li", /known: "since" Monday/);
});
