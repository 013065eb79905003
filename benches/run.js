// Runs the benchmarks in rows/, or those named as arguments, and prints a Markdown table. `-huge` leaves that one out.
// Exits with 1 if a target is missed. A wrong report stops the row that found it.

import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { cpus, loadavg, totalmem } from "node:os";
import { launch } from "../tests/browser/harness/browser.js";

/**
 * @typedef {object} Row
 * @property {string} what
 * @property {string} measured
 * @property {string} target
 * @property {boolean} met
 *
 * @typedef {Awaited<ReturnType<typeof launch>>} Session
 * @typedef {(session: Session) => AsyncIterable<Row>} Benchmark What a file in rows/ exports by default.
 */

const known = readdirSync(new URL("rows", import.meta.url)).map((file) => file.replace(/\.js$/, ""));
const words = process.argv.slice(2);
const picked = words.filter((word) => !word.startsWith("-"));
const names = (picked.length > 0 ? picked : known).filter((name) => !words.includes(`-${name}`));
if (!words.every((word) => known.includes(word.replace(/^-/, "")))) {
  console.error(`The benchmarks are: ${known.join(" ")}`);
  process.exit(2);
}

/** @param {string} program */
const version = (program) => execFileSync(program, [program === "lnav" ? "-V" : "--version"], { encoding: "utf8" });
const tools = ["lnav", "rg", "jq"].map((program) => version(program).split(/\n| \(/)[0]);
const machine = `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 1e9)} GB`;
const load = loadavg()[0].toFixed(1);

/** @type {Row[]} */
const rows = [];
let browser = "";
for (const name of names) {
  // A browser of its own, so that nothing is left over from the benchmark before.
  const session = await launch();
  try {
    browser = (await session.browser.version()).replace("/", " ");
    /** @type {Benchmark} */
    const benchmark = (await import(`./rows/${name}.js`)).default;
    for await (const row of benchmark(session)) {
      console.error(`${name}: ${row.what}: ${row.measured}`);
      rows.push(row);
    }
  } catch (error) {
    console.error(error);
    rows.push({ what: name, measured: "failed", target: "the right report", met: false });
  } finally {
    await session.close();
  }
}

console.log(`\n${machine}, load ${load} at the start; ${[browser, ...tools].join(", ")}.\n`);
console.log("| what | measured | target | met |\n|---|---|---|---|");
for (const { what, measured, target, met } of rows) {
  const cells = [what, measured, target, met ? "yes" : "**no**"];
  console.log(`| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`);
}
process.exitCode = rows.every((row) => row.met) ? 0 : 1;
