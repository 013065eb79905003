// Gathers the licence notices of what is compiled into the page. As a command, it prints those of the kubewake
// command for a target: `node scripts/licences.js TARGET`.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{name: string, version: string, license: string, authors: string[], manifest_path: string}} Crate */

const COPYRIGHT_LINES = /^Copyright .*/gm;

/** @param {string[]} words */
const cargo = (...words) => execFileSync("cargo", words, { encoding: "utf8", maxBuffer: 1 << 26 });

/** @param {string} author */
const withoutAddress = (author) => author.replace(/ *<.*>/, "");

/** @returns {string} */
export function ownVersion() {
  return JSON.parse(cargo("metadata", "--format-version=1", "--no-deps")).packages[0].version;
}

/**
 * @param {string} feature
 * @param {string} target
 * @returns {Crate[]}
 */
function linkedCrates(feature, target) {
  const flags = ["--locked", "--no-default-features", "--features", feature];
  const tree = cargo("tree", ...flags, "--target", target, "--edges=normal,no-proc-macro", "--prefix=none");
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const { packages } = JSON.parse(cargo("metadata", "--format-version=1", ...flags, "--filter-platform", target));
  return packages.filter((/** @type {Crate} */ crate) => linked.has(`${crate.name} v${crate.version}`));
}

/**
 * Where a crate offers a choice, the MIT licence is taken, as the shortest.
 * @param {Crate} crate
 */
function noticeOf(crate) {
  const folder = dirname(crate.manifest_path);
  const files = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => entry.name);
  const mit = crate.license.includes("AND") ? [] : files.filter((name) => /mit|notice/i.test(name));
  const texts = (mit.length > 0 ? mit : files).map((name) => readFileSync(join(folder, name), "utf8").trim());
  const authors = crate.authors.map(withoutAddress).join(", ") || "its authors";
  return (
    texts.join("\n\n").replaceAll("\r", "") || `By ${authors}, under ${crate.license}. It ships no notice of its own.`
  );
}

/**
 * The package ships no licence file. The comment that opens its script credits what it is made from.
 * @param {string} script
 */
function decoderNotice(script) {
  const { name, version, license, author } = JSON.parse(
    readFileSync("node_modules/xz-decompress/package.json", "utf8"),
  );
  const credits = /^\/\*!\n(.*?)\n \*\//s.exec(script)?.[1].replace(/^ \* /gm, "");
  if (!credits) throw new Error(`The script of ${name} no longer opens with its credits.`);
  const holder = withoutAddress(author);
  return `${name} ${version} (${license})\n\nCopyright ${holder}, under the MIT terms above.\n${credits}`;
}

/**
 * @param {Crate[]} crates
 * @param {string[]} others The notices of what is no crate.
 */
function joinNotices(crates, ...others) {
  // Crates whose terms differ only in their copyright lines share one copy of them.
  /** @type {Map<string, {terms: string, users: string[]}>} */
  const groups = new Map();
  const isOwn = (/** @type {Crate} */ crate) => Number(crate.name === "kubewake");
  for (const crate of crates.toSorted((a, b) => isOwn(b) - isOwn(a))) {
    const notice = noticeOf(crate);
    const holders = notice.match(COPYRIGHT_LINES) ?? [];
    const terms = notice
      .replace(COPYRIGHT_LINES, "")
      .replace(/\n{3,}/g, "\n\n")
      .trim();
    const key = terms.replace(/\s+/g, " ");
    const group = groups.get(key) ?? { terms, users: [] };
    group.users.push([`${crate.name} ${crate.version} (${crate.license})`, ...holders].join("\n    "));
    groups.set(key, group);
  }
  const sections = [...groups.values()].map(({ terms, users }) => `${users.join("\n")}\n\n${terms}`);
  sections.push(
    ...others,
    "The Rust standard library (MIT OR Apache-2.0)\n\nCopyright The Rust Project Contributors, under the MIT terms above.",
  );
  return sections.join(`\n\n${"=".repeat(72)}\n`);
}

/** @param {string} decoder The script of xz-decompress. */
export function licenceNotices(decoder) {
  return joinNotices(linkedCrates("web", "wasm32-unknown-unknown"), decoderNotice(decoder));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(joinNotices(linkedCrates("cli", process.argv[2])));
