# After kubernetes/kubernetes#120756. A Pod that isn't scheduled blocks nothing.
want:
- data waits for finished_pod Pod/report-x of Job/report
objects:
- {kind: PersistentVolumeClaim, metadata: {name: data, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: Pod, metadata: {name: report-x, ownerReferences: [{kind: Job, name: report, uid: report, controller: true}]},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: data}}]}, status: {phase: Succeeded}}
- {kind: Pod, metadata: {name: unscheduled},
  spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}, status: {phase: Pending}}
