// Trunk's post_build hook: folds the script and the wasm into index.html, and seals it with a Content-Security-Policy.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { licenceNotices, ownVersion } from "./licences.js";

const STATIC = "src/web/static";
const dist = process.env.TRUNK_STAGING_DIR;
if (!dist) throw new Error("Trunk runs this script; use `make build`.");
const isRelease = process.env.TRUNK_PROFILE === "release";

/** The dictionary holds the whole wasm, whose instructions are not aligned (`pb=0`). */
const SMALLEST_XZ = "--lzma2=preset=9e,dict=16MiB,pb=0";
const XZ_DECODER = "node_modules/xz-decompress/dist/package/xz-decompress.min.js";

/**
 * Reads a file that Trunk made, and removes it.
 * @param {string} path
 */
function take(path) {
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
}

/** @param {string} text */
function hashSource(text) {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

/**
 * @param {string} attributes
 * @param {string} text
 */
function script(attributes, text) {
  if (/<\/script|<!--/i.test(text)) throw new Error(`The script ${attributes} cannot be inlined as it is.`);
  return `<script ${attributes}>${text}</script>`;
}

/**
 * @param {string} html
 * @param {string} marker The text of the comment to replace.
 * @param {string} content
 */
function fill(html, marker, content) {
  const comment = `<!-- ${marker} -->`;
  if (!html.includes(comment)) throw new Error(`index.html lacks ${comment}.`);
  return html.replace(comment, () => content);
}

/**
 * No source allows a connection. `'self'` is there for a hosted copy's service worker, manifest and icons.
 * @param {string[]} scripts
 * @param {string[]} styles
 */
function policy(scripts, styles) {
  const directives = [
    "default-src 'none'",
    "connect-src 'none'",
    `script-src ${scripts.map(hashSource).join(" ")} 'wasm-unsafe-eval'`,
    `style-src ${styles.map(hashSource).join(" ")}`,
    "style-src-attr 'unsafe-inline'",
    "worker-src blob: 'self'",
    "img-src data: 'self'",
    "manifest-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}" />`;
}

/**
 * An element that is never run, and that `unpack` in boot.js reads.
 * @param {string} id
 * @param {Buffer | string} content
 */
function packed(id, content) {
  const flags = [isRelease ? SMALLEST_XZ : "-0", "--check=crc32", "--threads=1", "--stdout"];
  const xz = execFileSync("xz", flags, { input: content, maxBuffer: Infinity });
  return script(`id="${id}" type="application/octet-stream"`, xz.toString("base64"));
}

// The copies of a generic function pack better side by side.
const wasm = join(dist, "page_bg.wasm");
execFileSync("wasm-opt", ["-O1", "--reorder-functions-by-name", wasm, "-o", wasm]);

const glue = take(join(dist, "page.js")).toString();
const decoder = readFileSync(XZ_DECODER, "utf8");
const boot = ["clipboard.js", "folders.js", "boot.js"]
  .map((name) => readFileSync(join(STATIC, name), "utf8"))
  .join("\n");
const scripts = [
  packed("wasm", take(wasm)),
  packed("licences", licenceNotices(decoder)),
  script('id="xz"', decoder),
  script('id="glue"', glue),
  script('id="boot"', boot),
];
const icon = readFileSync(join(STATIC, "icon.svg"), "base64");

const STYLE = /<style[^>]*>(.*?)<\/style>/gs;
let html = take(join(dist, "index.html")).toString();
const styles = [...html.matchAll(STYLE)].map((match) => match[1]);
html = fill(html, "policy", policy([decoder, glue, boot], styles));
html = fill(html, "version", `<meta name="generator" content="kubewake ${ownVersion()}" />`);
html = fill(html, "icon", `<link rel="icon" href="data:image/svg+xml;base64,${icon}" />`);
html = fill(html, "scripts", scripts.join("\n"));

writeFileSync(join(dist, "index.html"), html);

// A browser looks for a new version by comparing the worker's bytes, so they have to change with the page.
const worker = readFileSync(join(STATIC, "kubewake-offline.js"), "utf8");
const build = createHash("sha256").update(html).digest("hex").slice(0, 16);
writeFileSync(join(dist, "kubewake-offline.js"), worker.replace("{build}", build));
