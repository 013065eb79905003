// Links, saved cases and the exports of sharing, from the sender's page to the reader's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { inflateRawSync } from "node:zlib";
import { CLI, FROM_DISK, ROOT, scratch, useBrowser } from "./harness/browser.js";
import { until } from "./harness/tab.js";

const PLANTED = readFileSync(join(ROOT, "tests/samples/planted.txt"), "utf8");
const FROZEN = readFileSync(join(ROOT, "tests/frozen/v1.link"), "utf8").trim();
const HOSTILE = "</script><img src=x onerror=alert(1)> =cmd() $(x) password=PLANTED13";
const LOST_LEASE = `\
I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease shop/orders
I0301 10:09:00.000000       1 leaderelection.go:285] failed to renew lease shop/orders: timed out
`;

/** @typedef {import("./harness/tab.js").Tab} Tab */

/** @param {string} text A link or a saved case. */
function payload(text) {
  const body = /(?:#|octet-stream">)v\d\.([\w-]+)/.exec(text)?.[1] ?? "";
  return JSON.parse(inflateRawSync(Buffer.from(body, "base64url").subarray(8)).toString());
}

/** @param {Tab} tab Its Share dialog is open. */
async function link(tab) {
  return (await tab.control("Link")).evaluate((field) => field.value);
}

/** @param {Tab} tab */
async function share(tab) {
  await tab.click("Share");
  const made = await link(tab);
  await tab.click("Close");
  return made;
}

/** @param {Tab} tab */
async function diagnosis(tab) {
  /** @type {{findings: {rule: string, severity: string, subjects: string[]}[]}} */
  const { findings } = await tab.report();
  return findings.map(({ rule, severity, subjects }) => [rule, severity, ...subjects.sort()].join()).sort();
}

/** @param {number} lines Lines that say nothing and hardly compress. */
function noise(lines) {
  const line = (/** @type {number} */ at) => `I0301 10:00:06.000000       1 sync.go:12] Synced ${Math.sin(at + 1)}\n`;
  return Array.from({ length: lines }, (_, at) => line(at)).join("");
}

/** @param {string} name @param {string | Buffer} content */
function file(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

for (const browser of /** @type {const} */ (["chromium", "firefox"])) {
  describe(`sharing in ${browser}`, () => {
    const open = useBrowser(browser);

    test("a link opens the same report, title, zoom and selection", async () => {
      const sender = await open();
      await sender.paste(LOST_LEASE);
      await sender.page.click(".story button");
      await sender.page.keyboard.press("+");
      await sender.click("Share");
      await sender.fill("Title", "Orders outage");
      const sent = await link(sender);
      await sender.click("Close");
      const report = await sender.report();
      assert.ok(payload(sent).view.zoom && payload(sent).view.selection);

      const reader = await open({ url: FROM_DISK + sent });
      assert.equal(await reader.settled(), "ready");
      await reader.shows(".banner", /This link holds the whole input, 2 lines/);
      assert.equal(await reader.page.title(), "Orders outage · kubewake");
      assert.deepEqual(await reader.report(), report);
      assert.deepEqual(payload(await share(reader)), payload(sent));
    });

    test("a saved case opens from disk, and saves again without growing", async () => {
      const sender = await open();
      await sender.paste(PLANTED + noise(3000));
      const findings = await diagnosis(sender);
      await sender.click("Share");
      await sender.fill("Title", HOSTILE);
      const saved = await sender.download(() => sender.click("Save as HTML"));
      assert.doesNotMatch(JSON.stringify(payload(saved.text)), /PLANTED/);

      const reader = await open({ url: pathToFileURL(file(saved.name, saved.bytes)).href });
      assert.equal(await reader.settled(), "ready");
      await reader.shows(".banner", /This saved case holds the whole input.*13 secrets/);
      assert.deepEqual(await diagnosis(reader), findings);
      assert.ok((await reader.page.title()).startsWith("</script><img"));
      assert.equal(await reader.page.$("img[src=x]"), null);
      await reader.click("Share");
      assert.equal((await reader.download(() => reader.click("Save as HTML"))).text, saved.text);
    });
  });
}

describe("sharing", () => {
  const open = useBrowser();

  test("a link gives the same times in another zone and year", async () => {
    const sender = await open();
    await sender.paste(LOST_LEASE);
    const [report, url] = [await sender.report(), await share(sender)];
    const reader = await open({ url: FROM_DISK + url, prepare: (page) => page.emulateTimezone("Pacific/Auckland") });
    await reader.settled();
    assert.deepEqual(await reader.report(), report);

    // This one was made in 2024.
    const later = await open({ url: FROM_DISK + new URL(FROZEN).hash });
    await later.settled();
    assert.equal((await later.report()).leaders[0].end, "2024-03-01T09:09:02Z");
  });

  test("a large log goes as an excerpt, and both sides are told", async () => {
    const [acquired, lost] = LOST_LEASE.split(/(?<=\n)/);
    const sender = await open();
    await sender.choose(file("orders.log", acquired + noise(100_000) + lost));
    const findings = await diagnosis(sender);
    await sender.click("Share");
    const url = await link(sender);
    assert.ok(url.length <= 2000);
    await sender.shows(".share-status", /Fits Slack.*an excerpt: \d+ of 100,002 lines/);
    await sender.shows(".share-text .gap", /99,\d+ lines left out/);

    const reader = await open({ url: FROM_DISK + url });
    await reader.shows(".banner", /an excerpt: \d+ of 100,002 lines/);
    await reader.shows(".lines", /99,\d+ lines left out.*100,?002/);
    assert.deepEqual(await diagnosis(reader), findings);
  });

  test("the preview is the payload, with each replacement marked", async () => {
    const tab = await open();
    await tab.paste(PLANTED);
    await tab.click("Share");
    await tab.click("Alias addresses, hosts, nodes, namespaces and pods");
    await tab.fill("Also hide", "portal, ledger");
    const { parts } = payload(await link(tab)).sources[0];
    await tab.page.waitForSelector('.share-text[aria-busy="false"]');
    assert.deepEqual(await tab.texts(".share-text .number + span"), parts[0][1].trimEnd().split("\n"));
    assert.equal((await tab.texts(".share-text mark.secret")).length, 12);
    assert.ok((await tab.texts(".share-text mark.alias")).includes("240.0.0.1"));
    const markdown = await tab.download(() => tab.click("Save as Markdown"));
    assert.doesNotMatch(parts[0][1] + markdown.text, /PLANTED|checkout|shop|rack7|acme|portal|ledger/);
  });

  test("no export holds a planted secret, and none runs", async () => {
    const tab = await open();
    await tab.paste(PLANTED);
    await tab.click("Share");
    await tab.fill("Title", HOSTILE);
    await tab.click("Close");
    await tab.click("Export");
    const items = (await tab.texts("[role=menuitem]")).filter((item) => !item.includes("PNG"));
    await tab.page.keyboard.press("Escape");
    /** @type {Record<string, string>} */
    const files = {};
    for (const item of items) files[item] = (await tab.export(item)).text;
    for (const [item, text] of Object.entries(files)) assert.doesNotMatch(text, /PLANTED|UExBTlRF/, item);
    assert.match(files["Export Markdown"], /^# &lt;\/script&gt;&lt;img .* \\\$\(x\) password=REDACTED\n/);
    assert.match(files["Export conditions as CSV"], /"Ready","False","Failed","'=cmd\(\) \| issuer refused/);
    assert.doesNotMatch(files["Export timelines as SVG"], /<script|<img|<b>/);
  });

  test("the page and the command read each other's links, and write the same postmortem", async () => {
    const kubewake = (/** @type {string[]} */ ...args) => execFileSync(CLI, args, { stdio: "pipe" }).toString();
    const input = file("paste.txt", PLANTED);
    const tab = await open();
    await tab.paste(`> ${kubewake(input, "--link", "https://elsewhere.example/").replace(/.{72}/g, "$&\n> ")}`);
    assert.deepEqual(JSON.parse(kubewake(await share(tab), "--json")), await tab.report());
    const direct = await open();
    await direct.paste(PLANTED);
    assert.equal((await direct.export("Export Markdown")).text, kubewake(input, "--markdown"));
  });

  test("a saved case that is dropped is read as data", async () => {
    const tab = await open();
    assert.equal(await tab.choose(join(ROOT, "tests/frozen/v1.html")), "ready");
    assert.equal(await tab.page.title(), "Orders lost its lease · kubewake");
  });

  test("a bad link says what is wrong with it, and costs an open case nothing", async () => {
    const { hash } = new URL(FROZEN);
    const cut = await open({ url: FROM_DISK + hash.slice(0, 200) });
    await cut.shows("[role=alert]", /cut short: 196 of its \d+ characters/);
    assert.equal(await cut.settled(), "error");
    await cut.paste(FROZEN.replace(/.(?=.{50}$)/, (digit) => (digit === "x" ? "y" : "x")));
    await cut.shows("[role=alert]", /was altered/);
    await cut.paste(FROZEN.replace("#v1.", "#v7."));
    await cut.shows("[role=alert]", /newer kubewake.*version 7/);

    await cut.paste(LOST_LEASE);
    await cut.paste(FROZEN.slice(0, 200));
    await cut.shows(".sources-button", /1 problem/);
    assert.equal((await cut.report()).leaders.length, 1);
  });

  test("the address follows the case", async () => {
    const tab = await open();
    await tab.page.evaluate((hash) => (location.hash = hash), new URL(FROZEN).hash);
    await tab.shows(".banner", /2 of 1,050 lines/);
    await tab.click("New");
    await until(() => tab.page.evaluate(() => location.hash === ""));
  });
});
