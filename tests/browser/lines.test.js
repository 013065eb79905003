// The lines pane: merging, scrolling, searching, evidence, notes and export.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import axe from "axe-core";
import { scratch, useBrowser } from "./harness/browser.js";
import { until } from "./harness/tab.js";

const stamp = (second) => new Date(Date.UTC(2024, 2, 1, 10, 0, second)).toISOString();
const entry = (second, msg, more = {}) => `${JSON.stringify({ level: "info", ts: stamp(second), msg, ...more })}\n`;
const series = (count, line) => Array.from({ length: count }, (_, nth) => line(nth + 1)).join("");

const SHOP = [
  entry(1, "request", { verb: "GET", resp: 200 }),
  entry(2, "request", { verb: "PUT", resp: 503, level: "warn" }),
  entry(3, "connecting with password=hunter2hunter2"),
  series(4, (nth) => entry(3 + nth, "waiting for the cache")),
  entry(9, "<img src=x onerror=alert(1)> failed", { level: "error" }),
  "\tat shop.Cart.add(Cart.java:7)\n\tat shop.Main.main(Main.java:1)\n",
  entry(10, "request", { verb: "GET", resp: 404 }),
].join("");

/** Evidence lies on the first and last few lines, 3,000 apart. */
const LOST_LEASE = [
  entry(0, "successfully acquired lease shop/orders"),
  series(3000, (nth) => entry(nth, `order ${nth} shipped`)),
  entry(3001, "failed to renew lease shop/orders: context deadline exceeded"),
  entry(3002, "problem running manager", { level: "error", error: "leader election lost" }),
].join("");

function files(texts) {
  const folder = scratch();
  return Object.entries(texts).map(([name, text]) => (writeFileSync(join(folder, name), text), join(folder, name)));
}

const idle = (tab) => tab.page.waitForSelector(".lines-scroller[aria-busy=false]");

async function showsLines(tab, expected, selector = ".line") {
  const now = async () => (await tab.texts(`${selector} .line-number`)).join(" ");
  await until(async () => (await now()) === expected).catch(async () => assert.equal(await now(), expected));
}

/** The numbers of the rows that are on screen. */
function inSight(tab, selector = ".line") {
  return tab.page.$eval(
    ".lines-scroller",
    (list, selector) => {
      const numbers = [...list.querySelectorAll(`${selector} .line-number`)];
      const pane = list.getBoundingClientRect();
      const isInside = ({ top, bottom }) => top >= pane.top - 1 && bottom <= pane.bottom + 1;
      return numbers.filter((it) => isInside(it.getBoundingClientRect())).map((it) => Number(it.textContent));
    },
    selector,
  );
}

async function type(tab, query) {
  await tab.page.focus(".lines-scroller");
  await tab.page.keyboard.press("/");
  await tab.page.keyboard.type(query);
  await tab.page.keyboard.press("Enter");
}

for (const browser of ["chromium", "firefox"]) {
  describe(`the lines of a long log in ${browser}`, () => {
    const open = useBrowser(browser);

    test("scroll without a skip, and jump, with few rows in the document", async () => {
      const tab = await open();
      await tab.choose(...files({ "long.log": series(100_000, (nth) => entry(nth, `order ${nth}`)) }));
      await tab.shows(".lines-status", /^100,000 lines$/);
      await idle(tab);
      const scroll = async (rows) => {
        const [before] = await inSight(tab);
        await tab.page.$eval(
          ".lines-scroller",
          (list, rows) => list.scrollBy(0, rows * list.querySelector(".line").offsetHeight),
          rows,
        );
        await until(async () => (await tab.texts(".lines li:last-child .line-number")) > before + rows + 100);
        await idle(tab);
        return (await inSight(tab))[0] - before;
      };
      await scroll(60);
      for (let turn = 0; turn < 6; turn++) assert.equal(await scroll(60), 60);
      assert.equal(await scroll(-35), -35);

      await tab.fill("Position in the lines", "0.5");
      await until(async () => Math.abs((await inSight(tab))[0] - 50_000) < 500);
      await tab.page.focus(".lines-scroller");
      await tab.page.keyboard.press("End");
      await until(async () => (await inSight(tab)).at(-1) === 100_000);
      assert.ok((await tab.texts(".line")).length <= 220);
      await tab.page.keyboard.press("Home");
      await until(async () => (await inSight(tab))[0] === 1);

      await type(tab, "/order \\d*7\\b/");
      await tab.shows(".lines-status", /^10,000 hits$/);
    });
  });
}

