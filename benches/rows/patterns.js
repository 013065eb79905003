// The Patterns tab against the load: on two 250 MB logs, on a generated bundle, and on the one that FOLDER names.

import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { scratch } from "../../tests/browser/harness/browser.js";
import { mustGather, pack, standard } from "../inputs.js";
import { chooseFile, coldPage, time, timed, times } from "../measure.js";

/** @type {(session: import("../run.js").Session, name: string, path: string) => Promise<import("../run.js").Row>} */
async function measure(session, name, path) {
  const tab = await coldPage(session);
  const loaded = await timed(tab, { from: "change", until: "ready" }, () => chooseFile(tab, path));
  const start = performance.now();
  await tab.click("Patterns");
  await tab.page.waitForSelector(".patterns [role=row]");
  const ms = performance.now() - start;
  const [status] = await tab.texts(".patterns .list-status");
  await tab.page.close();
  assert.match(status, /^[1-9][\d,]* patterns$/);
  return {
    what: `page, the patterns of ${name}, against its load`,
    measured: `${status} in ${time(ms)} against ${time(loaded.ms)}: ${times(ms / loaded.ms)} as long`,
    target: "at most 2 times as long",
    met: ms / loaded.ms <= 2,
  };
}

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  if (process.env.FOLDER) {
    const archive = join(scratch(), "bundle.tar.gz");
    pack(resolve(process.env.FOLDER), archive);
    yield await measure(session, "the bundle in FOLDER", archive);
  }
  yield await measure(session, "a generated must-gather", mustGather().archive);
  yield await measure(session, "the klog log", standard("klog").path);
  yield await measure(session, "the json log", standard("json").path);
}
