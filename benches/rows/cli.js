// The command on 250 MB logs, beside ripgrep counting the lines that hold a signal word.

import { check } from "../generate.js";
import { standard } from "../inputs.js";
import { KUBEWAKE, SIGNAL_WORDS, command, inTurn, megabytes, time, times } from "../measure.js";

/** @type {import("../run.js").Benchmark} */
export default async function* () {
  for (const kind of /** @type {const} */ (["klog", "json"])) {
    const { path, planted } = standard(kind);
    const [cli, rg] = await inTurn(9, [
      () => command(KUBEWAKE, "--json", path),
      () => command("rg", "-c", "-i", SIGNAL_WORDS, path),
    ]);
    check(JSON.parse(cli.output), planted);
    yield {
      what: `command, ${kind === "json" ? "zap JSON" : "klog text"}, against \`rg -c -i '${SIGNAL_WORDS}'\``,
      measured: `${time(cli.ms)} against ${time(rg.ms)}: ${times(cli.ms / rg.ms)} as long, in ${megabytes(cli.memory)}`,
      target: "at most 1.5 times as long, in under 100 MB",
      met: cli.ms / rg.ms <= 1.5 && cli.memory < 100e6,
    };
  }
}
