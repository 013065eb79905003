// Writes a folder shaped like the must-gather of a small OpenShift cluster.
//
//   node benches/must-gather.js FOLDER
//
// The proportions are those of a real one: about 9,700 sources and 150 MB. Of that, 70 MB are containers' logs and
// 55 MB YAML. The rest is the nodes' journals, gzipped, and archives of tiny files from /sys.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { BEGIN_MS, ELECTION, LOCK, LOSS, hexId, logLine, routine, seeded } from "./generate.js";
import { sentence } from "./log-shapes.js";

const NAMESPACES = 64;
const PODS_IN_A_NAMESPACE = 5;
const CONTAINERS = ["operator", "proxy", "setup"];
const EVENTS_IN_A_NAMESPACE = 170;
const DEFINITIONS = 127;
const SMALL_OBJECTS = 2400;
const NODES = 6;
const SYS_FILES_OF_A_NODE = 780;
/** A container's log covers this long, whatever its size. */
const LOG_SPAN_MS = 90 * 60_000;

/**
 * @typedef {import("./log-shapes.js").Random} Random
 * @typedef {{ sources: number, pods: number, lostLeases: number }} Planted
 */

const time = (/** @type {number} */ ms) => new Date(ms).toISOString().replace(/\.\d+/, "");

/**
 * As kubectl prints it.
 * @type {(value: any, indent?: string) => string}
 */
function yaml(value, indent = "") {
  const isLeaf = (/** @type {any} */ it) => typeof it !== "object" || Object.keys(it).length === 0;
  const leaf = (/** @type {any} */ it) => {
    if (typeof it === "object") return "{}";
    if (`${it}`.includes("\n")) return `|\n${it.replace(/^/gm, `${indent}  `)}`;
    return /^\d{4}-|: /.test(it) ? `"${it}"` : it;
  };
  if (Array.isArray(value)) {
    const item = (/** @type {any} */ it) => (isLeaf(it) ? `${leaf(it)}\n` : yaml(it, `${indent}  `).trimStart());
    return value.map((it) => `${indent}- ${item(it)}`).join("");
  }
  const member = (/** @type {[string, any]} */ [key, it]) =>
    isLeaf(it)
      ? `${indent}${key}: ${leaf(it)}\n`
      : `${indent}${key}:\n${yaml(it, Array.isArray(it) ? indent : `${indent}  `)}`;
  return Object.entries(value).map(member).join("");
}

/** @type {(kind: string, items: object[]) => object} */
const list = (kind, items) => ({ apiVersion: "v1", items, kind: `${kind}List`, metadata: { resourceVersion: 1 } });

/** @type {(value: any) => object} */
function managedFields(value) {
  if (typeof value !== "object") return {};
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [`f:${key}`, managedFields(inner)]));
}

/** @type {(random: Random, kind: string, identity: object, body: object) => object} */
function object(random, kind, identity, body) {
  const manager = { apiVersion: "v1", fieldsType: "FieldsV1", fieldsV1: managedFields(body), manager: "operator" };
  const metadata = { creationTimestamp: time(BEGIN_MS), managedFields: [manager], ...identity, uid: hexId(random) };
  return { apiVersion: "v1", kind, metadata, ...body };
}

/** @type {(random: Random, namespace: string, name: string, node: string) => object} */
function pod(random, namespace, name, node) {
  const some = (/** @type {number} */ length, /** @type {(nth: number) => any} */ make) =>
    Array.from({ length }, (_, nth) => make(nth));
  const image = `registry.example/platform@sha256:${hexId(random)}${hexId(random)}`;
  const containers = CONTAINERS.map((name) => ({
    args: some(8, (nth) => `--option-${nth}=/etc/platform/option-${nth}.yaml`),
    env: some(10, (nth) => ({ name: `SETTING_${nth}`, value: hexId(random) })),
    image,
    name,
    resources: { requests: { cpu: "10m", memory: "50Mi" } },
    volumeMounts: some(5, (nth) => ({ mountPath: `/var/run/volume-${nth}`, name: `volume-${nth}`, readOnly: true })),
  }));
  const since = time(BEGIN_MS);
  const state = { running: { startedAt: since } };
  const status = {
    conditions: ["Initialized", "Ready"].map((type) => ({ lastTransitionTime: since, status: '"True"', type })),
    containerStatuses: CONTAINERS.map((name) => ({ image, name, ready: true, restartCount: 0, state })),
    phase: "Running",
  };
  return object(random, "Pod", { name, namespace }, { spec: { containers, nodeName: node }, status });
}

