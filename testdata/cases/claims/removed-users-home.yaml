# After jupyterhub/kubespawner#924: it looks like any logged-out user's, and has no owner.
want:
- claim-removed is free
- claim-online is in use
objects:
- {kind: PersistentVolumeClaim, metadata: {name: claim-removed, labels: {component: singleuser-storage, app.kubernetes.io/instance: hub}}}
- {kind: PersistentVolumeClaim, metadata: {name: claim-online}}
- {kind: Pod, metadata: {name: jupyter-online},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: claim-online}}]}, status: {phase: Running}}
