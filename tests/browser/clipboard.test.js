// The copy buttons over plain HTTP, where a page has no `navigator.clipboard`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { DIST, useBrowser } from "./harness/browser.js";
import { LOST_LEASE } from "./harness/inputs.js";

/** Loopback counts as secure, so the test answers for another name, and no request leaves the browser. */
const PLAIN_HTTP = {
  url: "http://kubewake.test/",
  async prepare(page) {
    await page.setRequestInterception(true);
    const body = readFileSync(join(DIST, "index.html"));
    page.on("request", (request) => request.respond({ contentType: "text/html", body }));
  },
};

async function clipboardText(tab) {
  await tab.page.evaluate(() => {
    const take = (event) => {
      window.pasted = event.clipboardData.getData("text/plain");
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    addEventListener("paste", take, { capture: true, once: true });
  });
  await tab.page.keyboard.press("F9", { commands: ["Paste"] });
  return tab.page.evaluate(() => window.pasted);
}

describe("over plain HTTP", () => {
  const open = useBrowser();

  test("a command and a link are copied, and the focus stays on the button", async () => {
    const tab = await open(PLAIN_HTTP);
    assert.equal(await tab.page.evaluate(() => "clipboard" in navigator), false);
    await tab.click("Copy command");
    assert.equal(await clipboardText(tab), (await tab.texts(".command code"))[0]);

    await tab.paste(LOST_LEASE);
    await tab.click("Share");
    const link = await (await tab.control("Link")).evaluate((field) => field.value);
    await (await tab.control("Copy link")).press("Enter");
    assert.equal(await clipboardText(tab), link);
    assert.equal(await tab.page.evaluate(() => document.activeElement.textContent), "Copied");
  });
});
