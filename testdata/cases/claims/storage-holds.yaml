# What the storage layer still does with a claim. A finalizer alone proves nothing.
want:
- done is held as finished_pod by Pod/job-x of Job/job
- attached is held as attached by VolumeAttachment/va on Node/node-1
- source is held as data_source by PersistentVolumeClaim/shop/copy
- source is held as data_source by PersistentVolumeClaim/bank/far
- source is held as data_source by VolumeSnapshot/cutting
- copy is unbound
- far is unbound
- copied is free
- ready-copy is free
- twin is held as shared_backend by PersistentVolume/second
- second is a Released Retain volume of 50 GiB from shop/data
- other-driver is free
objects:
- {kind: PersistentVolumeClaim, metadata: {name: done}}
- {kind: Pod, metadata: {name: job-x, ownerReferences: [{kind: Job, name: job, uid: job, controller: true}]},
  spec: {nodeName: node-1, volumes: [{persistentVolumeClaim: {claimName: done}}]}, status: {phase: Succeeded}}
- {kind: PersistentVolumeClaim, metadata: {name: attached},
  spec: {volumeName: mounted}}
- {kind: PersistentVolume, metadata: {name: mounted},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: mounted}},
  status: {phase: Bound}}
- {kind: VolumeAttachment, metadata: {name: va},
  spec: {nodeName: node-1, source: {persistentVolumeName: mounted}}}
- {kind: Node, metadata: {name: node-1},
  status: {conditions: [{type: Ready, status: "True"}]}}
- {kind: PersistentVolumeClaim, metadata: {name: source}}
- {kind: PersistentVolumeClaim, metadata: {name: copy},
  spec: {dataSource: {kind: PersistentVolumeClaim, name: source}}, status: {phase: Pending}}
- {kind: PersistentVolumeClaim, metadata: {name: far, namespace: bank},
  spec: {dataSourceRef: {kind: PersistentVolumeClaim, namespace: shop, name: source}}, status: {phase: Pending}}
- {kind: VolumeSnapshot, metadata: {name: cutting},
  spec: {source: {persistentVolumeClaimName: source}}}
- {kind: PersistentVolumeClaim, metadata: {name: copied, finalizers: [provisioner.storage.kubernetes.io/cloning-protection]}}
- {kind: PersistentVolumeClaim, metadata: {name: ready-copy},
  spec: {dataSource: {kind: PersistentVolumeClaim, name: copied}}}
- {kind: VolumeSnapshot, metadata: {name: cut},
  spec: {source: {persistentVolumeClaimName: copied}}, status: {readyToUse: true}}
- {kind: PersistentVolumeClaim, metadata: {name: twin},
  spec: {volumeName: first}}
- {kind: PersistentVolume, metadata: {name: first},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: disk-1}},
  status: {phase: Bound}}
- {kind: PersistentVolume, metadata: {name: second},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Retain, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: disk-1}},
  status: {phase: Released}}
- {kind: PersistentVolumeClaim, metadata: {name: other-driver},
  spec: {volumeName: third}}
- {kind: PersistentVolume, metadata: {name: third},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: other.example.com, volumeHandle: disk-1}},
  status: {phase: Bound}}
