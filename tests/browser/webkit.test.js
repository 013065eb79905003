// The main flows in WebKit. From disk its workers can read no Blob, so there the bytes take another way.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { generate } from "../../benches/generate.js";
import { serve } from "../../scripts/serve.js";
import { CLI, DIST, FROM_DISK, scratch } from "./harness/browser.js";
import { fileOf, LOST_LEASE, recorded } from "./harness/inputs.js";
import { NO_WEBKIT, useWebKit } from "./harness/webkit.js";

const byCommand = (...paths) => JSON.parse(execFileSync(CLI, ["--json", ...paths], { maxBuffer: 1 << 28 }));
const titles = (report) => report.findings.map((finding) => finding.title);

async function search(tab, word) {
  await tab.page.click(".lines input");
  await tab.press(...word, "Enter");
}

describe("in WebKit", { skip: NO_WEBKIT }, () => {
  const open = useWebKit();
  let site;
  before(async () => (site = await serve(DIST)));
  after(() => site.stop());

  for (const [where, address] of Object.entries({ "from disk": () => FROM_DISK, hosted: () => site.url })) {
    test(`${where}, a paste is diagnosed, shown, linked and saved`, async () => {
      const sender = await open(address());
      assert.equal(await sender.paste(LOST_LEASE), "ready");
      await sender.shows(".story-head", /lost the lease shop\/billing/);
      await sender.shows(".lines", /leaderelection lost/);
      const sent = titles(await sender.report());
      assert.match((await sender.export("Export Markdown")).text, /shop\/billing/);
      assert.equal((await sender.download(() => sender.click("Export filtered lines"))).text, LOST_LEASE);
      await sender.click("Share");
      const link = await (await sender.control("Link")).evaluate((field) => field.value);
      const saved = await sender.download(() => sender.click("Save as HTML"));

      for (const url of [new URL(link, address()).href, pathToFileURL(fileOf(saved.name, saved.bytes)).href]) {
        const reader = await open(url);
        assert.equal(await reader.settled(), "ready");
        await reader.shows(".lines", /leaderelection lost/);
        assert.deepEqual(titles(await reader.report()), sent);
      }
    });

    test(`${where}, files and archives give the command's report, and their lines are found`, async () => {
      // Large enough to be split among the workers.
      const large = join(scratch(), "large.log");
      generate("klog", 5e6, large);
      appendFileSync(large, "I0512 23:00:00.000000       1 main.go:1] a needle in a file\n");
      const archive = join(scratch(), "shop.tar.gz");
      execFileSync("tar", ["-czf", archive, "-C", dirname(recorded("shop-describe")[0]), "."]);
      const packed = `${readFileSync(large, "utf8").slice(0, 300_000)}\nI0512 23:00:01.000000       1 main.go:1] a needle in gzip\n`;
      const paths = [large, archive, fileOf("packed.log.gz", gzipSync(packed))];

      const tab = await open(address());
      assert.equal(await tab.choose(...paths), "ready");
      assert.deepEqual(await tab.report(), byCommand(...paths));
      await search(tab, "needle");
      await tab.shows(".lines", /a needle in a file/);
      await tab.shows(".lines", /a needle in gzip/);
    });
  }

  test("from disk, an example opens, and line numbers cannot be selected", async () => {
    const tab = await open(FROM_DISK);
    await tab.page.click(".example");
    assert.equal(await tab.settled(), "ready");
    const number = await tab.page.waitForSelector(".line-number");
    assert.equal(await number.evaluate((element) => getComputedStyle(element).webkitUserSelect), "none");
  });

  test("a link is copied with and without the clipboard's API, which plain HTTP lacks", async () => {
    const tab = await open(site.url);
    await tab.paste(LOST_LEASE);
    await tab.click("Share");
    for (const title of ["with", "without"]) {
      if (title === "without") await tab.page.evaluate(() => delete Navigator.prototype.clipboard);
      await tab.fill("Title", title);
      await tab.click("Copy link");
      const link = await (await tab.control("Link")).evaluate((field) => field.value);
      await tab.fill("Title", "");
      await tab.page.keyboard.press("Control", "v");
      const pasted = await (await tab.control("Title")).evaluate((field) => field.value);
      assert.ok(pasted.includes("#v") && link.startsWith(pasted), pasted);
    }
  });
});
