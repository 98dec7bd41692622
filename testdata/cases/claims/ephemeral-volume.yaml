# After yonahd/kor#402: no claimName names the claim of a generic ephemeral volume.
want:
- web-scratch is in use
- web-scratch belongs to Pod/web, of 1 hints
- web-other is free
objects:
- {kind: Pod, metadata: {name: web},
  spec: {volumes: [{name: scratch, ephemeral: {}}]}, status: {phase: Running}}
- {kind: PersistentVolumeClaim, metadata: {name: web-scratch, ownerReferences: [{kind: Pod, name: web, uid: web, controller: true}]}}
- {kind: PersistentVolumeClaim, metadata: {name: web-other}}
