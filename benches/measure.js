// Ways to time a command and the page, and to write the figures.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, scratch } from "../tests/browser/harness/browser.js";

/**
 * @typedef {import("./run.js").Session} Session
 * @typedef {import("../tests/browser/harness/tab.js").Tab} Tab
 * @typedef {{ ms: number }} Timed
 */

export const KUBEWAKE = resolve(ROOT, process.env.KUBEWAKE_CLI ?? "target/release/kubewake");
/** What ripgrep looks for, where it is the peer. */
export const SIGNAL_WORDS = "lease|leader|probe|condition";
const PATIENCE_MS = 300_000;
const SAMPLE_INTERVAL_MS = 250;

export const time = (/** @type {number} */ ms) => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`);
export const megabytes = (/** @type {number} */ bytes) => `${Math.round(bytes / 1e6)} MB`;
export const times = (/** @type {number} */ ratio) => `${ratio.toFixed(ratio < 10 ? 2 : 1)} times`;

/**
 * Runs the contenders in turn, `rounds` times over, and gives the median run of each.
 * @template {Timed[]} T
 * @param {number} rounds
 * @param {{ [K in keyof T]: () => T[K] | Promise<T[K]> }} contenders
 * @returns {Promise<T>}
 */
export async function inTurn(rounds, contenders) {
  const runs = contenders.map(() => /** @type {Timed[]} */ ([]));
  for (let round = 0; round < rounds; round++) {
    for (const [nth, contender] of contenders.entries()) runs[nth].push(await contender());
  }
  return /** @type {T} */ (runs.map((own) => own.sort((a, b) => a.ms - b.ms)[rounds >> 1]));
}

/**
 * Runs a command under GNU time, for its CPU time and its peak resident memory. Its home is empty, so no settings or caches apply.
 * @param {string[]} words
 */
export function command(...words) {
  const env = { PATH: process.env.PATH, HOME: scratch() };
  const start = performance.now();
  const done = spawnSync("time", ["--format=%U %S %M", ...words], { env, encoding: "utf8", maxBuffer: 1 << 30 });
  const ms = performance.now() - start;
  assert.equal(done.status, 0, `${words.join(" ")}: ${done.error ?? done.stderr}`);
  const [user, system, kibibytes] = done.stderr.trim().split(/\s/).slice(-3).map(Number);
  return { ms, cpuMs: (user + system) * 1000, memory: kibibytes * 1024, output: done.stdout };
}

/**
 * Opens the page in a new tab, and returns as soon as it takes input. None of the engine has run yet.
 * @param {Session} session
 */
export async function coldPage(session) {
  const tab = await session.open();
  tab.page.setDefaultTimeout(PATIENCE_MS);
  return tab;
}

/**
 * Times the page from the DOM event `from`, which `act` causes, until `data-state` is `until`.
 * @param {Tab} tab
 * @param {{ from: string, until: string }} span
 * @param {() => Promise<unknown>} act
 * @returns {Promise<{ ms: number, longestTaskMs: number }>} Tasks under 50 ms are not seen, and count as 0.
 */
export async function timed(tab, span, act) {
  const watch = await tab.page.evaluateHandle(({ from, until }) => {
    const [root, seen] = [document.documentElement, /** @type {PerformanceEntry[]} */ ([])];
    const tasks = new PerformanceObserver((list) => seen.push(...list.getEntries()));
    let start = NaN;
    addEventListener(from, (event) => (start = event.timeStamp), { capture: true, once: true });
    tasks.observe({ type: "longtask" });
    const result = new Promise((resolve, reject) => {
      new MutationObserver(() => {
        if (root.dataset.state === "error") reject(new Error(document.body.innerText));
        if (root.dataset.state !== until || Number.isNaN(start)) return;
        const ms = performance.now() - start;
        // A task is listed only once it is over.
        const lengths = () => seen.filter((task) => task.startTime < start + ms).map((task) => task.duration);
        setTimeout(() => resolve({ ms, longestTaskMs: Math.max(0, ...lengths()) }), 200);
      }).observe(root, { attributeFilter: ["data-state"] });
    });
    return { result };
  }, span);
  await act();
  return watch.evaluate(({ result }) => result);
}

/**
 * @param {Tab} tab
 * @param {string} path
 */
export async function chooseFile(tab, path) {
  await (await tab.page.$("input#files"))?.uploadFile(path);
}

/**
 * Times a fresh page from file chosen to report drawn, and then gives the exported report to `check`.
 * @param {Session} session
 * @param {string} path
 * @param {(report: any) => void} check
 */
export async function load(session, path, check) {
  const tab = await coldPage(session);
  const peakMemory = await watchMemory(tab);
  const result = await timed(tab, { from: "change", until: "ready" }, () => chooseFile(tab, path));
  const memory = await peakMemory();
  check(await tab.report());
  await tab.page.close();
  return { ...result, memory };
}

/**
 * Samples the JavaScript heaps and buffers of the page and its workers. The function that it gives ends the sampling,
 * and adds each one's peak and the size of its wasm memory, which never shrinks.
 * @param {Tab} tab
 */
async function watchMemory({ page }) {
  const own = await page.createCDPSession();
  let watching = true;
  const peakOf = async (/** @type {typeof own} */ client) => {
    let peak = 0;
    for (let last = false; !last; await sleep(SAMPLE_INTERVAL_MS)) {
      last = !watching;
      const heap = await client.send("Runtime.getHeapUsage");
      peak = Math.max(peak, heap.totalSize + heap.backingStorageSize);
    }
    const expression = "wasm_bindgen.initSync().memory.buffer.byteLength";
    const { result } = await client.send("Runtime.evaluate", { expression });
    assert.equal(result.type, "number", result.description);
    return peak + result.value;
  };
  const peaks = [own, ...page.workers().map((worker) => worker.client)].map(peakOf);
  // Workers may still be starting when the input is given.
  page.on("workercreated", (worker) => peaks.push(peakOf(worker.client)));
  return async () => {
    watching = false;
    assert.ok(peaks.length > 1, "no worker was found");
    return (await Promise.all(peaks)).reduce((sum, peak) => sum + peak);
  };
}

/**
 * Times a worker that only reads the file, through a BYOB stream with one 4 MiB buffer.
 * @param {Session} session
 * @param {string} path
 * @returns {Promise<Timed>}
 */
export async function readOnly(session, path) {
  const page = await session.browser.newPage();
  await page.setContent('<input type="file">');
  const input = await page.$("input");
  await input?.uploadFile(path);
  const read = async (/** @type {MessageEvent<File>} */ { data: file }) => {
    const [start, reader] = [performance.now(), file.stream().getReader({ mode: "byob" })];
    let [view, length] = [new Uint8Array(4 << 20), 0];
    for (let step; !(step = await reader.read(view)).done; view = new Uint8Array(step.value.buffer)) {
      length += step.value.length;
    }
    postMessage(length === file.size ? performance.now() - start : NaN);
  };
  const ms = await input?.evaluate((input, script) => {
    const worker = new Worker(URL.createObjectURL(new Blob([script])));
    worker.postMessage(input.files?.[0]);
    return new Promise((resolve) => (worker.onmessage = ({ data }) => resolve(data)));
  }, `onmessage = ${read}`);
  await page.close();
  assert.ok(ms > 0, "the file was not read to its end");
  return { ms };
}
