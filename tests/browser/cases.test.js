// Every case gives the same report in the page as on the command line. KUBEWAKE_CASES names another folder of cases.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { after, afterEach, test } from "node:test";
import { CLI, launch, ROOT } from "./harness/browser.js";

const CASES = resolve(ROOT, process.env.KUBEWAKE_CASES ?? "tests/cases");
const expectations = readdirSync(CASES, { recursive: true }).filter((path) => path.endsWith("expect.json"));
assert.ok(expectations.length > 0, `${CASES} has no cases`);

// One tab takes all the cases, since starting the page takes longer than most of them.
const session = await launch();
const tab = await session.open();
after(session.close);
afterEach(async () => {
  await tab.click("New");
  await tab.page.waitForSelector('html[data-state="empty"], dialog[open]');
  if (await tab.page.$("dialog[open]")) await tab.click("Close without saving");
  await tab.state("empty");
});

for (const name of expectations.map(dirname).sort()) {
  test(name, async () => {
    const folder = join(CASES, name, "input");
    const entries = readdirSync(folder, { withFileTypes: true });
    const paths = entries.map((entry) => join(folder, entry.name));
    if (entries.length === 1 && entries[0].name === "paste.txt") await tab.paste(readFileSync(paths[0], "utf8"));
    else if (entries.some((entry) => entry.isDirectory())) await tab.drop(...paths);
    else await tab.choose(...paths);
    assert.equal(await tab.settled(), "ready");
    const printed = execFileSync(CLI, ["--json", ...paths], { encoding: "utf8", maxBuffer: 1 << 30 });
    assert.deepEqual(await tab.report(), JSON.parse(printed));
    assert.deepEqual(tab.errors.splice(0), []);
  });
}
