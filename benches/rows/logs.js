// The page on 250 MB logs, beside lnav and beside a browser that only reads the file.

import { check } from "../generate.js";
import { standard } from "../inputs.js";
import { command, inTurn, load, readOnly, time, times } from "../measure.js";

/** @type {{ kind: import("../generate.js").Kind, name: string, fasterThanLnav?: number }[]} */
const LOGS = [
  { kind: "klog", name: "klog text", fasterThanLnav: 2 },
  { kind: "json", name: "zap JSON", fasterThanLnav: 6 },
  { kind: "prefixed", name: "prefixed klog" },
];

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  for (const { kind, name, fasterThanLnav } of LOGS) {
    const { path, planted } = standard(kind);
    const [reading, page, lnav] = await inTurn(3, [
      () => readOnly(session, path),
      () => load(session, path, (report) => check(report, planted)),
      () => (fasterThanLnav ? command("lnav", "-n", "-q", path) : { ms: NaN }),
    ]);
    if (fasterThanLnav) {
      yield {
        what: `page, ${name}, against \`lnav -n -q\``,
        measured: `${time(page.ms)} against ${time(lnav.ms)}: ${times(lnav.ms / page.ms)} as fast`,
        target: `${fasterThanLnav} times as fast`,
        met: lnav.ms / page.ms >= fasterThanLnav,
      };
    }
    yield {
      what: `page, ${name}, against only reading it`,
      measured: `${time(page.ms)} against ${time(reading.ms)}: ${times(page.ms / reading.ms)} as long`,
      target: "at most 2.5 times as long",
      met: page.ms / reading.ms <= 2.5,
    };
  }
}
