// Inputs that are large in one direction only, and inputs made to explode.

import { gzipSync } from "node:zlib";

/**
 * @typedef {object} Shape
 * @property {string} name
 * @property {number} count The full size, in the unit that the name gives.
 * @property {(nth: number) => string} part
 * @property {(report: any, count: number) => boolean} isRight
 * @property {string} [opening]
 */

const instant = (/** @type {number} */ second) => new Date(Date.UTC(2025, 4, 12, 0, 0, second)).toISOString();

/** @type {(second: number, message: string) => string} */
const klog = (second, message) =>
  `I${instant(second).slice(5, 23).replace("-", "").replace("T", " ")}000       1 main.go:1] ${message}\n`;

const podName = (/** @type {number} */ nth) => `app-${nth % 977}-84c6f9d5b7-${nth.toString(36).padStart(5, "x")}`;

/** @type {(rows: Record<string, any>[], field: string) => number} */
const total = (rows, field) => rows.reduce((sum, row) => sum + row[field], 0);

/** A small input with one finding, which whatever is given beside it must not cost. */
export const PODS = "NAME   READY   STATUS   RESTARTS   AGE\napi-0   0/1   CrashLoopBackOff   9 (40s ago)   31m\n";

const ELECTION = [
  "attempting to acquire leader lease shop/billing...",
  "successfully acquired lease shop/billing",
  "failed to renew lease shop/billing: timed out waiting for the condition",
];

/** @type {Shape[]} */
export const SHAPES = [
  {
    name: "one log line of 100 MB",
    count: 1e6,
    opening: klog(0, ELECTION[1]) + klog(1, "payload").trimEnd(),
    part: () => " key=value".repeat(10),
    isRight: ({ sources, leaders }) => sources[0].problems.length === 1 && leaders.length === 1,
  },
  {
    name: "one line of 100 MB that is minified JSON",
    count: 100_000,
    opening: '{"kind":"PodList","items":[',
    part: (nth) =>
      `${JSON.stringify({ metadata: { name: podName(nth), uid: "0".repeat(900) }, status: { phase: "Running" } })},`,
    isRight: ({ pods }, count) => pods.length === count,
  },
  {
    name: "a million events of one pod",
    count: 1e6,
    opening: "LAST SEEN   TYPE   REASON   OBJECT   MESSAGE\n",
    part: (nth) => `${instant(nth * 90)}   Warning   Unhealthy   pod/api-0   Readiness probe failed: ${nth} behind\n`,
    isRight: ({ probes }, count) => total(probes, "failures") === count,
  },
  {
    name: "5,000 pods of lost nodes and of one dead registry",
    count: 5000,
    opening: "NAMESPACE   LAST SEEN   TYPE   REASON   OBJECT   MESSAGE\n",
    part: (nth) =>
      nth % 2 === 0
        ? `default   10m   Normal   NodeNotReady   node/w${nth % 400}   Node w${nth % 400} status is now: NodeNotReady\n` +
          `shop   5m   Normal   TaintManagerEviction   pod/db${nth}-0   Marking for deletion Pod shop/db${nth}-0\n`
        : `shop   1m   Warning   Failed   pod/db${nth}-0   Failed to pull image "r.example/db:1": dial tcp 10.0.0.9:443: i/o timeout\n`,
    isRight: ({ stories }) => stories.length === 2,
  },
  {
    name: "100,000 pods in a crash loop",
    count: 100_000,
    opening: "NAMESPACE   NAME   READY   STATUS   RESTARTS   AGE\n",
    part: (nth) => `team-${nth % 50}   ${podName(nth)}   0/1   CrashLoopBackOff   9 (40s ago)   31m\n`,
    isRight: ({ findings }, count) => findings.length === count,
  },
  {
    name: "10,000 locks that are each won and lost",
    count: 10_000,
    part: (nth) =>
      ELECTION.map(
        (step, at) => `[pod/${podName(nth)}/app] ${klog(nth * 3 + at, step.replace("billing", `lock-${nth}`))}`,
      ).join(""),
    isRight: ({ findings }, count) =>
      findings.filter((/** @type {any} */ { rule }) => rule === "leader-lost").length === count,
  },
  {
    name: "a condition that flaps a million times",
    count: 2e6,
    part: (nth) => {
      const condition = { type: "Ready", status: nth % 2 ? "False" : "True", lastTransitionTime: instant(nth * 10) };
      return `${JSON.stringify({ kind: "Node", metadata: { name: "worker-1" }, status: { conditions: [condition] } })}\n`;
    },
    isRight: ({ conditions }, count) => conditions.length === count,
  },
  {
    name: "a log of 900,000 lines that are all signals",
    count: 900_000,
    part: (nth) => klog(nth * 5, ELECTION[nth % 3]),
    isRight: ({ leaders }, count) => leaders.length === (count / 3) * 2,
  },
];

/** @type {Record<string, () => string | Buffer>} */
export const BOMBS = {
  "nested.json": () => `{"kind":"Pod","metadata":{"name":"a"},"spec":${'{"a":['.repeat(2e6)}`,
  "nested.yaml": () =>
    `kind: Pod\nmetadata:\n  name: a\nspec:\n${Array.from({ length: 4000 }, (_, depth) => `${" ".repeat(depth + 1)}a:\n`).join("")}`,
  "aliases.yaml": () => {
    const levels = Array.from({ length: 40 }, (_, n) => `  l${n + 1}: &l${n + 1} [${Array(9).fill(`*l${n}`)}]\n`);
    return `kind: Pod\nmetadata:\n  name: a\nspec:\n  l0: &l0 lol\n${levels.join("")}`;
  },
  "terabyte.gz": () => {
    const member = gzipSync(Buffer.alloc(1e8, "spam and eggs\n"));
    return Buffer.concat(Array(100).fill(gzipSync(Buffer.concat(Array(100).fill(member)))));
  },
  "layers.gz": () =>
    Array.from({ length: 500 }).reduce((/** @type {Buffer} */ inner) => gzipSync(inner), Buffer.from("a")),
};
