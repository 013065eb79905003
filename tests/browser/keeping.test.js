// Nothing that the user gave or wrote is lost without a word: it is kept, or the page asks first.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertAccessible } from "./harness/axe.js";
import { scratch, useBrowser } from "./harness/browser.js";
import { within } from "./harness/dialogs.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE } from "./harness/inputs.js";
import { until } from "./harness/tab.js";

const open = useBrowser();
const STATUS = ".timelines [role=status]";

const sourceNames = async (tab) => (await tab.report()).sources.map((source) => source.name);
const asksBeforeLeaving = (tab) =>
  tab.page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
const dialogCloses = (tab) => tab.page.waitForSelector("dialog", { hidden: true });

async function openFile(text = FLAPPING_NODE) {
  const tab = await open();
  await tab.choose(fileOf("a.log", text));
  return tab;
}

/** Pastes with Ctrl+V from a clipboard that holds files as well as text. */
async function pasteWithFiles(tab, text, files) {
  await tab.page.evaluate(
    (text, files) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      for (const { name, type, content } of files) clipboardData.items.add(new File([content], name, { type }));
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
    },
    text,
    files,
  );
  await tab.settled();
}

describe("a note that is being typed", () => {
  test("makes the page ask before a reload or Back", async () => {
    const tab = await openFile();
    await tab.click("Note on the case");
    assert.equal(await asksBeforeLeaving(tab), false);
    await tab.page.keyboard.type("half a");
    await until(() => asksBeforeLeaving(tab));
    const asked = [];
    tab.page.on("dialog", (dialog) => asked.push(dialog.type()));
    await tab.page.goBack();
    assert.deepEqual(asked, ["beforeunload"]);
  });

  test("is kept by Esc and by Close, and dropped only by its own button", async () => {
    const tab = await openFile();
    await tab.click("Note on the case");
    await tab.fill("Note", "half a thought");
    await tab.press("Escape");
    await tab.shows(".notes", /^half a thought$/);

    await tab.click("Edit note");
    await tab.fill("Title", "Outage");
    await tab.fill("Note", "");
    await tab.click("Close");
    await tab.shows(".notes", /^Outagehalf a thought$/);

    await tab.click("Edit note");
    await tab.fill("Note", "a slip");
    await tab.click("Discard changes");
    await dialogCloses(tab);
    assert.deepEqual(await tab.texts(".notes"), ["Outagehalf a thought"]);
  });
});

