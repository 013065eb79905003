// What is taken out of every share and export. Each planted secret holds "planted", and each planted name "quux".

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { inflateRawSync } from "node:zlib";
import { ROOT, useBrowser } from "./harness/browser.js";
import { until } from "./harness/tab.js";

const ALIASES = "Alias addresses, hosts, nodes, namespaces and pods";
const PLANTED = /planted\w*|quux\w*/gi;

/** @param {string} name */
function sample(name) {
  return readFileSync(join(ROOT, "tests/samples", name), "utf8").replaceAll("␛", "\x1b");
}

/** @param {string} text A link or a saved case. */
function decoded(text) {
  const body = /(?:#|octet-stream">)v\d\.([\w-]+)/.exec(text)?.[1] ?? "";
  return inflateRawSync(Buffer.from(body, "base64url").subarray(8)).toString();
}

/** @param {import("./harness/tab.js").Tab} tab Its Share dialog is open. */
async function link(tab) {
  return (await tab.control("Link")).evaluate((field) => field.value);
}

describe("redaction", () => {
  const open = useBrowser();

  test("one choice lasts, and no output holds a planted secret or name", async () => {
    const lines = sample("secret-lines.txt").trimEnd().split("\n");
    const crashes = lines.map((line, at) => `$ kubectl logs job${at}\nF0301 10:00:04.120000 1 main.go:41] ${line}\n`);
    const tab = await open();
    await tab.paste(sample("secret-documents.txt") + crashes.join(""));
    await tab.click("Share");
    await tab.fill("Title", "Quuxbilling is down on node quuxnew-3, in the quuxnext namespace");
    await tab.click(ALIASES);
    await tab.click("Close");

    await tab.click("Share");
    assert.ok(await tab.page.$eval(".share-options label:nth-of-type(2) input", (box) => box.checked));
    await tab.click("The whole input, however long");
    /** @type {Record<string, string>} */
    const outputs = { link: decoded(await link(tab)) };
    assert.match(await link(tab), /^#v/, "the page is opened from disk, and its path is the sender's own");
    const saved = await tab.download(() => tab.click("Save as HTML"));
    assert.ok(!saved.text.includes(ROOT));
    outputs.saved = decoded(saved.text);
    await tab.click("Close");

    await tab.click("Export");
    const items = (await tab.texts("[role=menuitem]")).filter((item) => !item.includes("PNG"));
    await tab.page.keyboard.press("Escape");
    for (const format of ["JSON", "Markdown", "CSV", "SVG"]) assert.match(items.join(), new RegExp(format));
    for (const item of items) outputs[item] = (await tab.export(item)).text;
    outputs.lines = (await tab.download(() => tab.click("Export filtered lines"))).text;
    assert.match(outputs.lines, /requirepass REDACTED/);
    for (const [name, text] of Object.entries(outputs)) assert.deepEqual(text.match(PLANTED), null, name);
  });

  test("the preview points out a random string, and one click hides it everywhere", async () => {
    const [first, second] = ["FAKEq7Zx2Lw9Rk4T", "FAKEb3Yx8Mw1Qk5V"];
    const tab = await open();
    await tab.paste(`F0301 10:00:04.120000 1 main.go:41] web-77bb994f95-6gt5x sent ${first} and got ${second}\n`);
    await tab.click("Share");
    await tab.shows(".share-suspects", /2 strings that are left look random/);
    await tab.page.waitForSelector('.share-text[aria-busy="false"]');
    assert.deepEqual(await tab.texts(".share-text mark.suspect"), [first, second]);

    await tab.click(`Hide ${first}`);
    await tab.shows(".share-suspects", /1 string that is left looks random/);
    await until(async () => decoded(await link(tab)).includes(`sent REDACTED and got ${second}`));
    await tab.click("Close");
    assert.match(JSON.stringify(await tab.report()), new RegExp(`sent REDACTED and got ${second}`));
  });
});
