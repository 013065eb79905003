// Starts a headless browser, and opens the built page in it.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, afterEach, before } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findBrowser } from "./find.js";
import { Tab } from "./tab.js";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const DIST = resolve(ROOT, process.env.KUBEWAKE_DIST ?? "dist");
export const CLI = resolve(ROOT, process.env.KUBEWAKE_CLI ?? "target/debug/kubewake");
export const FROM_DISK = pathToFileURL(join(DIST, "index.html")).href;

/** @type {string | undefined} */
let scratchRoot;

/** Makes an empty folder that is removed when the process ends. */
export function scratch() {
  if (!scratchRoot) {
    const root = (scratchRoot = mkdtempSync(join(tmpdir(), "kubewake-")));
    process.on("exit", () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(scratchRoot, "scratch-"));
}

/**
 * @typedef {object} OpenOptions
 * @property {string} [url] By default, dist/index.html from disk.
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [scale] Device pixels to a CSS pixel.
 * @property {boolean} [dark] Chromium only.
 * @property {(page: import("puppeteer-core").Page) => Promise<unknown>} [prepare] Runs before the page loads.
 */

/** @param {"chromium" | "firefox"} [name] */
export async function launch(name = "chromium") {
  const executablePath = findBrowser(name);
  if (!executablePath) throw new Error(`${name} is not installed; \`make test-tools\` installs it.`);
  const downloads = scratch();
  const browser = await puppeteer.launch(
    name === "firefox"
      ? {
          browser: "firefox",
          executablePath,
          extraPrefsFirefox: { "browser.download.dir": downloads, "browser.download.folderList": 2 },
        }
      : {
          executablePath,
          downloadBehavior: { policy: "allow", downloadPath: downloads },
          args: [
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-gpu",
            "--disable-quic",
            "--disable-sync",
            // Chromium refuses to start as root with its sandbox on.
            ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
          ],
        },
  );

  /** @param {OpenOptions} [options] */
  async function open({ url = FROM_DISK, width = 1440, height = 900, scale = 1, dark, prepare } = {}) {
    const tab = new Tab(await browser.newPage(), downloads);
    await tab.page.setViewport({ width, height, deviceScaleFactor: scale });
    if (dark) await tab.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    await prepare?.(tab.page);
    await tab.page.goto(url);
    await tab.page.waitForSelector("html[data-state]");
    return tab;
  }

  return { browser, open, close: () => browser.close() };
}

/**
 * Gives the tests of a file or `describe` block one browser. After each test its tabs are closed, and the test fails
 * if one of them threw or logged an error.
 * @param {"chromium" | "firefox"} [name]
 * @returns {(options?: OpenOptions) => Promise<Tab>}
 */
export function useBrowser(name = "chromium") {
  /** @type {ReturnType<typeof launch> | undefined} */
  let session;
  /** @type {Tab[]} */
  const tabs = [];
  const started = () => (session ??= launch(name));
  before(started);
  after(async () => (await started()).close());
  afterEach(async () => {
    const done = tabs.splice(0);
    for (const tab of done) if (!tab.page.isClosed()) await tab.page.close();
    assert.deepEqual(
      done.flatMap((tab) => tab.errors),
      [],
    );
  });
  return async (options) => {
    const tab = await (await started()).open(options);
    tabs.push(tab);
    return tab;
  };
}
