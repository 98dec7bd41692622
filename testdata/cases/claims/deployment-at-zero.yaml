# After hjacobs/kube-janitor#71. A ReplicaSet that is only a Deployment's history holds nothing.
want:
- shared is held as workload_template by Deployment/app
- former is free
objects:
- {kind: Deployment, metadata: {name: app},
  spec: {replicas: 0, template: {spec: {volumes: [{persistentVolumeClaim: {claimName: shared}}]}}}}
- {kind: ReplicaSet, metadata: {name: app-1, ownerReferences: [{kind: Deployment, name: app, uid: app, controller: true}]},
  spec: {replicas: 0, template: {spec: {volumes: [{persistentVolumeClaim: {claimName: former}}]}}}}
- {kind: PersistentVolumeClaim, metadata: {name: shared}}
- {kind: PersistentVolumeClaim, metadata: {name: former}}
