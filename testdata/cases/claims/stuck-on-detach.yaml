# After kubernetes-sigs/vsphere-csi-driver#266: Released and not Terminating, but stuck all the same.
want:
- released is a Released Delete volume of 50 GiB from shop/data
- released waits for detach_error VolumeAttachment/va-1 on Node/node-1 disk is busy
- va-1 is left over with claim_missing
- terminating is a Released Delete volume of 50 GiB from shop/data
- terminating waits for detach_error VolumeAttachment/va-2 on Node/node-1 disk is busy
- va-2 is left over with claim_missing
- kept is a Released Retain volume of 50 GiB from shop/data
objects:
- {kind: Node, metadata: {name: node-1},
  status: {conditions: [{type: Ready, status: "True"}]}}
- {kind: PersistentVolume, metadata: {name: released, finalizers: [external-attacher/csi-vsphere-vmware-com]},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.vsphere.vmware.com, volumeHandle: released}},
  status: {phase: Released}}
- {kind: VolumeAttachment, metadata: {name: va-1},
  spec: {nodeName: node-1, source: {persistentVolumeName: released}}, status: {detachError: {message: disk is busy}}}
- {kind: PersistentVolume, metadata: {name: terminating, deletionTimestamp: "2026-01-01T00:00:00Z", finalizers: [external-attacher/csi-vsphere-vmware-com]},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Delete, claimRef: {namespace: shop, name: data}, csi: {driver: csi.vsphere.vmware.com, volumeHandle: terminating}},
  status: {phase: Released}}
- {kind: VolumeAttachment, metadata: {name: va-2},
  spec: {nodeName: node-1, source: {persistentVolumeName: terminating}}, status: {detachError: {message: disk is busy}}}
- {kind: PersistentVolume, metadata: {name: kept},
  spec: {capacity: {storage: 50Gi}, persistentVolumeReclaimPolicy: Retain, claimRef: {namespace: shop, name: data}, csi: {driver: csi.example.com, volumeHandle: kept}},
  status: {phase: Released}}
