// The command and the page on a whole cluster's bundle: the generated one, and the one that FOLDER names.

import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { scratch } from "../../tests/browser/harness/browser.js";
import { mustGather, pack } from "../inputs.js";
import { KUBEWAKE, SIGNAL_WORDS, command, inTurn, load, time, times } from "../measure.js";
import { checkMustGather } from "../must-gather.js";
import { responsiveness } from "./responsive.js";

/** @type {(what: string, own: { ms: number }, peer: { ms: number }, most: number) => import("../run.js").Row} */
const against = (what, own, peer, most) => ({
  what,
  measured: `${time(own.ms)} against ${time(peer.ms)}: ${times(own.ms / peer.ms)} as long`,
  target: `at most ${most} times as long`,
  met: own.ms / peer.ms <= most,
});

/**
 * @param {import("../run.js").Session} session
 * @param {{ name: string, folder: string, archive: string, check: (report: any) => void }} bundle
 */
async function* measure(session, { name, folder, archive, check }) {
  const [fromFolder, rg, fromArchive, gzip, page] = await inTurn(3, [
    () => command(KUBEWAKE, "--json", folder),
    // The bundle may lie in a folder that Git ignores.
    () => command("rg", "--no-ignore", "-c", "-i", SIGNAL_WORDS, folder),
    () => command(KUBEWAKE, "--json", archive),
    () => command("gzip", "-t", archive),
    () => load(session, archive, check),
  ]);
  for (const { output } of [fromFolder, fromArchive]) check(JSON.parse(output));
  yield against(`command, ${name} as a folder, against \`rg -c -i '${SIGNAL_WORDS}'\``, fromFolder, rg, 10);
  yield against("command, the same as .tar.gz, against `gzip -t`", fromArchive, gzip, 3);
  yield against("page, the same .tar.gz, against `gzip -t`", page, gzip, 6);
  yield responsiveness(name, page.longestTaskMs);
}

/** Nothing was planted in it, so every report must hold as much as the command's first. */
function ownBundle(/** @type {string} */ folder) {
  const archive = join(scratch(), "bundle.tar.gz");
  pack(folder, archive);
  const sizes = (/** @type {any} */ { sources, pods, findings }) => [sources.length, pods.length, findings.length];
  const expected = sizes(JSON.parse(command(KUBEWAKE, "--json", archive).output));
  const check = (/** @type {any} */ report) => assert.deepEqual(sizes(report), expected);
  return { name: "the bundle in FOLDER", folder, archive, check };
}

/** @type {import("../run.js").Benchmark} */
export default async function* (session) {
  if (process.env.FOLDER) yield* measure(session, ownBundle(resolve(process.env.FOLDER)));
  const { folder, archive, planted } = mustGather();
  const check = (/** @type {any} */ report) => checkMustGather(report, planted);
  yield* measure(session, { name: "a generated must-gather", folder, archive, check });
}