describe("a case of pastes", () => {
  test("makes New and a reload ask first, as a case of files does not", async () => {
    const tab = await openFile();
    assert.equal(await asksBeforeLeaving(tab), false);
    await tab.paste(LOST_LEASE);
    await until(() => asksBeforeLeaving(tab));
    await tab.click("New");
    await tab.click("Keep working");
    assert.deepEqual(await sourceNames(tab), ["a.log", "paste.txt"]);
  });

  test("is in none of the browser's stores", async () => {
    const tab = await open();
    await tab.paste(LOST_LEASE);
    await tab.click("Note on the case");
    await tab.fill("Note", "Paged at 10:03");
    await tab.press("Escape");
    await tab.shows(".notes", /Paged/);
    const stored = await tab.page.evaluate(async () => [
      ...Object.keys(localStorage),
      ...Object.keys(sessionStorage),
      ...(await indexedDB.databases()),
      ...[document.cookie, location.hash, history.state].filter(Boolean),
    ]);
    assert.deepEqual(stored, []);
  });

  test("outlasts a cut link, and gives way to a sound one only when asked", async () => {
    const tab = await open();
    await tab.paste(LOST_LEASE);
    await tab.click("Share");
    const hash = await (await tab.control("Link")).evaluate((field) => field.value.replace(/^[^#]*/, ""));
    await tab.click("Close");
    const follow = (hash) => tab.page.evaluate((hash) => void (location.hash = hash), hash);

    await follow(hash.slice(0, -40));
    await tab.shows("[role=alert]", /cut/);
    await tab.click("Dismiss");
    await tab.state("ready");
    assert.deepEqual(await sourceNames(tab), ["paste.txt"]);

    const asked = new Promise((resolve) => tab.page.once("dialog", resolve));
    const following = follow(hash);
    assert.match((await asked).message(), /unsaved work/);
    await (await asked).dismiss();
    await following;
    await until(() => tab.page.evaluate(() => location.hash === ""));
    assert.deepEqual(await tab.texts(".banner.shared"), []);
  });
});

test("Ctrl+V adds to a file that is still loading", async () => {
  const chatter = "I0301 10:00:01.000000       1 cache.go:12] synced the informer for widgets in 12ms\n";
  const slow = fileOf("slow.log.gz", Buffer.concat(Array(5).fill(gzipSync(chatter.repeat(100_000)))));
  const tab = await open();
  await (await tab.page.$("input#files")).uploadFile(slow);
  await tab.state("working");
  assert.equal(await tab.page.evaluate(() => document.activeElement.closest(".start") !== null), true);
  await tab.pressPaste(LOST_LEASE);
  assert.deepEqual(await sourceNames(tab), ["paste.txt", "slow.log.gz"]);
});

test("notes outlast the last source, and so does its Undo", async () => {
  const tab = await open();
  await tab.paste(LOST_LEASE);
  await tab.click("Note on the case");
  await tab.fill("Note", "Paged at 10:03");
  await tab.click("Save note");
  await tab.page.click(".sources-button");
  await tab.click("Remove paste.txt");
  await tab.state("empty");
  await tab.click("Close");
  await tab.shows(".start .banner", /notes are kept/);
  await tab.paste(FLAPPING_NODE);
  await tab.shows(".notes", /Paged at 10:03/);
  await tab.page.click(".sources-button");
  await tab.click("Undo");
  await tab.shows(".sources-button", /2 sources/);
});

test("a note stays on its bar through a shift, a change of zone and a rename", async () => {
  const tab = await openFile(LOST_LEASE);
  await tab.click("Table");
  await tab.page.click("td button::-p-text(leads)");
  await tab.click("Note on this stretch");
  await tab.fill("Note", "The last good term");
  await tab.click("Save note");
  const leadsTo = async (bar) => {
    await tab.press("Escape");
    await until(async () => !(await tab.texts(STATUS)).join().includes("Start"));
    await tab.page.click(".notes .link");
    await tab.shows(STATUS, bar);
  };
  await within(tab, ".sources-button", () => tab.fill("Clock shift of a.log", "1h"));
  await leadsTo(/leads Start \S+ 11:00:05/);
  await within(tab, ".clock-button", () => tab.fill("Zone of the logs", "+02:00"));
  await leadsTo(/leads Start \S+ 09:00:05/);
  await within(tab, ".sources-button", () => tab.fill("Name of a.log", "billing-0"));
  await leadsTo(/billing-0 leads Start \S+ 09:00:05/);
});

describe("input that gives nothing", () => {
  test("is named when it is added to an open case", async () => {
    const tab = await openFile();
    await tab.choose(fileOf("empty.log", ""));
    await tab.shows("[role=alert]", /^empty\.log is empty/);
    await tab.choose(fileOf("core", "\x7fELF\0\0"));
    await tab.shows("[role=alert]", /^core is a binary program/);
    await tab.paste("Dear team, it broke again.");
    await tab.shows("[role=alert]", /^paste\.txt has nothing that was recognised/);
    const folder = join(scratch(), "nothing");
    mkdirSync(folder);
    symlinkSync("gone.log", join(folder, "api.log"));
    await tab.drop(folder);
    await tab.shows("[role=alert]", /folder is empty, or has only symbolic links/);
    await tab.choose(fileOf("b.log", LOST_LEASE));
    await tab.page.waitForSelector("[role=alert]", { hidden: true });
  });

  test("is named when it is an archive with no files, or a dangling link in one", async () => {
    const root = scratch();
    mkdirSync(join(root, "logs"));
    const tar = (name) => (execFileSync("tar", ["-cf", name, "logs"], { cwd: root }), join(root, name));
    const tab = await openFile();
    await tab.choose(tar("bare.tar"));
    await tab.shows("[role=alert]", /bare\.tar is an archive with no files/);
    symlinkSync("/var/log/pods/shop_api_1/app/0.log", join(root, "logs/api.log"));
    await tab.choose(tar("links.tar"));
    await tab.shows("[role=alert]", /links\.tar has a link, logs\/api\.log, whose target \S+ is not in it/);
  });
});

test("a paste's text is read though the clipboard has a picture too, and a copied file though it has its name", async () => {
  const tab = await open();
  await pasteWithFiles(tab, LOST_LEASE, [{ name: "image.png", type: "image/png", content: "\0\0" }]);
  assert.deepEqual(await sourceNames(tab), ["paste.txt"]);
  await pasteWithFiles(tab, "/home/me/node.json\n", [{ name: "node.json", type: "", content: FLAPPING_NODE }]);
  assert.deepEqual(await sourceNames(tab), ["node.json", "paste.txt"]);
});

for (const dark of [false, true]) {
  test(`axe-core finds nothing serious in the banners and marks, in ${dark ? "dark" : "light"}`, async () => {
    const tab = await open({ dark });
    await tab.choose(fileOf("a.log", LOST_LEASE), fileOf("b.json", FLAPPING_NODE));
    await tab.choose(fileOf("empty.log", ""));
    await tab.page.evaluate(() => void (location.hash = "#v1.AAAA93H6rtSN"));
    await tab.shows("[role=alert]", /cut/);
    await tab.shows("[role=alert]", /empty/);
    await tab.click("Table");
    await tab.shows(".table .inferred", /inferred/);
    await assertAccessible(tab, "banners and table");
    await tab.click("Note on the case");
    await tab.control("Discard changes");
    await assertAccessible(tab, "note");
  });
}
