// Trunk's post_build hook: folds the script and the wasm into index.html, and seals it with a Content-Security-Policy.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { licenceNotices, ownVersion } from "./licences.js";

const STATIC = "src/web/static";
const dist = process.env.TRUNK_STAGING_DIR;
if (!dist) throw new Error("Trunk runs this script; use `make build`.");

/**
 * Reads a file that Trunk made, and removes it.
 * @param {string} path
 */
function take(path) {
  const bytes = readFileSync(path);
  rmSync(path);
  return bytes;
}

/**
 * The reverse of src/web/static/unpack.js.
 * @param {Buffer} input
 */
function pack(input) {
  const preset = process.env.TRUNK_PROFILE === "release" ? "7e" : "0";
  const options = ["--format=raw", `--lzma1=preset=${preset},lc=4,lp=0,pb=0`, "--stdout"];
  const packed = Buffer.concat([execFileSync("xz", options, { input, maxBuffer: 1 << 30 }), Buffer.alloc(3)]);
  const digits = Buffer.alloc(Math.floor(packed.length / 4) * 5);
  for (let word = 0; word * 5 < digits.length; word++) {
    let value = packed.readUInt32BE(word * 4);
    for (let place = 4; place >= 0; place--, value = Math.floor(value / 85))
      digits[word * 5 + place] = 35 + (value % 85);
  }
  return digits.toString("latin1").replaceAll("<", "~");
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

/** @param {string} text */
const unindented = (text) => text.replace(/^\s+/gm, "");

const COMMENT_LINES = /^(?:\/\*(?:(?!\*\/).)*\*\/|\/\/[^\n]*)\n/gms;

/** @param {string} code */
const compactScript = (code) => unindented(code).replace(COMMENT_LINES, "");

/** @param {string} css */
const compactStyle = (css) =>
  css
    .replace(COMMENT_LINES, "")
    .replace(/^([\w-]+): /gm, "$1:")
    .replace(/([;{}])\n/g, "$1");

const glue = Buffer.from(compactScript(take(join(dist, "page.js")).toString()));
const wasm = take(join(dist, "page_bg.wasm"));
const parts = [glue, Buffer.from(licenceNotices()), wasm];
const ends = parts.map((_, index) => Buffer.concat(parts.slice(0, index + 1)).length);
const code = `id="code" type="application/octet-stream" data-ends="${ends.join(" ")}"`;
const boot = compactScript(
  ["folders.js", "unpack.js", "boot.js"].map((name) => readFileSync(join(STATIC, name), "utf8")).join("\n"),
);
const icon = readFileSync(join(STATIC, "icon.svg"), "base64");

const STYLE = /<style[^>]*>(.*?)<\/style>/gs;
let html = unindented(take(join(dist, "index.html")).toString()).replace(STYLE, compactStyle);
const styles = [...html.matchAll(STYLE)].map((match) => match[1]);
html = fill(html, "policy", policy([glue.toString(), boot], styles));
html = fill(html, "version", `<meta name="generator" content="kubewake ${ownVersion()}" />`);
html = fill(html, "icon", `<link rel="icon" href="data:image/svg+xml;base64,${icon}" />`);
html = fill(html, "scripts", [script(code, pack(Buffer.concat(parts))), script('id="boot"', boot)].join("\n"));
writeFileSync(join(dist, "index.html"), html);

// A browser looks for a new version by comparing the worker's bytes, so they have to change with the page.
const worker = readFileSync(join(STATIC, "kubewake-offline.js"), "utf8");
const build = createHash("sha256").update(html).digest("hex").slice(0, 16);
writeFileSync(join(dist, "kubewake-offline.js"), worker.replace("{build}", build));
