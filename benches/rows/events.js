// The page on a 250 MB event list, in which every item matters, beside jq.

import { check } from "../generate.js";
import { standard } from "../inputs.js";
import { command, inTurn, load, megabytes, time, times } from "../measure.js";
import { responsiveness } from "./responsive.js";

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  const { path, size, planted } = standard("events");
  const [page, jq] = await inTurn(3, [
    () => load(session, path, (report) => check(report, planted)),
    () => command("jq", ".items | length", path),
  ]);
  yield {
    what: "page, event list, against `jq '.items | length'`",
    measured: `${time(page.ms)} against ${time(jq.ms)}: ${times(jq.ms / page.ms)} as fast`,
    target: "4 times as fast",
    met: jq.ms / page.ms >= 4,
  };
  yield {
    what: "page, event list, memory",
    measured: `${megabytes(page.memory)}; jq takes ${megabytes(jq.memory)}`,
    target: `under the file's ${megabytes(size)}`,
    met: page.memory < size,
  };
  yield responsiveness("the event list", page.longestTaskMs);
}