describe("the lines pane", () => {
  const open = useBrowser();
  async function opened(text, options) {
    const tab = await open(options);
    assert.equal(await tab.choose(...files({ "shop.log": text })), "ready");
    await idle(tab);
    return tab;
  }

  test("merges sources by time, or shows one in its own order", async () => {
    const tab = await open();
    await tab.choose(
      ...files({ "a.log": entry(1, "one") + entry(3, "three"), "b.log": entry(4, "four") + entry(2, "two") }),
    );
    await tab.shows(".lines-scroller", /one.*two.*three.*four/);
    assert.deepEqual(await tab.texts(".line-time"), ["10:00:01.000", "10:00:02.000", "10:00:03.000", "10:00:04.000"]);
    await tab.click("Line 2");
    await tab.click("Show in its source");
    await tab.shows(".lines-status", /^2 lines$/);
    await until(async () => (await tab.texts(".line-text")).join() === "four,two");
    assert.deepEqual(await tab.texts(".lines option:checked"), ["b.log"]);
    await tab.page.select(".lines select", "merged");
    await showsLines(tab, "1 2 2 1");
  });

  test("folds and unfolds repeats and traces, and keeps markup as text", async () => {
    const tab = await opened(SHOP);
    await showsLines(tab, "1 2 3 4 8 11");
    await tab.shows(".line.error .line-text", /^<img src=x onerror=alert\(1\)> failed$/);
    await tab.click("×4 in 3 s");
    await showsLines(tab, "1 2 3 4 5 6 7 8 11");
    await tab.click("fold");
    await showsLines(tab, "1 2 3 4 8 11");
    await tab.click("+2 lines");
    await showsLines(tab, "1 2 3 4 8 9 10 11");
  });

  test("marks hits, steps through them and shows their context", async () => {
    const tab = await opened(SHOP);
    await type(tab, "request -level>=warn");
    await showsLines(tab, "1 11");
    assert.deepEqual(await tab.texts(".line mark"), ["request", "request"]);
    for (const [key, status] of [
      ["n", /^1 of 2/],
      ["n", /^2 of 2/],
      ["N", /^1 of 2/],
    ]) {
      await tab.page.keyboard.press(key);
      await tab.shows(".lines-status", status);
    }
    await tab.page.keyboard.press("Enter");
    await tab.click("Show context");
    await showsLines(tab, "2 3 4", ".line.context");
    await tab.page.keyboard.type("jjk");
    await showsLines(tab, "2", ".line.selected");
    await tab.click("Clear the filter");
    await showsLines(tab, "1 2 3 4 8 11");
    await showsLines(tab, "2", ".line.selected");
  });

  test("says where a query is wrong, and keeps the last results", async () => {
    const tab = await opened(SHOP);
    await type(tab, "resp>=400");
    await showsLines(tab, "2 11");
    await type(tab, "resp>=400 /a(b/");
    await tab.shows("#query-fault", /unclosed group \(at character 13\)/);
    assert.deepEqual(await tab.texts("#query-fault mark"), ["("]);
    await showsLines(tab, "2 11");
    await type(tab, "absent");
    await tab.shows(".lines-ending", /No line matches/);
  });

  test("opens a row into fields, and filters by a clicked value", async () => {
    const tab = await opened(SHOP);
    await tab.click("Line 1");
    await tab.shows(".line-details pre", /^\{"level":"info".*"resp":200\}$/);
    await tab.click("GET");
    await showsLines(tab, "1 11");
    await tab.click("Line 11");
    await tab.click("Leave out resp=404");
    await showsLines(tab, "1");
    assert.equal(await (await tab.control("Filter lines")).evaluate((it) => it.value), "verb=GET -resp=404");
  });

  test("lists the lines that were not understood", async () => {
    const tab = await open();
    await tab.paste(`Dear team, see below.\n${entry(1, "one")}${entry(2, "two")}`);
    await type(tab, "is:unread");
    await showsLines(tab, "1");
  });

  test("filters by the range that is selected on the time axis", async () => {
    const tab = await opened(LOST_LEASE);
    await tab.click("Fold gaps");
    const { x, y, width } = await (await tab.page.$(".timelines canvas")).boundingBox();
    await tab.page.mouse.move(x + width * 0.6, y + 48);
    await tab.page.mouse.down();
    await tab.page.mouse.move(x + width * 0.7, y + 48, { steps: 4 });
    await tab.page.mouse.up();
    await tab.shows(".lines-status", /^\d{3} hits$/);
    const [from] = (await tab.shows(".removable[data-kind=time]", /\d/)).match(/\d\d:\d\d/);
    await tab.shows(".lines li:first-child .line-time", new RegExp(`^${from}`));
    await tab.page.click(".removable[data-kind=time]");
    await tab.shows(".lines-status", /^3,003 lines/);
  });

  test("keeps a note on its line", async () => {
    const tab = await opened(SHOP);
    await tab.click("Line 2");
    await tab.click("Add a note");
    await tab.page.waitForSelector("dialog[open] textarea");
    await tab.page.type("dialog[open] textarea", "just <b>before</b> the page");
    await tab.click("Save note");
    await tab.shows(".lines li:nth-child(2) .line-note", /^just <b>before<\/b> the page$/);
  });

  test("exports every filtered line, without secrets", async () => {
    const tab = await opened(SHOP);
    await type(tab, "-request");
    await showsLines(tab, "3 4 8");
    const { text } = await tab.download(() => tab.click("Export filtered lines"));
    assert.equal(text, `${SHOP.split("\n").slice(2, 10).join("\n").replace("hunter2hunter2", "REDACTED")}\n`);
  });

  test("lands on a finding's evidence, even under a filter, and steps through it", async () => {
    const tab = await opened(LOST_LEASE);
    await type(tab, "shipped");
    await tab.shows(".lines-status", /^3,000 hits$/);
    await tab.page.click(".story-head");
    const seen = new Set();
    const count = Number((await tab.shows(".lines-status", /evidence 1 of/)).split(" ").at(-1));
    for (let step = 1; step <= count; step++, await tab.page.keyboard.press("n")) {
      await tab.shows(".lines-status", new RegExp(`evidence ${step} of`));
      await idle(tab);
      seen.add(await until(async () => (await inSight(tab, ".line.cited.selected"))[0]));
    }
    assert.ok(seen.has(3002) && seen.size === count, [...seen].join());
  });

  test("sets apart the cited parts of a flattened line", async () => {
    const change = (time, status) =>
      `Apr 09 ${time} W clusteroperator/dns condition/Degraded status/${status} reason/Down changed: DNS default `;
    const flaps = ["03:00", "03:10"].map((at) => change(`${at}:00.000`, "True") + change(`${at}:30.000`, "False"));
    const tab = await opened(`${"Some words of a ticket. ".repeat(300)}${flaps.join("")}\n`);
    await tab.page.click(".story-head");
    await tab.shows(".line .part.current", /^Apr 09 03:00:00.000 W clusteroperator.dns/);
    await tab.page.keyboard.press("n");
    await tab.shows(".line .part.current", /^Apr 09 03:00:30.000/);
    assert.ok((await tab.texts(".line-text"))[0].length < 1000);
  });

  test("says so when the file has changed on disk", async () => {
    const [tab, [path]] = [await open(), files({ "big.log": series(30_000, (nth) => entry(nth, `order ${nth}`)) })];
    await tab.choose(path);
    await idle(tab);
    appendFileSync(path, "more\n");
    await type(tab, "order");
    await tab.shows(".lines [role=alert]", /changed, moved or deleted/);
  });

  for (const options of [{ width: 1440 }, { width: 390, dark: true }]) {
    test(`has no serious fault for axe-core and fits ${options.width} px`, async () => {
      const tab = await opened(SHOP, options);
      await type(tab, "failed");
      await showsLines(tab, "8");
      await tab.click("Line 8");
      await tab.click("Show context");
      await showsLines(tab, "5 8 11");
      await tab.click("Line 8");
      await tab.page.evaluate(axe.source);
      const { violations } = await tab.page.evaluate("axe.run('.lines')");
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
      assert.ok(await tab.page.$eval(".lines", (pane) => pane.scrollWidth <= pane.clientWidth));
    });
  }
});
