# Each way in which a Pod keeps a claim from going.
want:
- a is deleted in use
- b is deleted in use
- c is deleted in use
- a waits for running_pod Pod/a
- b waits for node_not_ready Pod/b on Node/down
- c waits for node_missing Pod/c on Node/gone
- d waits for pod_finalizer Pod/d with example.com/audit
- e waits for volume_not_unmounted Pod/e on Node/node-1
- f waits for pod_terminating Pod/f on Node/node-1
objects:
- {kind: Node, metadata: {name: node-1},
  status: {conditions: [{type: Ready, status: "True"}], volumesInUse: ["kubernetes.io/csi/csi.example.com^disk-e"]}}
- {kind: Node, metadata: {name: down},
  status: {conditions: [{type: Ready, status: "Unknown"}]}}
- {kind: PersistentVolumeClaim, metadata: {name: a, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: b, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: c, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: d, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: f, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: e, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]},
  spec: {volumeName: disk-e}}
- {kind: PersistentVolume, metadata: {name: disk-e},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: disk-e}},
  status: {phase: Bound}}
- {kind: Pod, metadata: {name: a},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: a}}]}, status: {phase: Running}}
- {kind: Pod, metadata: {name: b, deletionTimestamp: "2026-01-01T00:00:00Z"},
  spec: {nodeName: down, volumes: [{persistentVolumeClaim: {claimName: b}}]}, status: {phase: Running, containerStatuses: [{state: {running: {}}}]}}
- {kind: Pod, metadata: {name: c, deletionTimestamp: "2026-01-01T00:00:00Z"},
  spec: {nodeName: gone, volumes: [{persistentVolumeClaim: {claimName: c}}]}, status: {phase: Running, containerStatuses: [{state: {running: {}}}]}}
- {kind: Pod, metadata: {name: d, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [example.com/audit], deletionGracePeriodSeconds: 0},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: d}}]}, status: {phase: Failed}}
- {kind: Pod, metadata: {name: e, deletionTimestamp: "2026-01-01T00:00:00Z"},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: e}}]}, status: {phase: Running}}
- {kind: Pod, metadata: {name: f, deletionTimestamp: "NOW"},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: f}}]}, status: {phase: Running, containerStatuses: [{state: {running: {}}}]}}
