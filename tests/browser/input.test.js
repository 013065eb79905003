// The ways in which input arrives, and what the page says when it is no good.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { serve } from "../../scripts/serve.js";
import { DIST, scratch, useBrowser } from "./harness/browser.js";
import { fileOf, FLAPPING_NODE, LOST_LEASE, recorded } from "./harness/inputs.js";

const CHATTER = "I0301 10:00:01.000000       1 cache.go:12] synced the informer for widgets in 12ms\n";
const sourceNames = async (tab) => (await tab.report()).sources.map((source) => source.name);
const boxText = async (tab) => (await tab.control("Paste logs")).evaluate((box) => box.value);

for (const browser of ["chromium", "firefox"]) {
  describe(`main flows in ${browser}`, () => {
    const open = useBrowser(browser);

    test("a paste gives a finding, a chart and lines", async () => {
      const tab = await open();
      assert.equal(await tab.paste(LOST_LEASE), "ready");
      await tab.shows(".story-head", /Leadership lost/);
      await tab.shows(".lines", /failed to renew lease/);
      const colours = await tab.page.$eval(".plot canvas", (canvas) => {
        const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      });
      assert.ok(colours > 20, `the canvas has ${colours} colours`);
    });

    test("a large file is read to its end", async () => {
      const tab = await open();
      const [first, ...rest] = LOST_LEASE.split(/(?<=\n)/);
      await tab.choose(fileOf("big.log", first + CHATTER.repeat(400_000) + rest.join("")));
      const report = await tab.report();
      assert.equal(report.sources[0].lines, 400_004);
      assert.ok(report.findings.some((finding) => finding.rule === "leader-lost"));
    });
  });
}

describe("input", () => {
  const open = useBrowser();

  for (const [index, rule] of ["Leader keeps changing", "Out of memory", "Node not ready"].entries()) {
    test(`example ${index + 1} shows ${rule}`, async () => {
      const tab = await open();
      await (await tab.page.$$(".example"))[index].click();
      assert.equal(await tab.settled(), "ready");
      await tab.shows(".story-head", new RegExp(rule));
    });
  }

  test("Ctrl+V works outside the box, and adds to an open case", async () => {
    const tab = await open();
    await tab.page.click("h2");
    await tab.pressPaste(LOST_LEASE);
    await tab.pressPaste(FLAPPING_NODE);
    await tab.paste("NAME    READY   STATUS    RESTARTS   AGE\napi-1   1/1     Running   0          5m\n");
    assert.equal((await sourceNames(tab)).length, 3);
    assert.equal(await boxText(tab), "");
  });

  test("a long paste never goes into the box", async () => {
    const tab = await open();
    assert.equal(await tab.pressPaste("nothing that any reader knows\n".repeat(50_000)), "error");
    assert.equal(await boxText(tab), "");
  });

  test("typed text is analysed after a pause", async () => {
    const tab = await open();
    await tab.page.keyboard.type(LOST_LEASE.split("\n")[1]);
    await tab.state("ready");
    await tab.shows(".lines", /successfully acquired lease shop\/billing/);
  });

  for (const hosted of [false, true]) {
    test(`a folder dropped on ${hosted ? "a hosted page" : "the file"} is read all the way down`, async (t) => {
      const site = await serve(DIST);
      t.after(site.stop);
      const folder = join(scratch(), "dump");
      mkdirSync(join(folder, "nodes"), { recursive: true });
      writeFileSync(join(folder, "billing.log"), LOST_LEASE);
      writeFileSync(join(folder, "nodes/watch.json"), FLAPPING_NODE);
      const tab = await open(hosted ? { url: site.url } : {});
      assert.equal(await tab.drop(folder), "ready");
      await tab.choose(...recorded("shop-describe"));
      assert.deepEqual(await sourceNames(tab), ["describe.txt", "dump/billing.log", "dump/nodes/watch.json"]);
    });
  }

  test("the folder picker names files by their paths", async () => {
    const tab = await open();
    await (await tab.page.$("input#folder")).uploadFile(join(recorded("shop-describe")[0], ".."));
    await tab.settled();
    assert.deepEqual(await sourceNames(tab), ["input/describe.txt"]);
  });

  test("empty, binary and unrecognised input each get their own message", async () => {
    const tab = await open();
    await tab.choose(fileOf("empty.log", ""));
    await tab.shows("[role=alert]", /is empty.*kubectl logs/);
    await tab.choose(
      fileOf(
        "core",
        new Uint8Array(4096).map((_, index) => (index * 7) % 256),
      ),
    );
    await tab.shows("[role=alert]", /not text|binary/i);
    assert.equal(await tab.paste("Dear team, it broke again."), "error");
    await tab.shows("[role=alert]", /Nothing in the input was recognised/);
    assert.equal(await boxText(tab), "Dear team, it broke again.");
    await tab.fill("Paste logs", "");
    await tab.state("empty");
  });

  test("a worker that dies is reported, and the input is still there", async () => {
    const tab = await open();
    await tab.paste(LOST_LEASE);
    const before = await tab.report();
    await tab.page.workers()[0].evaluate(() => void setTimeout(() => reportError(new Error("out of memory"))));
    await tab.state("error");
    await tab.shows("[role=alert]", /worker.*stopped.*out of memory.*still here/);
    await tab.click("Try again");
    await tab.state("ready");
    assert.deepEqual(await tab.report(), before);
    tab.errors = tab.errors.filter((error) => !error.includes("out of memory"));
  });

  test("a long load shows its progress, and Cancel keeps what was open", async () => {
    const member = gzipSync(CHATTER.repeat(100_000));
    const endless = fileOf("endless.log.gz", Buffer.concat(Array(600).fill(member)));
    const tab = await open();
    await tab.paste(LOST_LEASE);
    await (await tab.page.$("input#files")).uploadFile(endless);
    await tab.shows(".progress", /Read [\d.]+ [kM]B of [\d.]+ MB, about .+ left/);
    await tab.click("Cancel");
    await tab.state("ready");
    assert.deepEqual(await sourceNames(tab), ["paste.txt"]);
  });
});
