# After hjacobs/kube-janitor#65: between runs there is no Pod.
want:
- work is held as workload_template by CronJob/nightly
- elsewhere is free
objects:
- {kind: CronJob, metadata: {name: nightly},
  spec: {suspend: true, jobTemplate: {spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: work}}]}}}}}}
- {kind: CronJob, metadata: {name: nightly, namespace: bank},
  spec: {jobTemplate: {spec: {template: {spec: {volumes: [{persistentVolumeClaim: {claimName: elsewhere}}]}}}}}}
- {kind: PersistentVolumeClaim, metadata: {name: work}}
- {kind: PersistentVolumeClaim, metadata: {name: elsewhere}}
