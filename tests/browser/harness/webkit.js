// Opens the built page in WebKitGTK, which has Safari's engine. It has no headless mode, so it draws on Xvfb.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { after, afterEach, before } from "node:test";
import { serve } from "../../../scripts/serve.js";
import { scratch } from "./browser.js";
import { findBrowser } from "./find.js";
import { Tab, until } from "./tab.js";
import { sender, WebDriverPage } from "./webdriver.js";

/** Why the tests in WebKit are skipped, if they are. */
export const NO_WEBKIT = process.platform !== "linux" && "WebKitGTK's driver runs only on Linux";

/** @typedef {{errors: string[], saved: {name: string, blob: Blob | undefined}[]}} Watched */

/** Runs in the page. WebKitGTK's browser asks where to save each file, so saved files are held back. */
function watch() {
  /** @type {Watched} */
  const watched = { errors: [], saved: [] };
  Object.assign(window, { watched });
  addEventListener("error", (event) => watched.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => watched.errors.push(String(event.reason)));
  document.addEventListener("securitypolicyviolation", (event) => watched.errors.push(event.violatedDirective));

  const blobs = new Map();
  const createObjectURL = URL.createObjectURL;
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = function () {
    watched.saved.push({ name: this.download, blob: blobs.get(this.href) });
  };
}

/** Runs in the page. */
async function takeSaved() {
  const file = /** @type {Watched} */ (Reflect.get(window, "watched")).saved.shift();
  return file && { name: file.name, text: await file.blob?.text() };
}

class WebKitTab extends Tab {
  /** @param {() => Promise<unknown>} start Makes the page save a text file. */
  async download(start) {
    await start();
    const { name, text = "" } = await until(() => this.page.evaluate(takeSaved));
    return { name, bytes: Buffer.from(text), text };
  }
}

/** @param {import("node:child_process").ChildProcess[]} started Gains each process, for the caller to end. */
async function startSession(started) {
  const program = findBrowser("webkit");
  if (!program) throw new Error("WebKitWebDriver is not installed; `make test-tools` installs it.");

  const screen = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1440x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  started.push(screen);
  await once(screen, "spawn");
  const [display] = await once(screen.stdout, "data");

  const home = scratch();
  const free = await serve(home);
  free.stop();
  const { origin, port } = new URL(free.url);
  const env = { PATH: process.env.PATH, HOME: home, DISPLAY: `:${String(display).trim()}`, NO_AT_BRIDGE: "1" };
  started.push(spawn(program, [`--port=${port}`], { env, stdio: "ignore" }));

  const driver = sender(origin);
  await until(() => driver("GET", "/status").catch(() => false));
  const { sessionId } = await driver("POST", "/session", { capabilities: {} });
  return sender(`${origin}/session/${sessionId}`);
}

/**
 * Gives the tests of a file or `describe` block one window, so opening a page closes the last. A test fails if a page
 * threw or breached its policy.
 * @returns {(url: string) => Promise<Tab>}
 */
export function useWebKit() {
  /** @type {import("node:child_process").ChildProcess[]} */
  const started = [];
  /** @type {string[]} */
  const errors = [];
  /** @type {WebDriverPage} */
  let page;

  async function leave() {
    errors.push(...(await page.evaluate(() => Reflect.get(window, "watched")?.errors ?? [])));
    await page.goto("about:blank");
  }

  before(async () => (page = new WebDriverPage(await startSession(started))));
  afterEach(async () => {
    await leave();
    assert.deepEqual(errors.splice(0), []);
  });
  after(async () => {
    try {
      await page?.send("DELETE", "");
    } finally {
      for (const child of started) child.kill();
    }
  });
  return async (url) => {
    await leave();
    await page.goto(url);
    await page.evaluate(watch);
    await page.waitForSelector("html[data-state]");
    return new WebKitTab(/** @type {any} */ (page), "");
  };
}
