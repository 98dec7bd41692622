# After kubevirt/kubevirt#10373: nothing on the claim says that a machine needs it.
want:
- disk1 is held as custom_resource by VirtualMachine/vm1
- plain is held as custom_resource by VirtualMachine/vm1
- dump is held as custom_resource by VirtualMachine/vm1
- base is held as custom_resource by VirtualMachine/vm1
- templated is held as custom_resource by VirtualMachine/vm1
- root is free
objects:
- {apiVersion: kubevirt.io/v1, kind: VirtualMachine, metadata: {name: vm1},
  spec: {runStrategy: Halted, dataVolumeTemplates: [{metadata: {name: templated}}], template: {spec: {volumes: [
    {name: root, dataVolume: {name: disk1}}, {persistentVolumeClaim: {claimName: plain}}, {memoryDump: {claimName: dump}},
    {ephemeral: {persistentVolumeClaim: {claimName: base}}}]}}}}
- {kind: PersistentVolumeClaim, metadata: {name: disk1}}
- {kind: PersistentVolumeClaim, metadata: {name: plain}}
- {kind: PersistentVolumeClaim, metadata: {name: dump}}
- {kind: PersistentVolumeClaim, metadata: {name: base}}
- {kind: PersistentVolumeClaim, metadata: {name: templated}}
- {kind: PersistentVolumeClaim, metadata: {name: root}}
