// Inputs that several tests use.

import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, scratch } from "./browser.js";

/** @param {string} name Gives the paths of a recorded case's input. */
export function recorded(name) {
  const folder = join(ROOT, "tests/cases/recorded", name, "input");
  return readdirSync(folder).map((file) => join(folder, file));
}

/**
 * Writes a file into a folder of its own, and gives its path.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export function fileOf(name, content) {
  const path = join(scratch(), name);
  writeFileSync(path, content);
  return path;
}

/**
 * What a watch on a node prints when its Ready condition starts as True and turns over at each of `times`.
 * @param {string} name
 * @param {string[]} times
 */
export function nodeWatch(name, times) {
  const snapshots = times.map((time, index) => {
    const [status, reason] = index % 2 ? ["False", "KubeletNotReady"] : ["True", "KubeletReady"];
    const conditions = [{ type: "Ready", status, reason, lastHeartbeatTime: time, lastTransitionTime: time }];
    return `${JSON.stringify({ apiVersion: "v1", kind: "Node", metadata: { name }, status: { conditions } })}\n`;
  });
  return snapshots.join("");
}

/** @param {number} minute */
export const atMinute = (minute) => new Date(Date.UTC(2024, 2, 1, 10, minute)).toISOString().replace(".000", "");

/** The node worker-1 is not ready from 10:02 to 10:03 and from 10:06 to 10:08 on 1 March 2024. */
export const FLAPPING_NODE = nodeWatch("worker-1", [0, 2, 3, 6, 8].map(atMinute));

/** A log with no year, no zone and no name of its pod, which ends on a lost lease. */
export const LOST_LEASE = `I0301 10:00:00.000000       1 leaderelection.go:250] attempting to acquire leader lease shop/billing...
I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease shop/billing
I0301 10:04:00.000000       1 leaderelection.go:285] failed to renew lease shop/billing: timed out waiting for the condition
F0301 10:04:00.100000       1 main.go:90] leaderelection lost
`;
