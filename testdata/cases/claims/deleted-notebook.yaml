# After kubeflow/kubeflow#3840: one Notebook was deleted, and its twin only stopped.
want:
- workspace-nb is free
- workspace-twin is held as custom_resource by Notebook/twin
objects:
- {apiVersion: kubeflow.org/v1, kind: Notebook, metadata: {name: twin, annotations: {kubeflow-resource-stopped: "true"}},
  spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: workspace-twin}}]}}}}
- {kind: PersistentVolumeClaim, metadata: {name: workspace-nb}}
- {kind: PersistentVolumeClaim, metadata: {name: workspace-twin}}
