// The command on inputs that would show anything quadratic, and on bombs.

import assert from "node:assert/strict";
import { appendFileSync, rmSync } from "node:fs";
import { fileOf } from "../../tests/browser/harness/inputs.js";
import { KUBEWAKE, command, inTurn, megabytes, time, times } from "../measure.js";
import { BOMBS, PODS, SHAPES } from "../shapes.js";

/** Ten times the input. A sort, and tables that outgrow the cache, add a little; a square would give 100. */
const MOST_GROWTH = 20;
const BOMB_CAP = { ms: 5000, memory: 200e6 };

/** @type {(shape: import("../shapes.js").Shape, count: number) => string} */
function written({ opening = "", part }, count) {
  const path = fileOf("input.txt", opening);
  for (let start = 0; start < count; start += 1000) {
    appendFileSync(path, Array.from({ length: 1000 }, (_, nth) => part(start + nth)).join(""));
  }
  return path;
}

/** @type {import("../run.js").Benchmark} */
export default async function* () {
  for (const shape of SHAPES) {
    const paths = [shape.count / 10, shape.count].map((count) => written(shape, count));
    const [small] = await inTurn(3, [() => command(KUBEWAKE, paths[0])]);
    const large = command(KUBEWAKE, paths[1]);
    // The full size can give more JSON than fits in a string.
    assert.ok(shape.isRight(JSON.parse(command(KUBEWAKE, "--json", paths[0]).output), shape.count / 10), shape.name);
    paths.forEach((path) => rmSync(path));
    const [longer, larger] = [large.ms / small.ms, large.memory / small.memory];
    yield {
      what: `command, ${shape.name}, against a tenth of it`,
      measured: `${time(large.ms)} in ${megabytes(large.memory)}: ${times(longer)} as long, in ${times(larger)} the memory`,
      target: `each at most ${MOST_GROWTH} times`,
      met: Math.max(longer, larger) <= MOST_GROWTH,
    };
  }

  const runs = Object.entries(BOMBS).map(([name, bomb]) =>
    command(KUBEWAKE, fileOf("pods.txt", PODS), fileOf(name, bomb())),
  );
  const [ms, memory] = [Math.max(...runs.map((run) => run.ms)), Math.max(...runs.map((run) => run.memory))];
  runs.forEach(({ output }) => assert.match(output, /crash-loop/));
  yield {
    what: "command, deep JSON and YAML, a YAML alias bomb, a gzip bomb of 1 TB and 500 layers of gzip",
    measured: `the slowest takes ${time(ms)}, and the largest ${megabytes(memory)}`,
    target: `under ${time(BOMB_CAP.ms)} and ${megabytes(BOMB_CAP.memory)}`,
    met: ms < BOMB_CAP.ms && memory < BOMB_CAP.memory,
  };
}
