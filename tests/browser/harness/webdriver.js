// As much of Puppeteer's `Page` as `Tab` needs, over plain WebDriver, which is all that WebKit speaks.

import { until } from "./tab.js";

/** @typedef {(method: string, path: string, body?: object) => Promise<any>} Send */

/** The key under which WebDriver gives an element's ID. */
const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

/** @type {Record<string, string>} */
const KEY_CODES = { Enter: "\uE007", Control: "\uE009", Escape: "\uE00C" };

/**
 * @param {string} base The address of a driver, or of one of its sessions.
 * @returns {Send}
 */
export function sender(base) {
  return async (method, path, body) => {
    const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error} ${value.message}`);
    return value;
  };
}

export class WebDriverPage {
  /** @param {Send} send */
  constructor(send) {
    this.send = send;
    this.keyboard = {
      /** @param {string[]} keys Are held down together. */
      press: (...keys) => {
        const codes = keys.map((key) => KEY_CODES[key] ?? key);
        const down = codes.map((value) => ({ type: "keyDown", value }));
        const up = codes.toReversed().map((value) => ({ type: "keyUp", value }));
        return send("POST", "/actions", { actions: [{ type: "key", id: "keyboard", actions: [...down, ...up] }] });
      },
    };
  }

  /** `until` has its own limit. */
  setDefaultTimeout() {}

  /** WebDriver tells of no events. */
  on() {}

  /** @param {string} url */
  goto(url) {
    return this.send("POST", "/url", { url });
  }

  /**
   * @param {Function} action
   * @param {unknown[]} args
   */
  evaluate(action, ...args) {
    return this.send("POST", "/execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  /**
   * @param {Function} find Gives an element, once there is one.
   * @param {unknown} _options
   * @param {unknown[]} args
   */
  async waitForFunction(find, _options, ...args) {
    const element = await until(() => this.evaluate(find, ...args));
    const path = `/element/${element[ELEMENT]}`;
    return {
      /** @type {(action: Function, ...args: unknown[]) => Promise<unknown>} */
      evaluate: (action, ...args) => this.evaluate(action, element, ...args),
      click: () => this.send("POST", `${path}/click`, {}),
      /** @param {string[]} files */
      uploadFile: (...files) => this.send("POST", `${path}/value`, { text: files.join("\n") }),
    };
  }

  /** @param {string} selector */
  waitForSelector(selector) {
    return this.waitForFunction((/** @type {string} */ selector) => document.querySelector(selector), {}, selector);
  }

  /** @param {string} selector */
  $(selector) {
    return this.waitForSelector(selector);
  }

  /** @param {string} selector */
  async click(selector) {
    await (await this.waitForSelector(selector)).click();
  }

  /**
   * @param {string} selector
   * @param {Function} action
   */
  $$eval(selector, action) {
    const script = `return (${action})([...document.querySelectorAll(arguments[0])])`;
    return this.send("POST", "/execute/sync", { script, args: [selector] });
  }
}
