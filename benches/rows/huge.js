// The page on gigabytes.

import { check } from "../generate.js";
import { repeated, standard } from "../inputs.js";
import { inTurn, load, megabytes, time, times } from "../measure.js";
import { cancelling, responsiveness } from "./responsive.js";

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  const open = (/** @type {import("../inputs.js").Input} */ { path, planted }) =>
    load(session, path, (report) => check(report, planted));

  const [small, large] = await inTurn(3, [() => open(standard("klog")), () => open(repeated(10))]);
  yield {
    what: "page, 2.5 GB against 250 MB",
    measured: `${time(large.ms)} against ${time(small.ms)}: ${times(large.ms / small.ms)} as long`,
    target: "at most 11 times as long",
    met: large.ms / small.ms <= 11,
  };

  for (const gzip of [false, true]) {
    const name = gzip ? "5 GB gzipped" : "5 GB";
    const page = await open(repeated(20, { gzip }));
    yield {
      what: `page, ${name}`,
      measured: `the right report in ${time(page.ms)} and ${megabytes(page.memory)}`,
      target: "the right report, in under 400 MB",
      met: page.memory < 400e6,
    };
    yield responsiveness(name, page.longestTaskMs);
  }
  yield await cancelling(session, "5 GB gzipped", repeated(20, { gzip: true }).path);
}
