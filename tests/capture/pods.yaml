apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2024-03-01T09:00:00Z"
    labels:
      app: api
    name: api-0
    namespace: shop
  spec:
    containers:
    - image: registry.example/api:1
      name: app
    - image: registry.example/audit:1
      name: audit-log
  status:
    containerStatuses:
    - lastState:
        terminated:
          exitCode: 1
          finishedAt: "2024-03-01T10:00:04Z"
          reason: Error
          startedAt: "2024-03-01T10:00:01Z"
      name: app
      ready: false
      restartCount: 5
      state:
        waiting:
          reason: CrashLoopBackOff
    - lastState: {}
      name: audit-log
      ready: true
      restartCount: 0
      state:
        running:
          startedAt: "2024-03-01T09:00:01Z"
    phase: Running
kind: List
metadata:
  resourceVersion: ""
