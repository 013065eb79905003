// Writes seeded inputs of any size, and says what their reports must hold.
//
//   node benches/generate.js klog|json|prefixed|events MEGABYTES FILE
//
// The logs are a busy controller that wins and loses its lease again and again. About one routine line in seven has
// a word that also marks a signal, so a prefilter gets no easy ride.

import assert from "node:assert/strict";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const BEGIN_MS = Date.UTC(2025, 4, 12);
export const LOCK = "billing/invoice-operator";
const REPLICAS = ["b7xkq", "n4wzd", "v92hf"].map((suffix) => `invoice-operator-6d8b94c7f5-${suffix}`);
const LINES_IN_A_TERM = 50_000;
const EVENTS_OF_A_POD = 20;

/**
 * @typedef {"klog" | "json" | "prefixed" | "events"} Kind
 * @typedef {{ error?: boolean, caller: string, message: string, fields?: Record<string, string> }} Entry
 * @typedef {{ terms: number } | { pods: number, failures: number }} Planted
 */

/** A xorshift generator: gives whole numbers below its argument. */
export function seeded() {
  let state = 0x2545f491;
  return (/** @type {number} */ bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % bound;
  };
}

/** @param {(bound: number) => number} random */
export function hexId(random) {
  return [0, 1, 2, 3].map(() => (0x10000000 + random(0xefffffff)).toString(16)).join("");
}

/**
 * @param {(bound: number) => number} random
 * @returns {Entry}
 */
export function routine(random) {
  const [roll, n] = [random(100), random(100_000)];
  const invoice = `billing/invoice-${n}`;
  /** @type {(verb: string, URI: string, userAgent?: string) => Entry} */
  const request = (verb, URI, userAgent) => ({
    caller: "httplog.go:134",
    message: "HTTP",
    fields: { verb, URI, latency: `${random(9000)}us`, ...(userAgent && { userAgent }), resp: "200" },
  });
  /** @type {(caller: string, message: string, fields: Record<string, string>) => Entry} */
  const info = (caller, message, fields) => ({ caller, message, fields });
  if (roll < 28) return request("GET", `/api/v1/namespaces/billing/services/ledger-${n}`);
  if (roll < 52) return info("controller.go:298", "Invoice is up to date", { invoice, reconcileID: hexId(random) });
  if (roll < 66) return info("reflector.go:879", "Watch closed", { type: "*v1.ConfigMap", totalItems: `${n}` });
  if (roll < 78) return info("queue.go:121", "Work item done", { queue: "invoices", key: invoice, took: `${n}us` });
  if (roll < 83) return request("GET", "/readyz", "kube-probe/1.33");
  if (roll < 87) return request("PUT", `/apis/coordination.k8s.io/v1/namespaces/kube-node-lease/leases/worker-${n}`);
  if (roll < 90) return info("terms.go:57", "Sent the terms and conditions, please wait", { invoice });
  if (roll < 92) return info("sales.go:203", "Ranked the market leaders", { rows: `${n}` });
  const err = `could not update invoices.billing.example invoice-${n}: a newer version of the object exists`;
  return { error: true, ...info("controller.go:316", "Reconciler error", { err, reconcileID: hexId(random) }) };
}

/** @type {Entry[]} */
export const ELECTION = [
  { caller: "leaderelection.go:257", message: `attempting to acquire leader lease ${LOCK}...` },
  { caller: "leaderelection.go:271", message: `successfully acquired lease ${LOCK}` },
];

/** @type {Entry[]} */
export const LOSS = [
  { caller: "leaderelection.go:297", message: `failed to renew lease ${LOCK}: context deadline exceeded` },
  { error: true, caller: "main.go:96", message: "problem running manager", fields: { err: "leader election lost" } },
];

/** @type {(kind: Kind, pod: string, ms: number, entry: Entry) => string} */
export function logLine(kind, pod, ms, { error, caller, message, fields }) {
  if (kind === "json") {
    const rest = JSON.stringify({ caller, msg: message, ...fields }).slice(1);
    return `{"level":"${error ? "error" : "info"}","ts":${(ms / 1000).toFixed(6)},${rest}\n`;
  }
  const time = `${new Date(ms).toISOString().slice(0, -1)}000`;
  let body = fields ? `"${message}"` : message;
  for (const key in fields) body += ` ${key}="${fields[key]}"`;
  const line = `${error ? "E" : "I"}${time.slice(5, 7)}${time.slice(8, 10)} ${time.slice(11)}       1 ${caller}] ${body}\n`;
  return kind === "prefixed" ? `[pod/${pod}/operator] ${time}000Z ${line}` : line;
}

