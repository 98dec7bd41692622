# After cloudnative-pg/cloudnative-pg#6652: it is just an ownerless claim with an annotation.
want:
- pg-1 is held as keep_marker by cnpg.io/pvcStatus
- pg-2 is free
objects:
- {kind: PersistentVolumeClaim, metadata: {name: pg-1, annotations: {cnpg.io/pvcStatus: detached}}}
- {kind: PersistentVolumeClaim, metadata: {name: pg-2, annotations: {cnpg.io/pvcStatus: ready}}}
