// The command on each shape of log, against its CPU time for as many bytes of klog.

import { shaped, standard } from "../inputs.js";
import { LOG_SHAPES, checkShape } from "../log-shapes.js";
import { KUBEWAKE, command, inTurn, times } from "../measure.js";

const MOST_TIMES_KLOG = 6;

/** @param {{ path: string, size: number }} input Gives a run that is timed by its CPU time for each megabyte. */
function costOf({ path, size }) {
  const { cpuMs, output } = command(KUBEWAKE, "--json", path);
  return { ms: cpuMs / (size / 1e6), output };
}

const speed = (/** @type {{ ms: number }} */ { ms }) => `${Math.round(1000 / ms)} MB`;

/** @type {import("../run.js").Benchmark} */
export default async function* () {
  for (const [key, shape] of Object.entries(LOG_SHAPES)) {
    const input = shaped(key);
    const [own, klog] = await inTurn(3, [() => costOf(input), () => costOf(standard("klog"))]);
    checkShape(shape, JSON.parse(own.output), input.planted);
    yield {
      what: `command, ${shape.name}, against klog`,
      measured: `${speed(own)} for each CPU second against ${speed(klog)}: ${times(own.ms / klog.ms)} the CPU time`,
      target: `at most ${MOST_TIMES_KLOG} times`,
      met: own.ms / klog.ms <= MOST_TIMES_KLOG,
    };
  }
}
