// The page starts from disk, or says why it cannot.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { DIST, useBrowser } from "./harness/browser.js";

// The file is meant to be mailed and attached to tickets, and every saved case holds a copy.
test("the release page weighs at most 3 MB", () => {
  const { size } = statSync(join(DIST, "index.html"));
  assert.ok(size <= 3_000_000, `It has ${size} bytes. The profile "page" in Cargo.toml trades speed for size.`);
});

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
