// The benchmarks' inputs. Each is written once, under target/bench, and kept until its generator changes.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { ROOT, scratch } from "../tests/browser/harness/browser.js";
import { generate, podLogs } from "./generate.js";
import { LOG_SHAPES, generateShape } from "./log-shapes.js";
import { generateMustGather } from "./must-gather.js";

/**
 * @typedef {import("./generate.js").Planted} Planted
 * @typedef {{ path: string, size: number, planted: Planted }} Input
 */

const GENERATORS = ["generate.js", "inputs.js", "log-shapes.js", "must-gather.js"];
const RECIPE = createHash("sha256")
  .update(GENERATORS.map((file) => readFileSync(new URL(file, import.meta.url), "utf8")).join(""))
  .digest("hex");

/** @type {<T>(name: string, write: (path: string) => T) => { path: string, size: number, planted: T }} */
function cached(name, write) {
  const path = join(ROOT, "target/bench", name);
  const notePath = `${path}.planted`;
  let note = existsSync(path) && existsSync(notePath) ? JSON.parse(readFileSync(notePath, "utf8")) : {};
  if (note.recipe !== RECIPE) {
    console.error(`writing ${path}`);
    mkdirSync(dirname(path), { recursive: true });
    for (const stale of [path, notePath]) rmSync(stale, { force: true, recursive: true });
    note = { recipe: RECIPE, planted: write(path) };
    writeFileSync(notePath, JSON.stringify(note));
  }
  return { path, size: statSync(path).size, planted: note.planted };
}

/**
 * 250 MB of one kind.
 * @param {import("./generate.js").Kind} kind
 */
export function standard(kind) {
  return cached(kind === "events" ? "events.json" : `${kind}.log`, (path) => generate(kind, 250e6, path));
}

/**
 * The standard klog input on each of `days` days, which is far quicker to write than as much fresh text.
 * @param {number} days At most 20.
 */
export function repeated(days, { gzip = false } = {}) {
  return cached(`klog-${days}-days.log${gzip ? ".gz" : ""}`, (path) => {
    const day = standard("klog");
    const text = readFileSync(day.path);
    const first = Number(text.toString("latin1", 3, 5));
    for (let nth = 0; nth < days; nth++) {
      const digits = Buffer.from(`${first + nth}`);
      for (let line = 0; line < text.length; line = text.indexOf(10, line) + 1) text.set(digits, line + 3);
      appendFileSync(path, gzip ? gzipSync(text, { level: 1 }) : text);
    }
    return { terms: "terms" in day.planted ? day.planted.terms * days : 0 };
  });
}

/**
 * A .tar.gz of small logs, each with one term that is still open.
 * @param {number} files
 */
export function bundle(files) {
  return cached(`bundle-${files}.tar.gz`, (path) => {
    const folder = scratch();
    for (const log of podLogs(files)) {
      mkdirSync(dirname(join(folder, log.path)), { recursive: true });
      writeFileSync(join(folder, log.path), log.text);
    }
    execFileSync("tar", ["-czf", path, "-C", folder, "."]);
    return { terms: files };
  });
}

/**
 * 100 MB of one shape of log.
 * @param {string} shape A key of `LOG_SHAPES`.
 */
export function shaped(shape) {
  return cached(`${shape}.log`, (path) => generateShape(LOG_SHAPES[shape], 100e6, path));
}

/** @type {(folder: string, archive: string) => void} */
export function pack(folder, archive) {
  execFileSync("tar", ["-czf", archive, "-C", dirname(folder), basename(folder)]);
}

/** The generated must-gather, as a folder and as a .tar.gz. */
export function mustGather() {
  const { path: folder, planted } = cached("must-gather", generateMustGather);
  const { path: archive } = cached("must-gather.tar.gz", (path) => pack(folder, path));
  return { folder, archive, planted };
}
