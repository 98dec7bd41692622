# After datainfrahq/druid-operator#32: the claim is seconds old, and its Pod isn't there yet.
want:
- data-db-1 is held as statefulset_ordinal by StatefulSet/db at replicas=2
- data-db-1 belongs to StatefulSet/db, of 1 hints
- new is too recent
- old is free
objects:
- {kind: StatefulSet, metadata: {name: db},
  spec: {replicas: 2, volumeClaimTemplates: [{metadata: {name: data}}]}}
- {kind: PersistentVolumeClaim, metadata: {name: data-db-1, creationTimestamp: "NOW"}}
- {kind: PersistentVolumeClaim, metadata: {name: new, creationTimestamp: "NOW"}}
- {kind: PersistentVolumeClaim, metadata: {name: old}}
