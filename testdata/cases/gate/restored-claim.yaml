# The stamp is older than the claim, so it came from a backup.
want: [unknown]
objects:
- {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: kube-controller-manager},
  spec: {holderIdentity: leader, leaseDurationSeconds: 15, acquireTime: "2026-02-01T12:00:00.000000Z"}}
- {kind: PersistentVolumeClaim, metadata: {name: data, creationTimestamp: "2026-02-03T00:00:00Z"},
  status: {conditions: [{type: Unused, status: "True", lastTransitionTime: "2026-02-02T00:00:00Z"}]}}
