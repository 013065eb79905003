// Links for one story, what their reader sees first, and saved cases that are too large for one payload.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { FROM_DISK, ROOT, useBrowser } from "./harness/browser.js";
import { fileOf, LOST_LEASE } from "./harness/inputs.js";

/** @typedef {import("./harness/tab.js").Tab} Tab */

/** @param {Tab} tab Its Share dialog is open. */
async function link(tab) {
  return (await tab.control("Link")).evaluate((field) => field.value);
}

/** @param {Tab} tab */
async function titles(tab) {
  /** @type {{findings: {title: string}[]}} */
  const { findings } = await tab.report();
  return findings.map((finding) => finding.title);
}

/** A table of pods that each failed by themselves, under names that hardly compress. */
function manyFaults() {
  const suffix = (/** @type {number} */ at) =>
    Math.abs(Math.sin(at + 1))
      .toString(36)
      .slice(2);
  const rows = Array.from({ length: 400 }, (_, at) => `job${suffix(at)}   0/1   OOMKilled   1   5m\n`);
  return `NAME   READY   STATUS   RESTARTS   AGE\n${rows.join("")}ledger-0   0/1   ImagePullBackOff   0   5m\n`;
}

describe("links and saved cases", () => {
  const open = useBrowser();

  test("a case that is too long for chat offers a story, and the picker finds another", async () => {
    const sender = await open();
    await sender.paste(manyFaults());
    await sender.click("Share");
    await sender.shows(".share-status", /Too long for Slack.*Fits Jira/);
    await sender.click("Link only the first story");
    await sender.shows(".share-status", /Fits Slack.*Left out altogether: \d+ findings?/);

    await sender.fill("Search the stories", "no such thing");
    await sender.shows(".share-stories", /No story has these words/);
    await sender.fill("Search the stories", "LEDGER image");
    const title = await sender.shows(".share-stories label", /ledger-0/);
    assert.equal((await sender.texts(".share-stories li")).length, 1);
    await sender.click(`Only this story: ${title}`);
    await sender.shows(".share-text", /ledger-0/);
    const reader = await open({ url: FROM_DISK + (await link(sender)) });
    await reader.shows(".banner", /Left out altogether: \d+ findings/);
    assert.ok((await titles(reader)).includes(title));

    await sender.page.bringToFront();
    await sender.click("The whole input, however long");
    await sender.shows(".share-status", /the whole input, 402 lines/);
  });

  test("the reader sees the title and the notes first, and exports say that it is an excerpt", async () => {
    const { hash } = new URL(readFileSync(join(ROOT, "tests/frozen/v1.link"), "utf8"));
    const reader = await open({ url: FROM_DISK + hash });
    await reader.shows(".banner", /^Orders lost its lease.*The API server was slow.*This link holds an excerpt/);
    const top = (/** @type {string} */ selector) => reader.page.$eval(selector, (it) => it.getBoundingClientRect().top);
    assert.ok((await top(".senders-words")) < (await top(".story")));

    await reader.choose(fileOf("billing.log", LOST_LEASE));
    await reader.shows(".story", /billing/);
    for (const item of ["Export JSON", "Export Markdown", "Export findings as CSV", "Export timelines as SVG"]) {
      assert.match((await reader.export(item)).text, /an excerpt/, item);
    }
  });

  test("a large input is saved with progress, can be cancelled, and opens with the same report", async () => {
    const noise = `I0301 10:00:06.000000       1 sync.go:12] Synced ${"a shelf of orders, ".repeat(50)}\n`;
    const log = LOST_LEASE.replace("I0301 10:04", `${noise.repeat(17_500)}$&`);
    const sender = await open();
    await sender.choose(fileOf("billing.log", log));
    const report = await sender.report();
    await sender.click("Share");
    await link(sender);

    // Cancel is pressed from within the page, since the file may be whole before a click from outside arrives.
    await sender.page.evaluate(() => {
      const observer = new MutationObserver(() => {
        const progress = /** @type {HTMLProgressElement | null} */ (document.querySelector(".share-progress progress"));
        if (!progress?.value) return;
        observer.disconnect();
        progress.parentElement?.querySelector("button")?.click();
      });
      observer.observe(document.body, { subtree: true, attributes: true });
    });
    await sender.click("Save as HTML");
    await sender.shows(".share-saved", /Cancelled/);
    assert.deepEqual(readdirSync(sender.downloads), []);

    const saved = await sender.download(() => sender.click("Save as HTML"));
    await sender.shows(".share-saved", /the whole input, 17,504 lines/);
    assert.match(saved.text, /^.*with attached text/);
    const reader = await open({ url: pathToFileURL(fileOf(saved.name, saved.bytes)).href });
    await reader.shows(".banner", /This saved case holds the whole input, 17,504 lines/);
    assert.deepEqual(await reader.report(), report);
  });
});
