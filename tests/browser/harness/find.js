// Finds an installed browser. As a command, it tells by its exit code whether there is one.

import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string[]>} */
const PROGRAMS = {
  chromium: [
    "chromium",
    "google-chrome",
    "chromium-browser",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  ],
  firefox: ["firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"],
  webkit: ["WebKitWebDriver"],
};

/** @param {string} browser `chromium`, `firefox` or `webkit`. */
export function findBrowser(browser) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = PROGRAMS[browser].flatMap((program) => folders.map((folder) => resolve(folder, program)));
  return process.env[`KUBEWAKE_${browser.toUpperCase()}`] ?? onPath.find(existsSync);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) process.exit(findBrowser(process.argv[2]) ? 0 : 1);