/** @type {(random: Random, namespace: string, pod: string, nth: number) => object} */
function event(random, namespace, pod, nth) {
  const [reason, message] = [
    ["Pulled", 'Container image "registry.example/platform:4" already present on machine'],
    ["AddedInterface", `Add eth0 [10.128.0.${random(250)}/23] from the cluster network`],
    ["ConfigMapUpdated", `Updated ConfigMap/revision-${nth} -n ${namespace} because it changed`],
  ][nth % 3];
  const seen = time(BEGIN_MS + nth * 20_000);
  const involvedObject = { apiVersion: "v1", kind: "Pod", name: pod, namespace, resourceVersion: random(90_000) };
  const body = { count: 1, firstTimestamp: seen, involvedObject, lastTimestamp: seen, message, reason };
  const sender = { reportingComponent: "kubelet", source: { component: "kubelet", host: "node-0" }, type: "Normal" };
  return object(random, "Event", { name: `${pod}.${hexId(random).slice(0, 16)}`, namespace }, { ...body, ...sender });
}

/** @type {(random: Random, namespace: string, nth: number) => object} */
function configMap(random, namespace, nth) {
  const base64 = () =>
    Buffer.from(hexId(random) + hexId(random), "hex")
      .toString("base64")
      .repeat(2)
      .slice(0, 64);
  const certificate = [
    "-----BEGIN CERTIFICATE-----",
    ...Array.from({ length: 90 }, base64),
    "-----END CERTIFICATE-----",
  ];
  const settings = Array.from({ length: 40 }, (_, line) => `setting${line}: ${sentence(random)}`);
  const data = { "ca-bundle.crt": certificate.join("\n"), "config.yaml": settings.join("\n") };
  return object(random, "ConfigMap", { name: `config-${nth}`, namespace }, { data });
}

/** @type {(random: Random, depth: number) => object} */
function schema(random, depth) {
  const description = `${sentence(random)}.\nIt is left as it is when the field is not set.`;
  if (depth === 0) return { description, type: "string" };
  const properties = Array.from({ length: 6 }, (_, nth) => [`field${nth}`, schema(random, depth - 1)]);
  return { description, properties: Object.fromEntries(properties), type: "object" };
}

/** @type {(random: Random, ms: number) => string} Mostly klog, with some logfmt, free text and long values. */
function containerEntry(random, ms) {
  const roll = random(100);
  const klog = (/** @type {string} */ message, error = false) =>
    logLine("klog", "", ms, { error, caller: "sync.go:71", message });
  if (roll < 55) return logLine("klog", "", ms, routine(random));
  if (roll < 62) return klog(`Applying ${Array.from({ length: 12 }, () => sentence(random)).join("; ")}`);
  if (roll < 66) {
    const request = `Get "https://172.30.0.1:443/api/v1/namespaces/shop/configmaps/config-${random(900)}"`;
    return klog(`sync failed: ${request}: dial tcp 172.30.0.1:443: connect: connection refused`, true);
  }
  if (roll < 78) return `time="${time(ms)}" level=info msg="${sentence(random)}" id=${hexId(random)}\n`;
  if (roll < 98) return `${sentence(random)}\n`;
  return `${klog('"Observed a change" diff=<')}${`\t${sentence(random)}\n`.repeat(4)} >\n`;
}

/** @type {(random: Random, entries: number, lock?: string) => string} With a lock, it wins that and loses it. */
function containerLog(random, entries, lock) {
  const step = Math.floor(LOG_SPAN_MS / (entries + 5));
  // The log with the lock is the previous run's, and so ends before the others begin.
  let ms = lock ? BEGIN_MS - LOG_SPAN_MS : BEGIN_MS;
  const stamped = (/** @type {string} */ entry) =>
    entry.replace(/^(?=.)/gm, `${new Date(ms).toISOString().replace("Z", "000000Z")} `);
  const signals = (/** @type {typeof LOSS} */ some) =>
    lock ? some.map((entry) => stamped(logLine("klog", "", (ms += step), entry).replace(LOCK, lock))) : [];
  const routines = () => Array.from({ length: entries }, () => stamped(containerEntry(random, (ms += step))));
  return [...signals(ELECTION), ...routines(), ...signals(LOSS)].join("");
}

