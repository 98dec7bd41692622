# With nothing in the way, the controller is to blame after a while; but not if the way is out of sight.
unreadable: [volumesnapshots.snapshot.storage.k8s.io]
want:
- old waits for controller_down kube-controller-manager
- new waits for controller_pending kube-controller-manager
- odd waits for unknown_finalizer example.com/backup
- cloned waits for clone_in_progress PersistentVolumeClaim/shop/copy
- copy is unbound
- unseen waits for input_missing volumesnapshots.snapshot.storage.k8s.io
objects:
- {kind: PersistentVolumeClaim, metadata: {name: old, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: new, deletionTimestamp: "NOW", finalizers: [kubernetes.io/pvc-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: odd, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [example.com/backup]}}
- {kind: PersistentVolumeClaim, metadata: {name: cloned, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [provisioner.storage.kubernetes.io/cloning-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: copy},
  spec: {dataSource: {kind: PersistentVolumeClaim, name: cloned}}, status: {phase: Pending}}
- {kind: PersistentVolumeClaim, metadata: {name: unseen, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [snapshot.storage.kubernetes.io/pvc-as-source-protection]}}
