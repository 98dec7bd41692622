# A kind that can't be read withholds nothing once it is switched off, and nodes never do.
policy: {custom_resources: [{group: kubevirt.io, kind: VirtualMachine, enabled: false}]}
unreadable: [virtualmachines.kubevirt.io, nodes]
want:
- data is free
objects:
- {kind: PersistentVolumeClaim, metadata: {name: data}}
