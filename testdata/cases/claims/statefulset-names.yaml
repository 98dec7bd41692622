# Names match exactly, and no scale-up reaches an ordinal below the start. A claim that
# `whenScaled: Delete` left behind would still be taken back.
want:
- log-1-db-2-7 is held as statefulset_ordinal by StatefulSet/db-2 at replicas=3
- log-1-db-2-7 belongs to StatefulSet/db-2, of 1 hints
- log-1-db-2-4 is free
- log-1-db-2-4 belongs to StatefulSet/db-2, of 1 hints
- log-1-db-2-07 is free
- log-1-db-2-x is free
- log-1-db-2 is free
- log-1-db-20-7 is free
- xlog-1-db-2-7 is free
objects:
- {kind: StatefulSet, metadata: {name: db-2},
  spec: {replicas: 0, ordinals: {start: 5}, persistentVolumeClaimRetentionPolicy: {whenScaled: Delete}, volumeClaimTemplates: [{metadata: {name: log-1}}]}}
- {kind: PersistentVolumeClaim, metadata: {name: log-1-db-2-7}}
- {kind: PersistentVolumeClaim, metadata: {name: log-1-db-2-4}}
- {kind: PersistentVolumeClaim, metadata: {name: log-1-db-2-07}}
- {kind: PersistentVolumeClaim, metadata: {name: log-1-db-2-x}}
- {kind: PersistentVolumeClaim, metadata: {name: log-1-db-2}}
- {kind: PersistentVolumeClaim, metadata: {name: log-1-db-20-7}}
- {kind: PersistentVolumeClaim, metadata: {name: xlog-1-db-2-7}}
