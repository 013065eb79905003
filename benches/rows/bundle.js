// The page on an archive of many small files.

import assert from "node:assert/strict";
import { bundle } from "../inputs.js";
import { inTurn, load, time, times } from "../measure.js";
import { responsiveness } from "./responsive.js";

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  const open = (/** @type {number} */ files) =>
    load(session, bundle(files).path, ({ sources, leaders }) => {
      const terms = leaders.filter((/** @type {{ role: string }} */ row) => row.role === "leader");
      assert.deepEqual([sources.length, terms.length], [files, files]);
    });
  const [few, many] = await inTurn(3, [() => open(2000), () => open(20_000)]);
  yield {
    what: "page, a .tar.gz of 20,000 files against one of 2,000",
    measured: `${time(many.ms)} against ${time(few.ms)}: ${times(many.ms / few.ms)} as long`,
    target: "at most 11 times as long",
    met: many.ms / few.ms <= 11,
  };
  yield responsiveness("20,000 files", many.longestTaskMs);
}
