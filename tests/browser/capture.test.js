// The start screen offers the capture script.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { CLI, useBrowser } from "./harness/browser.js";

const open = useBrowser();

test("the page saves the script that the command prints, under the name that it says to run", async () => {
  const tab = await open();
  const { name, text } = await tab.download(() => tab.click("Download the capture script"));
  assert.match(text, /^#!\/bin\/sh\n/);
  assert.equal(text, execFileSync(CLI, ["--capture-script"], { encoding: "utf8" }));
  assert.ok((await tab.texts(".command code")).includes(`sh ${name} -n NAMESPACE`));
});
