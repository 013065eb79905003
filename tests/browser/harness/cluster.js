// A small cluster with three faults, as files.
//
// At 10:50 on 1 March 2024 an argument of shop/cart changes, and its new pod crashes from then on. bank/ledger cannot
// pull its image. The node w2 was not ready from 10:02 to 10:03. The capture is at 11:00.

import { atMinute, fileOf, nodeWatch } from "./inputs.js";

export const GOOD_POD = "cart-6ddb6cf9cc-czthg";
export const BAD_POD = "cart-7b9c8d6f5d-x2k4p";
const RUNNING = { ready: true, restartCount: 0, state: { running: { startedAt: atMinute(0) } } };

/**
 * @param {string} kind
 * @param {string} name
 */
const ownedBy = (kind, name) => [{ apiVersion: "apps/v1", kind, name, controller: true }];

/** @param {string} verb */
const containers = (verb) => [
  {
    name: "app",
    image: "registry.example/app:1",
    args: [verb, "--port=80"],
    env: [{ name: "DB_PASSWORD", value: `planted-${verb}-secret` }],
  },
];

/**
 * @param {string} path `namespace/name`
 * @param {{ node: string, minute?: number, verb?: string, status?: { ready: boolean } & Record<string, unknown> }} options
 */
function pod(path, { node, minute = 0, verb = "serve", status = RUNNING }) {
  const [namespace, name] = path.split("/");
  const ready = { type: "Ready", status: status.ready ? "True" : "False", lastTransitionTime: atMinute(minute) };
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      creationTimestamp: atMinute(minute),
      managedFields: [{ manager: `manager-of-${name}` }],
      name,
      namespace,
      ownerReferences: ownedBy("ReplicaSet", name.replace(/-\w+$/, "")),
    },
    spec: { containers: containers(verb), nodeName: node },
    status: { phase: "Running", conditions: [ready], containerStatuses: [{ name: "app", ...status }] },
  };
}

/**
 * @param {string} ofPod
 * @param {number} revision
 * @param {number} minute
 * @param {string} verb
 */
function replicaSet(ofPod, revision, minute, verb) {
  return {
    apiVersion: "apps/v1",
    kind: "ReplicaSet",
    metadata: {
      annotations: { "deployment.kubernetes.io/revision": String(revision) },
      creationTimestamp: atMinute(minute),
      name: ofPod.replace(/-\w+$/, ""),
      namespace: "shop",
      ownerReferences: ownedBy("Deployment", "cart"),
    },
    spec: { replicas: 1, template: { spec: { containers: containers(verb) } } },
    status: { replicas: 1 },
  };
}

/**
 * @param {string} object `kind/name`, in the namespace shop.
 * @param {number} minute
 * @param {string} reason
 * @param {string} message
 */
export function event(object, minute, reason, message) {
  const [kind, name] = object.split("/");
  return {
    apiVersion: "v1",
    kind: "Event",
    metadata: { name: `${name}.${minute}.${message.replace(/\W/g, "")}`, namespace: "shop" },
    involvedObject: { kind, name, namespace: "shop" },
    type: reason === "BackOff" ? "Warning" : "Normal",
    reason,
    message,
    count: 1,
    firstTimestamp: atMinute(minute),
    lastTimestamp: atMinute(minute),
  };
}

/** @param {object[]} items */
export const listOf = (items) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);

/** An order is served each minute, a cache is slow all along, and the stock service fails from 10:55. */
function logOfGoodPod() {
  let log = `$ kubectl logs -n shop ${GOOD_POD}\n`;
  for (let minute = 0; minute <= 60; minute++) {
    const line = (/** @type {string} */ level, /** @type {string} */ text) =>
      `time=${atMinute(minute)} level=${level} msg="${text}"\n`;
    log += line("info", `served order ${minute}7 in ${minute}ms`);
    if (minute % 10 === 5) log += line("error", `cache shard ${minute} is slow`);
    if (minute >= 55) log += line("error", `stock lookup ${minute} gave no answer`);
  }
  return log;
}

/** @param {number} [healthyPods] So many more pods, each a workload of its own in the namespace `fleet`. */
export function clusterFiles(healthyPods = 0) {
  const crashing = {
    ready: false,
    restartCount: 5,
    state: { waiting: { reason: "CrashLoopBackOff" } },
    lastState: { terminated: { exitCode: 1, reason: "Error", startedAt: atMinute(57), finishedAt: atMinute(58) } },
  };
  const pulling = { ready: false, restartCount: 0, state: { waiting: { reason: "ImagePullBackOff" } } };
  const objects = [
    pod(`shop/${GOOD_POD}`, { node: "w1" }),
    pod(`shop/${BAD_POD}`, { node: "w2", minute: 50, verb: "sarve", status: crashing }),
    pod("bank/ledger-5c4d8b7f9c-q7w8z", { node: "w1", minute: 20, status: pulling }),
    ...Array.from({ length: healthyPods }, (_, n) => pod(`fleet/job${n}-6d5f7c9b84-bcdfg`, { node: "w1" })),
    replicaSet(GOOD_POD, 1, 0, "serve"),
    replicaSet(BAD_POD, 2, 50, "sarve"),
  ];
  const events = [
    event("Deployment/cart", 50, "ScalingReplicaSet", "Scaled up replica set cart-7b9c8d6f5d to 1"),
    event(`Pod/${BAD_POD}`, 59, "BackOff", "Back-off restarting failed container app"),
    event("Service/cart", 30, "Synced", "=1+1 was synced with password=planted-event-secret"),
  ];
  const crash = `$ kubectl logs -n shop ${BAD_POD} --previous
time=${atMinute(57)} level=info msg="served order 0 in 1ms"
time=${atMinute(58)} level=fatal msg="unknown command sarve"
`;
  return [
    fileOf("objects.json", listOf(objects)),
    fileOf("events.json", listOf(events)),
    fileOf("node.json", nodeWatch("w2", [0, 2, 3].map(atMinute))),
    fileOf("good.log", logOfGoodPod()),
    fileOf("bad.log", crash),
  ];
}
