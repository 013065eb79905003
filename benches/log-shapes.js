// Logs in the shapes that people bring, other than one controller's klog or JSON.
//
//   node benches/log-shapes.js SHAPE MEGABYTES FILE
//
// Each is written in rounds. A round is some thousand routine entries and then one fault, which the report must count.

import assert from "node:assert/strict";
import { closeSync, openSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { BEGIN_MS, ELECTION, LOSS, hexId, logLine, routine, seeded } from "./generate.js";

const ENTRIES_IN_A_ROUND = 5000;
const PODS = 2000;

/**
 * @typedef {(bound: number) => number} Random
 * @typedef {(random: Random, ms: number) => string} Writer Gives one entry, with its newlines.
 * @typedef {{ lines: number, faults: number }} Planted
 *
 * @typedef {object} LogShape
 * @property {string} name
 * @property {Writer} entry
 * @property {Writer} fault
 * @property {(report: any) => number} countFaults
 */

const instant = (/** @type {number} */ ms) => new Date(ms).toISOString();
const nanos = (/** @type {number} */ ms) => instant(ms).replace("Z", "000000Z");
const spaced = (/** @type {number} */ ms) => instant(ms).slice(0, -1).replace("T", " ");

/** @type {<T>(random: Random, items: T[]) => T} */
const oneOf = (random, items) => items[random(items.length)];

/** @type {Writer} */
const klog = (random, ms) => logLine("klog", "", ms, routine(random));

/** @type {(wrap: (line: string, ms: number) => string) => Writer} */
const lostTerm = (wrap) => (_, ms) =>
  [...ELECTION, ...LOSS].map((entry, nth) => wrap(logLine("klog", "", ms + nth, entry), ms + nth)).join("");

/** @type {LogShape["countFaults"]} */
const countLostTerms = ({ leaders }) => leaders.filter((/** @type {any} */ row) => row.ended_by === "lost").length;

const FAULT = "the ledger does not add up";

/** @type {LogShape["countFaults"]} */
const countErrors = ({ common_errors }) =>
  common_errors.find((/** @type {any} */ { message }) => message.includes(FAULT))?.count;

/** @type {(random: Random) => string} */
export function sentence(random) {
  const n = random(100_000);
  return oneOf(random, [
    `Processing order ${n} for customer ${hexId(random).slice(0, 12)}`,
    `GET /api/orders/${n} 200 ${random(900)} ms - ${random(9000)}`,
    `Loaded ${n} rows from /var/lib/ledger/segment-${random(400)}.db in ${random(900)}ms`,
    `cache refreshed, ${n} entries kept, ${random(90)} evicted`,
    `[worker-${random(16)}] job ${hexId(random)} done`,
    `Sending the invoice of order ${n} to the mail queue`,
  ]);
}

/** @type {(line: string, ms: number) => string} */
const stderr = (line, ms) => `${nanos(ms)} stderr F ${line}`;

/** @type {Writer} */
function cri(random, ms) {
  const roll = random(100);
  if (roll < 50) return stderr(klog(random, ms), ms);
  // The runtime cuts a long line into fragments.
  const fragment = roll === 50 ? `${nanos(ms)} stdout P ${sentence(random)} ${"payload ".repeat(250)}\n` : "";
  return `${fragment}${nanos(ms)} stdout F ${sentence(random)}\n`;
}

/** @type {(random: Random, ms: number, verb: string, objectRef: Record<string, string>) => string} */
function auditEvent(random, ms, verb, objectRef) {
  const account = oneOf(random, ["deployment-controller", "endpointslice-controller", "generic-garbage-collector"]);
  const event = {
    kind: "Event",
    apiVersion: "audit.k8s.io/v1",
    level: "Metadata",
    auditID: hexId(random),
    stage: "ResponseComplete",
    requestURI: `/api/v1/namespaces/${objectRef.namespace}/${objectRef.resource}/${objectRef.name}?timeout=10s`,
    verb,
    user: {
      username: `system:serviceaccount:kube-system:${account}`,
      uid: hexId(random),
      groups: ["system:serviceaccounts", "system:serviceaccounts:kube-system", "system:authenticated"],
    },
    sourceIPs: [`10.0.${random(4)}.${random(250)}`],
    userAgent: `kube-controller-manager/v1.33.1 (linux/amd64) kubernetes/8adc0f0/${account}`,
    objectRef: { ...objectRef, apiVersion: "v1" },
    responseStatus: { metadata: {}, code: 200 },
    requestReceivedTimestamp: instant(ms).replace("Z", "000Z"),
    stageTimestamp: instant(ms + 3).replace("Z", "000Z"),
    annotations: {
      "authorization.k8s.io/decision": "allow",
      "authorization.k8s.io/reason": `RBAC: allowed by ClusterRoleBinding "system:controller:${account}"`,
    },
  };
  return `${JSON.stringify(event)}\n`;
}

/** @type {Writer} */
function audit(random, ms) {
  if (random(4) === 0) {
    const lease = { resource: "leases", namespace: "kube-node-lease", name: `worker-${random(40)}` };
    return auditEvent(random, ms, "update", { ...lease, apiGroup: "coordination.k8s.io" });
  }
  const resource = oneOf(random, ["pods", "configmaps", "services", "secrets"]);
  const object = { resource, namespace: "billing", name: `ledger-${random(500)}` };
  return auditEvent(random, ms, oneOf(random, ["get", "get", "list", "watch"]), object);
}

/** @type {(pod: number) => string} */
const prefix = (pod) => `[pod/ledger-84c6f9d5b7-${pod.toString(36).padStart(5, "x")}/app] `;

/** @type {(random: Random, count: number) => string} */
function javaFrames(random, count) {
  const frame = () => {
    const type = oneOf(random, ["OrderService", "DispatcherServlet", "FilterChainProxy", "ThreadPoolExecutor"]);
    const place = oneOf(random, ["com.example.shop.orders", "org.springframework.web.servlet", "org.apache.catalina"]);
    return `\tat ${place}.${type}.${oneOf(random, ["invoke", "doFilter", "run"])}(${type}.java:${random(900)})\n`;
  };
  return Array.from({ length: count }, frame).join("");
}

/** @type {(random: Random, ms: number, level: string, message: string) => string} */
const spring = (random, ms, level, message) =>
  `${spaced(ms)} ${level} 1 --- [nio-8080-exec-${random(9)}] c.e.shop.orders.OrderService             : ${message}\n`;

/** @type {Writer} */
function java(random, ms) {
  if (random(10) > 0) return spring(random, ms, " INFO", sentence(random));
  return (
    spring(random, ms, "ERROR", `Could not price order ${random(100_000)}`) +
    `java.lang.IllegalStateException: no price for item ${random(9000)}\n${javaFrames(random, 24)}` +
    `Caused by: java.util.NoSuchElementException: No value present\n${javaFrames(random, 6)}\t... 24 more\n`
  );
}

/** @type {(line: string, ms: number) => string} */
function journal(line, ms) {
  const record = {
    __CURSOR: `s=5c0de7a1b2c34d5e8f90a1b2c3d4e5f6;i=${ms.toString(16)};b=0f1e2d3c4b5a69788796a5b4c3d2e1f0`,
    __REALTIME_TIMESTAMP: `${ms}000`,
    __MONOTONIC_TIMESTAMP: `${ms - BEGIN_MS}000`,
    _BOOT_ID: "0f1e2d3c4b5a69788796a5b4c3d2e1f0",
    PRIORITY: "6",
    SYSLOG_FACILITY: "3",
    SYSLOG_IDENTIFIER: "invoice-operator",
    _TRANSPORT: "stdout",
    _PID: "812",
    _UID: "0",
    _GID: "0",
    _COMM: "invoice-operator",
    _EXE: "/usr/bin/invoice-operator",
    _SYSTEMD_CGROUP: "/system.slice/invoice-operator.service",
    _SYSTEMD_UNIT: "invoice-operator.service",
    _MACHINE_ID: "a1b2c3d4e5f60718293a4b5c6d7e8f90",
    _HOSTNAME: "worker-1",
    MESSAGE: line.trimEnd(),
  };
  return `${JSON.stringify(record)}\n`;
}

/** @type {(ms: number, level: string, message: string) => string} */
const pythonLine = (ms, level, message) => `${spaced(ms).replace(".", ",")} ${level} shop.orders ${message}\n`;

/** @type {Writer} */
function python(random, ms) {
  if (random(10) > 0) return pythonLine(ms, "INFO", sentence(random));
  const frame = (/** @type {string} */ call) =>
    `  File "/usr/lib/python3.12/site-packages/shop/${call}.py", line ${random(900)}, in ${call}\n` +
    `    return self.${call}(request, *args, **kwargs)\n`;
  return (
    pythonLine(ms, "ERROR", `Could not price order ${random(100_000)}`) +
    "Traceback (most recent call last):\n" +
    ["wsgi_app", "dispatch", "authorise", "load_order", "price", "look_up"].map(frame).join("") +
    `KeyError: 'item-${random(9000)}'\n`
  );
}

/** @type {(random: Random) => string} */
function keyAndValue(random) {
  const key = oneOf(random, ["order", "customer", "amount", "currency", "queue_depth", "took", "request id", "result"]);
  return `${key}: ${oneOf(random, [random(100_000), hexId(random), `${random(900)} ms`, "accepted"])}\n`;
}

/** @type {Record<string, LogShape>} */
export const LOG_SHAPES = {
  cri: { name: "CRI files", entry: cri, fault: lostTerm(stderr), countFaults: countLostTerms },
  audit: {
    name: "audit logs",
    entry: audit,
    fault: (random, ms) =>
      auditEvent(random, ms, "create", {
        resource: "pods",
        namespace: "billing",
        name: `ledger-${ms}`,
        subresource: "eviction",
      }),
    countFaults: ({ findings }) => findings.filter((/** @type {any} */ { rule }) => rule === "evicted").length,
  },
  pods: {
    name: "`--prefix` with 2,000 pods",
    entry: (random, ms) => prefix(random(PODS)) + klog(random, ms),
    fault: lostTerm((line) => prefix(0) + line),
    countFaults: countLostTerms,
  },
  java: {
    name: "Java traces",
    entry: java,
    fault: (random, ms) => spring(random, ms, "ERROR", FAULT),
    countFaults: countErrors,
  },
  journal: {
    name: "the journal's JSON",
    entry: (random, ms) => journal(klog(random, ms), ms),
    fault: lostTerm(journal),
    countFaults: countLostTerms,
  },
  python: {
    name: "Python traces",
    entry: python,
    fault: (_, ms) => pythonLine(ms, "ERROR", FAULT),
    countFaults: countErrors,
  },
  plain: {
    name: "plain lines with no stamp",
    entry: (random) => `${sentence(random)}\n`,
    fault: () => `error: ${FAULT}\n`,
    countFaults: countErrors,
  },
  pairs: {
    name: "`key: value` lines",
    entry: keyAndValue,
    fault: (_, ms) => pythonLine(ms, "ERROR", FAULT),
    countFaults: countErrors,
  },
};

/**
 * Writes at least `size` bytes.
 * @type {(shape: LogShape, size: number, path: string) => Planted}
 */
export function generateShape({ entry, fault }, size, path) {
  const [file, random] = [openSync(path, "w"), seeded()];
  const planted = { lines: 0, faults: 0 };
  for (let [written, ms] = [0, BEGIN_MS]; written < size; planted.faults++) {
    const entries = Array.from({ length: ENTRIES_IN_A_ROUND }, () => entry(random, (ms += 11)));
    const text = entries.join("") + fault(random, (ms += 11));
    writeFileSync(file, text);
    written += text.length;
    planted.lines += text.split("\n").length - 1;
  }
  closeSync(file);
  return planted;
}

/** @type {(shape: LogShape, report: any, planted: Planted) => void} */
export function checkShape(shape, report, planted) {
  assert.deepEqual({ lines: report.sources[0].lines, faults: shape.countFaults(report) }, planted, shape.name);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [shape, megabytes, path] = process.argv.slice(2);
  if (!(shape in LOG_SHAPES) || !(Number(megabytes) > 0) || !path) {
    console.error(`usage: node benches/log-shapes.js ${Object.keys(LOG_SHAPES).join("|")} MEGABYTES FILE`);
    process.exit(2);
  }
  console.log(generateShape(LOG_SHAPES[shape], Number(megabytes) * 1e6, path));
}
