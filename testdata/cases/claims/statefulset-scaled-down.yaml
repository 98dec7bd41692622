# After grafana/unused#82: db went from 3 replicas to 1. A set that is gone holds nothing.
want:
- data-db-0 is in use
- data-db-1 is held as statefulset_ordinal by StatefulSet/db at replicas=2
- data-db-2 is held as statefulset_ordinal by StatefulSet/db at replicas=3
- data-db-0 belongs to StatefulSet/db, of 1 hints
- data-db-1 belongs to StatefulSet/db, of 1 hints
- data-db-2 belongs to StatefulSet/db, of 1 hints
- data-gone-1 is free
objects:
- {kind: StatefulSet, metadata: {name: db},
  spec: {replicas: 1, volumeClaimTemplates: [{metadata: {name: data}}]}}
- {kind: Pod, metadata: {name: db-0},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: data-db-0}}]}, status: {phase: Running}}
- {kind: PersistentVolumeClaim, metadata: {name: data-db-0}}
- {kind: PersistentVolumeClaim, metadata: {name: data-db-1}}
- {kind: PersistentVolumeClaim, metadata: {name: data-db-2}}
- {kind: PersistentVolumeClaim, metadata: {name: data-gone-1}}
