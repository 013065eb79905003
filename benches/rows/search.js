// Searches of 250 MB logs and of a bundle against their load. ripgrep checks each count.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { bundle, standard } from "../inputs.js";
import { chooseFile, coldPage, inTurn, time, timed, times } from "../measure.js";

const BUNDLE_FILES = 15_000;

/** Each query, with a regex by which ripgrep counts the same lines. */
const QUERIES = [
  ['"acquired lease"', "acquired lease"],
  ["invoice -error", "invoice", "error"],
  ["/(renew|acquire)d? lease/", "(renew|acquire)d? lease"],
  ["-leader", "^", "leader"],
  ["/\\d{5}us/", "\\d{5}us"],
  ["level>=warn", '^(\\S+ \\S+ )?E\\d{4} |"level":"error"'],
  ["verb=GET", 'verb"?[=:]"GET"'],
  ["latency>8ms", 'latency"?[=:]"8(00[1-9]|0[1-9]\\d|[1-9]\\d\\d)us'],
];

/** @type {(path: string, wanted: string, unwanted?: string) => number} */
function countWithRipgrep(path, wanted, unwanted) {
  const count = (/** @type {string} */ regex) => Number(execFileSync("rg", ["-ci", "--include-zero", regex, path]));
  return count(wanted) - (unwanted ? count(`${wanted}.*${unwanted}|${unwanted}.*${wanted}`) : 0);
}

/**
 * Times a search from Enter until the first hits are drawn, and until all are counted.
 * @param {import("../measure.js").Tab} tab
 * @param {string} query
 * @returns {Promise<{ ms: number, firstHitsMs: number, hits: number }>}
 */
async function search(tab, query) {
  await tab.click("Clear the filter");
  await tab.shows(".lines-status", / lines/);
  await tab.page.waitForSelector(".lines-scroller[aria-busy=false]");
  return (await tab.control("Filter lines")).evaluate((input, query) => {
    const start = performance.now();
    let firstHitsMs = NaN;
    input.value = query;
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    return new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        const ms = performance.now() - start;
        if (Number.isNaN(firstHitsMs) && document.querySelector(".lines-scroller mark")) firstHitsMs = ms;
        const count = document.querySelector(".lines-status")?.textContent?.match(/^([\d,]+) hits?$/);
        if (!count || document.querySelector(".lines-scroller[aria-busy=true]")) return;
        observer.disconnect();
        resolve({ ms, firstHitsMs, hits: Number(count[1].replaceAll(",", "")) });
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
    });
  }, query);
}

/** @type {(session: import("../run.js").Session) => Promise<import("../run.js").Row>} */
async function searchBundle(session) {
  const { path } = bundle(BUNDLE_FILES);
  const tab = await coldPage(session);
  const loaded = await timed(tab, { from: "change", until: "ready" }, () => chooseFile(tab, path));
  await tab.fill("Filter lines", "source:none");
  const found = await search(tab, '"acquired lease"');
  await tab.page.close();
  assert.equal(found.hits, BUNDLE_FILES);
  return {
    what: "page, a search in a bundle of 15,000 files, against its load",
    measured: `first hits after ${time(found.firstHitsMs)} and all after ${time(found.ms)}, against ${time(loaded.ms)}`,
    target: "first hits within a tenth of the load's time",
    met: found.firstHitsMs <= loaded.ms / 10,
  };
}

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  yield await searchBundle(session);
  for (const kind of /** @type {const} */ (["klog", "json", "prefixed"])) {
    const { path } = standard(kind);
    const queries = kind === "prefixed" ? [...QUERIES, ["pod:n4wzd", "^.pod/\\S+n4wzd"]] : QUERIES;
    let tab = await coldPage(session);
    const load = async () => {
      await tab.page.close();
      tab = await coldPage(session);
      const result = await timed(tab, { from: "change", until: "ready" }, () => chooseFile(tab, path));
      await tab.fill("Filter lines", "source:none");
      return { ...result, hits: 0 };
    };
    const [loaded, ...found] = await inTurn(3, [
      load,
      ...queries.map(
        ([query]) =>
          () =>
            search(tab, query),
      ),
    ]);
    await tab.page.close();
    const results = queries.map(([query, wanted, unwanted], nth) => {
      assert.equal(found[nth].hits, countWithRipgrep(path, wanted, unwanted), `the hits of ${query}`);
      console.error(`search: ${kind}: ${query}: ${time(found[nth].ms)}`);
      return { query, ms: found[nth].ms };
    });
    const [quickest, slowest] = [results.sort((a, b) => a.ms - b.ms)[0], results[results.length - 1]];
    yield {
      what: `page, ${results.length} searches of the ${kind} log, against its load`,
      measured: `${time(quickest.ms)} to ${time(slowest.ms)} (\`${slowest.query}\`) against ${time(loaded.ms)}: at most ${times(slowest.ms / loaded.ms)} as long`,
      target: "at most 1.5 times as long",
      met: slowest.ms / loaded.ms <= 1.5,
    };
  }
}
