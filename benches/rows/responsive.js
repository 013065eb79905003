// Whether the page answers while it works: progress, Cancel and a 50 MB paste.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { scratch } from "../../tests/browser/harness/browser.js";
import { mustGather, shaped, standard } from "../inputs.js";
import { LOG_SHAPES } from "../log-shapes.js";
import { coldPage, time, timed } from "../measure.js";
import { PODS } from "../shapes.js";

const PASTED_BYTES = 50e6;
const AT_ONCE_MS = 250;
/** So many copies of a file take long enough to be cancelled. */
const COPIES = 10;

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  for (const [shape, { name }] of Object.entries(LOG_SHAPES)) yield await cancelling(session, name, shaped(shape).path);
  yield await cancelling(session, "the event list", standard("events").path);
  yield await cancelling(session, "a must-gather", mustGather().archive);

  const tab = await coldPage(session);
  const text = readFileSync(standard("klog").path).toString("latin1", 0, PASTED_BYTES);
  const box = await tab.control("Paste logs");
  await box.focus();
  await tab.page.evaluate((text) => {
    const copy = (/** @type {ClipboardEvent} */ event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", copy, { once: true });
  }, text);
  await tab.page.keyboard.press("F9", { commands: ["Copy"] });
  const press = () => tab.page.keyboard.press("F9", { commands: ["Paste"] });
  const paste = await timed(tab, { from: "paste", until: "ready" }, press);
  const inBox = await box.evaluate((element) => element.value.length);
  assert.equal((await tab.report()).sources[0].lines, text.trimEnd().split("\n").length);
  yield {
    what: "a 50 MB paste from the clipboard",
    measured: `drawn after ${time(paste.ms)}; longest task ${longest(paste.longestTaskMs)}; ${inBox} characters in the box`,
    target: "no task over 1 s, and nothing in the box",
    met: paste.longestTaskMs <= 1000 && inBox === 0,
  };
}

/**
 * Adds copies of a file to a case that has a report, and cancels once the bar has moved.
 * @type {(session: import("../run.js").Session, name: string, path: string) => Promise<import("../run.js").Row>}
 */
export async function cancelling(session, name, path) {
  const tab = await coldPage(session);
  await tab.paste(PODS);
  // A file that comes twice under one name is read once.
  const folder = scratch();
  const copies = Array.from({ length: COPIES }, (_, nth) => join(folder, `${nth}-${basename(path)}`));
  for (const copy of copies) symlinkSync(path, copy);
  await (await tab.page.$("input#files"))?.uploadFile(...copies);
  await tab.shows("body", /[1-9][\d.]* [kMG]B of [\d.]+ [MG]B/);
  const { ms } = await timed(tab, { from: "click", until: "ready" }, () => tab.click("Cancel"));
  assert.equal((await tab.report()).sources.length, 1);
  await tab.page.close();
  return {
    what: `Cancel, ${name}`,
    measured: `the earlier report is back after ${time(ms)}`,
    target: `at most ${time(AT_ONCE_MS)}`,
    met: ms <= AT_ONCE_MS,
  };
}

const longest = (/** @type {number} */ ms) => (ms ? time(ms) : "under 50 ms");

/** @type {(input: string, longestTaskMs: number) => import("../run.js").Row} */
export function responsiveness(input, longestTaskMs) {
  return {
    what: `longest main-thread task, ${input}`,
    measured: longest(longestTaskMs),
    target: "at most 100 ms",
    met: longestTaskMs <= 100,
  };
}