/** @type {(random: Random, node: string) => string} */
function nodeJournal(random, node) {
  const line = (/** @type {unknown} */ _, /** @type {number} */ nth) => {
    const ms = BEGIN_MS + nth * 300;
    const stamp = `May 12 ${new Date(ms).toISOString().slice(11, -1)}000`;
    return `${stamp} ${node} kubenswrapper[2204]: ${logLine("klog", "", ms, routine(random))}`;
  };
  return Array.from({ length: 16_000 }, line).join("");
}

/** @type {(folder: string) => Planted} */
export function generateMustGather(folder) {
  const random = seeded();
  const planted = { sources: 0, pods: 0, lostLeases: 0 };
  const write = (/** @type {string} */ path, /** @type {string | Buffer} */ content) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
    planted.sources++;
  };
  const writeYaml = (/** @type {string} */ path, /** @type {object} */ value) => write(path, `---\n${yaml(value)}`);

  for (let team = 0; team < NAMESPACES; team++) {
    const namespace = `platform-${team}`;
    const names = Array.from({ length: PODS_IN_A_NAMESPACE }, (_, nth) => `part${nth}-6d8b94c7f5-b7x${team + 10}`);
    const pods = names.map((name, nth) => pod(random, namespace, name, `node-${nth}`));
    const events = Array.from({ length: EVENTS_IN_A_NAMESPACE }, (_, nth) => event(random, namespace, names[0], nth));
    const configMaps = Array.from({ length: 22 }, (_, nth) => configMap(random, namespace, nth));
    writeYaml(`namespaces/${namespace}/core/pods.yaml`, list("Pod", pods));
    writeYaml(`namespaces/${namespace}/core/events.yaml`, list("Event", events));
    writeYaml(`namespaces/${namespace}/core/configmaps.yaml`, list("ConfigMap", configMaps));
    planted.pods += pods.length;
    for (const [nth, name] of names.entries()) {
      const place = `namespaces/${namespace}/pods/${name}`;
      writeYaml(`${place}/${name}.yaml`, pods[nth]);
      for (const container of CONTAINERS) {
        const logs = `${place}/${container}/${container}/logs`;
        // A few logs hold most of the bytes.
        const isBusy = nth === 0 && container === "operator";
        const hasLost = isBusy && team % 2 === 0;
        write(`${logs}/current.log`, containerLog(random, isBusy ? random(9500) : random(150)));
        write(`${logs}/previous.log`, hasLost ? containerLog(random, 1000, `${namespace}/lock`) : "");
        planted.lostLeases += Number(hasLost);
      }
    }
  }
  for (let nth = 0; nth < DEFINITIONS; nth++) {
    const name = `widgets${nth}.platform.example`;
    const definition = { apiVersion: "apiextensions.k8s.io/v1", kind: "CustomResourceDefinition", metadata: { name } };
    const versions = [{ name: "v1", schema: { openAPIV3Schema: schema(random, 3) } }];
    writeYaml(`cluster-scoped-resources/definitions/${name}.yaml`, { ...definition, spec: { versions } });
  }
  for (let nth = 0; nth < SMALL_OBJECTS; nth++) {
    const hours = Array.from({ length: 24 }, () => ({
      byVerb: [{ count: random(900), verb: "get" }],
      user: "operator",
    }));
    const count = object(random, "APIRequestCount", { name: `count-${nth}` }, { status: { hours } });
    writeYaml(`cluster-scoped-resources/counts/count-${nth}.yaml`, count);
  }
  for (let nth = 0; nth < NODES; nth++) {
    const place = `nodes/node-${nth}`;
    write(`${place}/node-${nth}_logs_kubelet.gz`, gzipSync(nodeJournal(random, `node-${nth}`)));
    for (let file = 0; file < SYS_FILES_OF_A_NODE; file++) write(`${place}/sys/memory${file}/online`, "1\n");
    execFileSync("tar", ["-czf", "sysinfo.tgz", "sys"], { cwd: join(folder, place) });
    rmSync(join(folder, place, "sys"), { recursive: true });
  }
  return planted;
}

/** @type {(report: any, planted: Planted) => void} */
export function checkMustGather({ sources, pods, leaders }, planted) {
  const lostLeases = leaders.filter((/** @type {any} */ row) => row.ended_by === "lost").length;
  assert.deepEqual({ sources: sources.length, pods: pods.length, lostLeases }, planted);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (process.argv.length !== 3) {
    console.error("usage: node benches/must-gather.js FOLDER");
    process.exit(2);
  }
  console.log(generateMustGather(process.argv[2]));
}
