// The page starts from disk, or says why it cannot.

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { useBrowser } from "./harness/browser.js";

for (const browser of ["chromium", "firefox"]) {
  describe(browser, () => {
    const open = useBrowser(browser);

    test("starts empty", async () => {
      const tab = await open();
      assert.equal(await tab.state("empty", "error"), "empty");
    });

    test("names what the browser lacks", async () => {
      const tab = await open({ prepare: (page) => page.evaluateOnNewDocument("delete window.ResizeObserver") });
      assert.equal(await tab.settled(), "error");
      await tab.shows("[role=alert]", /lacks ResizeObserver/);
    });
  });
}