/** @type {(kind: Kind, size: number, write: (text: string) => number) => Planted} */
function writeLog(kind, size, write) {
  const random = seeded();
  let [terms, written, ms] = [0, 0, BEGIN_MS];
  for (; written < size; terms++, ms += 25_000) {
    const entries = [...ELECTION, ...Array.from({ length: LINES_IN_A_TERM }, () => routine(random)), ...LOSS];
    // Standbys serve requests too.
    const pod = (/** @type {Entry} */ entry) => REPLICAS[entry.message === "HTTP" ? random(3) : terms % 3];
    written += write(entries.map((entry) => logLine(kind, pod(entry), (ms += 11), entry)).join(""));
  }
  return { terms };
}

/** @type {(size: number, write: (text: string) => number) => Planted} */
function writeEvents(size, write) {
  const random = seeded();
  const time = (/** @type {number} */ s) => new Date(BEGIN_MS + s * 1000).toISOString().replace(".000", "");
  let [pods, failures, written] = [0, 0, write('{\n    "apiVersion": "v1",\n    "items": [\n')];
  for (; written < size; pods++) {
    const [name, namespace] = [`ledger-84c6f9d5b7-${pods.toString(16).padStart(5, "0")}`, "billing"];
    const items = Array.from({ length: EVENTS_OF_A_POD }, (_, nth) => {
      const [serial, count] = [pods * EVENTS_OF_A_POD + nth, 1 + random(9)];
      failures += count;
      const event = {
        apiVersion: "v1",
        count,
        eventTime: null,
        firstTimestamp: time(serial),
        involvedObject: { apiVersion: "v1", fieldPath: "spec.containers{ledger}", kind: "Pod", name, namespace },
        kind: "Event",
        lastTimestamp: time(serial + (count - 1) * 5),
        message: `Readiness probe failed: the journal is ${serial} entries behind`,
        metadata: { name: `${name}.${serial.toString(16).padStart(16, "0")}`, namespace, uid: hexId(random) },
        reason: "Unhealthy",
        source: { component: "kubelet", host: `worker-${pods % 40}` },
        type: "Warning",
      };
      return JSON.stringify(event, null, 4).replace(/^/gm, " ".repeat(8));
    });
    written += write((pods ? ",\n" : "") + items.join(",\n"));
  }
  write('\n    ],\n    "kind": "List"\n}\n');
  return { pods, failures };
}

/**
 * Writes at least `size` bytes.
 * @type {(kind: Kind, size: number, path: string) => Planted}
 */
export function generate(kind, size, path) {
  const file = openSync(path, "w");
  const write = (/** @type {string} */ text) => (writeFileSync(file, text), text.length);
  const planted = kind === "events" ? writeEvents(size, write) : writeLog(kind, size, write);
  closeSync(file);
  return planted;
}

/**
 * The files of a bundle: the logs of `count` pods, each of which leads a lock of its own.
 * @param {number} count
 */
export function* podLogs(count) {
  const random = seeded();
  for (let pod = 0; pod < count; pod++) {
    const entries = [...ELECTION, ...Array.from({ length: 20 }, () => routine(random))];
    const text = entries.map((entry, nth) => logLine("klog", "", BEGIN_MS + nth * 1000, entry)).join("");
    const path = `namespaces/billing/pods/shard-${pod}/operator/operator/logs/current.log`;
    yield { path, text: text.replaceAll(LOCK, `${LOCK}-${pod}`) };
  }
}

/**
 * Throws unless `report` holds what was planted, and nothing that the decoys suggest.
 * @param {Record<string, Record<string, any>[]>} report
 * @param {Planted} planted
 */
export function check(report, planted) {
  assert.equal(report.sources[0].unread_lines, 0, "unread lines");
  if ("pods" in planted) {
    const failures = report.probes.reduce((sum, probe) => sum + probe.failures, 0);
    assert.deepEqual({ pods: report.probes.length, failures }, planted);
    return;
  }
  const lost = report.leaders.filter((row) => row.lock === LOCK && row.role === "leader" && row.ended_by === "lost");
  assert.deepEqual({ terms: lost.length }, planted);
  assert.deepEqual([report.probes, report.conditions], [[], []]);
  assert.ok(report.findings.some(({ rule, subjects }) => rule === "leader-lost" && subjects.includes(LOCK)));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [kind, megabytes, path] = process.argv.slice(2);
  if (!["klog", "json", "prefixed", "events"].includes(kind) || !(Number(megabytes) > 0) || !path) {
    console.error("usage: node benches/generate.js klog|json|prefixed|events MEGABYTES FILE");
    process.exit(2);
  }
  console.log(generate(/** @type {Kind} */ (kind), Number(megabytes) * 1e6, path));
}
