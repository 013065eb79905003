// What a user can do with one open copy of the page.

import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/**
 * Polls until `probe` gives something truthy, and returns that.
 * @template T
 * @param {() => T | Promise<T>} probe
 */
export async function until(probe) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(25)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${probe}`);
}

export class Tab {
  /**
   * @param {import("puppeteer-core").Page} page
   * @param {string} downloads The folder that the browser saves into.
   */
  constructor(page, downloads) {
    this.page = page;
    this.downloads = downloads;
    /** @type {string[]} Uncaught exceptions and console errors, breaches of the page's policy among them. */
    this.errors = [];
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    page.on("dialog", (dialog) => dialog.type() === "beforeunload" && dialog.accept());
  }

  /** @param {string[]} states Waits until `data-state` is one of these, and returns it. */
  async state(...states) {
    const root = await this.page.waitForSelector(states.map((state) => `html[data-state="${state}"]`).join());
    return root?.evaluate((element) => element.getAttribute("data-state"));
  }

  /** Waits until the analysis is over, and tells whether it ended `ready` or in an `error`. */
  settled() {
    return this.state("ready", "error");
  }

  /** @param {string} text Goes into the box labelled `Paste logs`. */
  async paste(text) {
    await this.fill("Paste logs", text);
    return this.settled();
  }

  /** @param {string[]} paths */
  async choose(...paths) {
    await (await this.page.$("input#files"))?.uploadFile(...paths);
    return this.settled();
  }

  /** @param {string[]} files Paths of files or folders, which are dragged onto the page. Chromium only. */
  async drop(...files) {
    const client = await this.page.createCDPSession();
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await client.send("Input.dispatchDragEvent", {
        type,
        x: 20,
        y: 300,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
    return this.settled();
  }

  /** @param {string} text Goes onto the clipboard, and Ctrl+V is pressed wherever the focus is. Chromium only. */
  async pressPaste(text) {
    await this.page.evaluate((text) => {
      const copy = (/** @type {ClipboardEvent} */ event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
      };
      addEventListener("copy", copy, { once: true });
    }, text);
    for (const command of ["Copy", "Paste"]) await this.page.keyboard.press("F9", { commands: [command] });
    return this.settled();
  }

  /** @param {import("puppeteer-core").KeyInput[]} keys */
  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /**
   * Finds a visible control by its `aria-label`, its label or its text. An open dialog hides the rest.
   * @param {string} name
   */
  async control(name) {
    const found = await this.page.waitForFunction(
      (name) => {
        const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
        const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
          scope.querySelectorAll("button, input, select, textarea, summary, [tabindex]")
        );
        return [...controls].find((control) => {
          const label = control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).textContent;
          return label?.trim() === name && control.checkVisibility() && !control.disabled;
        });
      },
      { polling: 25 },
      name,
    );
    return /** @type {import("puppeteer-core").ElementHandle<HTMLInputElement>} */ (found);
  }

  /** @param {string} name */
  async click(name) {
    await (await this.control(name)).click();
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  async fill(name, value) {
    const field = await this.control(name);
    await field.evaluate((element, value) => {
      element.focus();
      element.value = value;
      for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
    }, value);
  }

  /** @param {string} selector Gives the text of every match, as it is now. */
  texts(selector) {
    return this.page.$$eval(selector, (elements) => elements.map((element) => element.textContent ?? ""));
  }

  /**
   * Waits for a match of `selector` whose text matches `pattern`, and returns that text.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async shows(selector, pattern) {
    try {
      return await until(async () => (await this.texts(selector)).find((text) => pattern.test(text)));
    } catch {
      throw new Error(`No ${selector} shows ${pattern}: ${JSON.stringify(await this.texts(selector))}`);
    }
  }

  /** @param {() => Promise<unknown>} start Makes the page save a file, which is returned and removed. */
  async download(start) {
    await start();
    // Firefox writes under a name of eight random characters, and renames the file once or twice.
    const unfinished = /^\.|\.(crdownload|part)$|^(?![a-z]{8})[\w-]{8}\.\w+$/;
    const sizeOf = (/** @type {string} */ name) =>
      statSync(join(this.downloads, name), { throwIfNoEntry: false })?.size;
    const name = await until(async () => {
      const names = readdirSync(this.downloads);
      const written = names.some((name) => unfinished.test(name)) ? undefined : names.find(sizeOf);
      const size = written && sizeOf(written);
      await sleep(100);
      return size && size === sizeOf(written) ? written : undefined;
    });
    const path = join(this.downloads, name);
    const bytes = readFileSync(path);
    rmSync(path);
    return { name, bytes, text: bytes.toString() };
  }

  /** @param {string} item The name of an item of the Export menu. */
  async export(item) {
    await this.click("Export");
    return this.download(() => this.click(item));
  }

  async report() {
    return JSON.parse((await this.export("Export JSON")).text);
  }
}
