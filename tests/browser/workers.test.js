// The pool of workers gives the command's report, however it splits, unpacks and reads the input.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { check, generate, podLogs } from "../../benches/generate.js";
import { CLI, scratch, useBrowser } from "./harness/browser.js";

const byCommand = (...paths) => JSON.parse(execFileSync(CLI, ["--json", ...paths], { maxBuffer: 1 << 28 }));

function write(folder, path, bytes) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), bytes);
  return join(folder, path);
}

/** Large enough to be split among the workers. */
function large(kind) {
  const path = join(scratch(), kind);
  return { path, planted: generate(kind, 5e6, path) };
}

const withCores = (cores) => (page) =>
  page.evaluateOnNewDocument((value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }), cores);

/** Has the workers' streams refuse a BYOB reader, as some browsers' do. */
const withoutByob = (page) =>
  page.evaluateOnNewDocument(() => {
    const prelude = `{
      const getReader = ReadableStream.prototype.getReader;
      ReadableStream.prototype.getReader = function (options) {
        if (options?.mode) throw new TypeError("not a byte stream");
        return getReader.call(this);
      };
    }`;
    window.Blob = new Proxy(Blob, {
      construct: (Blob, [parts, options]) =>
        new Blob(options?.type === "text/javascript" ? [prelude, ...parts] : parts, options),
    });
  });

describe("in Chromium", () => {
  const open = useBrowser();

  for (const kind of ["prefixed", "events"]) {
    test(`a large file gives one report on any number of workers: ${kind}`, async () => {
      const { path, planted } = large(kind);
      const expected = byCommand(path);
      check(expected, planted);
      for (const prepare of [withCores(1), withCores(16), withoutByob]) {
        const tab = await open({ prepare });
        assert.equal(await tab.choose(path), "ready");
        assert.deepEqual(await tab.report(), expected);
      }
    });
  }

  test("a list whose later items are read by another worker gives the command's report", async () => {
    // The first segments are dealt before the list is known, and one worker takes the fewest of those.
    const path = join(scratch(), "events.json");
    const planted = generate("events", 2e7, path);
    const tab = await open({ prepare: withCores(1) });
    assert.equal(await tab.choose(path), "ready");
    const report = await tab.report();
    check(report, planted);
    assert.deepEqual(report, byCommand(path));
  });

  test("archives, encodings, broken files and twins are read and named as by the command", async () => {
    const [folder, logs] = [scratch(), [...podLogs(303)]];
    const [wide, twin, otherTwin] = logs.splice(0, 3);
    logs.forEach(({ path, text }) => write(folder, `bundle/${path}`, text));
    execFileSync("tar", ["-czf", "bundle.tgz", "bundle"], { cwd: folder });
    const paths = [
      join(folder, "bundle.tgz"),
      write(folder, "wide.txt", Buffer.from(`\ufeff${wide.text}`, "utf16le")),
      write(folder, "cut.gz", gzipSync(wide.text).subarray(0, 400)),
      write(folder, "picture.log", Buffer.from("\x89PNG\r\n", "latin1")),
      write(folder, "a/app.log", twin.text),
      write(folder, "b/app.log", otherTwin.text),
    ];
    const tab = await open();
    assert.equal(await tab.choose(...paths), "ready");
    const report = await tab.report();
    assert.equal(report.sources.length, 305);
    assert.deepEqual(report, byCommand(...paths.reverse()));
    await tab.fill("Filter lines", 'source:bundle "acquired lease"');
    await tab.shows(".lines-status", /^300 hits/);
  });

  test("the lines of a compressed file are shown", async () => {
    const { path } = large("klog");
    appendFileSync(path, "I0512 23:00:00.000000       1 main.go:1] a needle\n");
    const tab = await open();
    await tab.choose(write(scratch(), "log.gz", gzipSync(readFileSync(path))));
    await tab.page.keyboard.press("/");
    await tab.page.keyboard.type("needle\n");
    await tab.shows(".lines", /a needle/);
  });

  test("a large source that was removed is read again for Undo, once other input has taken its room", async () => {
    const row = "5m   Normal   Odd   pod/api-0   Something happened\n";
    const events = write(
      scratch(),
      "events.txt",
      `LAST SEEN   TYPE   REASON   OBJECT   MESSAGE\n${row.repeat(50_000)}`,
    );
    const logs = [...podLogs(2)].map(({ text }, nth) => write(scratch(), `${nth}.log`, text));
    const tab = await open();
    await tab.choose(events, logs[0]);
    const edit = async (action, sources) => {
      await tab.page.click(".sources-button");
      await tab.click(action);
      await tab.shows(".sources-button", sources);
      await tab.click("Close");
      await tab.state("ready");
    };
    await edit("Remove events.txt", /1 source/);
    await tab.choose(logs[1]);
    await edit("Undo", /3 sources/);
    assert.deepEqual(await tab.report(), byCommand(events, ...logs));
  });

  test("a file that changed after it was chosen is named, with the cause", async () => {
    const { path } = large("klog");
    const tab = await open();
    // Holds the choice back until the file has changed.
    const choice = await tab.page.evaluateHandle(() => {
      const input = document.querySelector("#files");
      const hold = (event) => input.files[0].size && event.stopImmediatePropagation();
      addEventListener("change", hold, { capture: true, once: true });
      return input;
    });
    await choice.uploadFile(path);
    writeFileSync(path, "rotated\n");
    await choice.evaluate((input) => input.dispatchEvent(new Event("change", { bubbles: true })));
    assert.equal(await tab.settled(), "error");
    await tab.shows("body", /klog could not be read: The file was changed, moved or deleted/);
  });

  test("Cancel drops the input that is loading, and keeps the one before it", async () => {
    const [first, second] = podLogs(2);
    const paths = [first, second].map(({ text }, nth) => write(scratch(), `${nth}.log`, text));
    const endless = write(scratch(), "endless.gz", Buffer.concat(Array(50_000).fill(gzipSync(first.text.repeat(50)))));
    const tab = await open();
    await tab.choose(paths[0]);
    await (await tab.page.$("#files")).uploadFile(endless);
    await tab.click("Cancel");
    await tab.state("ready");
    assert.deepEqual(await tab.report(), byCommand(paths[0]));
    await tab.choose(paths[1]);
    assert.deepEqual(await tab.report(), byCommand(...paths));
  });
});

describe("in Firefox", () => {
  const open = useBrowser("firefox");

  test("a large file and its compressed copy give the command's report", async () => {
    const { path } = large("json");
    const paths = [path, write(scratch(), "copy.gz", gzipSync(readFileSync(path)))];
    const tab = await open();
    assert.equal(await tab.choose(...paths), "ready");
    assert.deepEqual(await tab.report(), byCommand(...paths));
  });
});
