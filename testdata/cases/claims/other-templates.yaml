# Every other kind of workload holds what its template names.
want:
- data is held as workload_template by DaemonSet/w
- data is held as workload_template by Job/w
- data is held as workload_template by ReplicaSet/w
- data is held as workload_template by StatefulSet/w
- data-2 is free
objects:
- {kind: DaemonSet, metadata: {name: w},
  spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}}}
- {kind: Job, metadata: {name: w},
  spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}}}
- {kind: ReplicaSet, metadata: {name: w},
  spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}}}
- {kind: StatefulSet, metadata: {name: w},
  spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: data}}]}}}}
- {kind: PersistentVolumeClaim, metadata: {name: data}}
- {kind: PersistentVolumeClaim, metadata: {name: data-2}}
