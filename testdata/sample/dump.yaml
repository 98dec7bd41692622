# A made-up cluster, in the form that `kubectl get -A -o yaml` writes.
apiVersion: v1
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: shop
    resourceVersion: "1000"
    uid: b2a799b2-5685-40a3-89c7-4f77e7031da8
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: analytics
    resourceVersion: "1037"
    uid: 2f51f5c5-5c1d-43e7-9795-d762aa93c912
  status:
    phase: Active
- apiVersion: v1
  kind: Namespace
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    deletionTimestamp: "2026-11-29T08:00:00Z"
    name: preview
    resourceVersion: "1074"
    uid: 323e25b1-f4ad-4e64-a8db-42feda768f59
  status:
    conditions:
    - lastTransitionTime: "2026-11-29T08:00:05Z"
      message: "Some resources are remaining: widgets.example.com has 1 resource instances"
      reason: SomeResourcesRemain
      status: "True"
      type: NamespaceContentRemaining
    phase: Terminating
- apiVersion: v1
  kind: Node
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: node-1
    resourceVersion: "1111"
    uid: 782d606a-4304-4d3d-9e22-accc8cc75949
  status:
    conditions:
    - lastHeartbeatTime: "2026-12-01T12:00:00Z"
      status: "True"
      type: Ready
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-provisioner.volume.kubernetes.io/finalizer
    name: pvc-5c244cfb-91d6-47fc-8226-c7ee6ea7f2ae
    resourceVersion: "1148"
    uid: 606b3c86-a32e-4ed4-b331-634f2a06142c
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 200Gi
    claimRef:
      name: old-export
      namespace: shop
      uid: 5c244cfb-91d6-47fc-8226-c7ee6ea7f2ae
    csi:
      driver: csi.example.com
      volumeHandle: vol-007260bc
    persistentVolumeReclaimPolicy: Delete
    storageClassName: standard
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pvc-protection
    labels:
      pvc-reclaim/owner: payments
    name: old-export
    namespace: shop
    resourceVersion: "1185"
    uid: 5c244cfb-91d6-47fc-8226-c7ee6ea7f2ae
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 200Gi
    storageClassName: standard
    volumeName: pvc-5c244cfb-91d6-47fc-8226-c7ee6ea7f2ae
  status:
    capacity:
      storage: 200Gi
    conditions:
    - lastTransitionTime: "2026-06-02T12:00:00Z"
      reason: NoPodsUsingPVC
      status: "True"
      type: Unused
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-provisioner.volume.kubernetes.io/finalizer
    name: pvc-ffa2d6fd-8986-420d-a40f-1b9738682eae
    resourceVersion: "1222"
    uid: ea1ea3f8-765c-434f-9582-a42ca5835e8f
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 500Gi
    claimRef:
      name: data-db-0
      namespace: shop
      uid: ffa2d6fd-8986-420d-a40f-1b9738682eae
    csi:
      driver: csi.example.com
      volumeHandle: vol-e55dbd45
    persistentVolumeReclaimPolicy: Delete
    storageClassName: standard
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: data-db-0
    namespace: shop
    resourceVersion: "1259"
    uid: ffa2d6fd-8986-420d-a40f-1b9738682eae
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 500Gi
    storageClassName: standard
    volumeName: pvc-ffa2d6fd-8986-420d-a40f-1b9738682eae
  status:
    capacity:
      storage: 500Gi
    conditions:
    - lastTransitionTime: "2025-03-10T09:01:00Z"
      reason: PodUsingPVC
      status: "False"
      type: Unused
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    name: pvc-7ba4e50f-8820-4b68-b2fb-57f1cbfbd907
    resourceVersion: "1296"
    uid: 656fe987-1ae9-4b60-8fbe-96dea16750a4
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 500Gi
    claimRef:
      name: data-db-1
      namespace: shop
      uid: 7ba4e50f-8820-4b68-b2fb-57f1cbfbd907
    csi:
      driver: csi.example.com
      volumeHandle: vol-6500c448
    persistentVolumeReclaimPolicy: Retain
    storageClassName: standard
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: data-db-1
    namespace: shop
    resourceVersion: "1333"
    uid: 7ba4e50f-8820-4b68-b2fb-57f1cbfbd907
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 500Gi
    storageClassName: standard
    volumeName: pvc-7ba4e50f-8820-4b68-b2fb-57f1cbfbd907
  status:
    capacity:
      storage: 500Gi
    conditions:
    - lastTransitionTime: "2026-09-14T12:00:00Z"
      reason: NoPodsUsingPVC
      status: "True"
      type: Unused
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-provisioner.volume.kubernetes.io/finalizer
    name: pvc-1632dd5b-830c-45d1-9c75-051fc4f0b8cd
    resourceVersion: "1370"
    uid: 7f9c992d-dd13-400c-8dd9-34108f81848d
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 80Gi
    claimRef:
      name: monthly-report
      namespace: analytics
      uid: 1632dd5b-830c-45d1-9c75-051fc4f0b8cd
    csi:
      driver: csi.example.com
      volumeHandle: vol-21da46f9
    persistentVolumeReclaimPolicy: Delete
    storageClassName: standard
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: monthly-report
    namespace: analytics
    resourceVersion: "1407"
    uid: 1632dd5b-830c-45d1-9c75-051fc4f0b8cd
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 80Gi
    storageClassName: standard
    volumeName: pvc-1632dd5b-830c-45d1-9c75-051fc4f0b8cd
  status:
    capacity:
      storage: 80Gi
    conditions:
    - lastTransitionTime: "2026-11-01T12:00:00Z"
      reason: NoPodsUsingPVC
      status: "True"
      type: Unused
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-provisioner.volume.kubernetes.io/finalizer
    name: pvc-ae61ca4c-0b66-48ae-b92e-01c8de17dab0
    resourceVersion: "1444"
    uid: fccaf43a-57cd-438f-986b-e4eec677afed
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 50Gi
    claimRef:
      name: scratch
      namespace: analytics
      uid: ae61ca4c-0b66-48ae-b92e-01c8de17dab0
    csi:
      driver: csi.example.com
      volumeHandle: vol-989dd074
    persistentVolumeReclaimPolicy: Delete
    storageClassName: standard
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: scratch
    namespace: analytics
    resourceVersion: "1481"
    uid: ae61ca4c-0b66-48ae-b92e-01c8de17dab0
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 50Gi
    storageClassName: standard
    volumeName: pvc-ae61ca4c-0b66-48ae-b92e-01c8de17dab0
  status:
    capacity:
      storage: 50Gi
    conditions:
    - lastTransitionTime: "2026-10-20T12:00:00Z"
      reason: NoPodsUsingPVC
      status: "True"
      type: Unused
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-provisioner.volume.kubernetes.io/finalizer
    name: pvc-f01656bc-f4d8-4cbf-93dd-e452da974e33
    resourceVersion: "1518"
    uid: 549fc693-a055-4d67-afd2-da43237e9947
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 20Gi
    claimRef:
      name: import
      namespace: analytics
      uid: f01656bc-f4d8-4cbf-93dd-e452da974e33
    csi:
      driver: csi.example.com
      volumeHandle: vol-93473a73
    persistentVolumeReclaimPolicy: Delete
    storageClassName: standard
  status:
    phase: Bound
- apiVersion: v1
  kind: PersistentVolumeClaim
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    deletionTimestamp: "2026-11-28T12:00:00Z"
    finalizers:
    - kubernetes.io/pvc-protection
    name: import
    namespace: analytics
    resourceVersion: "1555"
    uid: f01656bc-f4d8-4cbf-93dd-e452da974e33
  spec:
    accessModes:
    - ReadWriteOnce
    resources:
      requests:
        storage: 20Gi
    storageClassName: standard
    volumeName: pvc-f01656bc-f4d8-4cbf-93dd-e452da974e33
  status:
    capacity:
      storage: 20Gi
    conditions:
    - lastTransitionTime: "2026-11-10T12:00:00Z"
      reason: NoPodsUsingPVC
      status: "True"
      type: Unused
    phase: Bound
- apiVersion: v1
  kind: PersistentVolume
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    finalizers:
    - kubernetes.io/pv-protection
    - external-provisioner.volume.kubernetes.io/finalizer
    name: pvc-65889349-43fc-4f84-a13a-fe49a4f241b8
    resourceVersion: "1592"
    uid: f8df6c0c-5a9c-4c28-9697-431d27b32811
  spec:
    accessModes:
    - ReadWriteOnce
    capacity:
      storage: 100Gi
    claimRef:
      name: cache
      namespace: analytics
      uid: 65889349-43fc-4f84-a13a-fe49a4f241b8
    csi:
      driver: csi.example.com
      volumeHandle: vol-0fea6a13
    persistentVolumeReclaimPolicy: Delete
    storageClassName: standard
  status:
    lastPhaseTransitionTime: "2026-11-30T12:00:00Z"
    phase: Released
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: db-0
    namespace: shop
    ownerReferences:
    - apiVersion: apps/v1
      controller: true
      kind: StatefulSet
      name: db
      uid: 5f2b9603-5475-4da4-9cf1-d782aaf241e8
    resourceVersion: "1629"
    uid: 95498cd5-3644-402b-8ad9-1821c2e2583f
  spec:
    containers:
    - image: example.com/app:1
      name: main
    nodeName: node-1
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: data-db-0
  status:
    phase: Running
- apiVersion: v1
  kind: Pod
  metadata:
    creationTimestamp: "2026-11-10T11:00:00Z"
    name: import-x7k2p
    namespace: analytics
    ownerReferences:
    - apiVersion: batch/v1
      controller: true
      kind: Job
      name: import
      uid: b654e044-a649-4410-a614-a17e26fb8bf4
    resourceVersion: "1666"
    uid: 0f8b71c4-61f2-463a-8762-c49848dc0964
  spec:
    containers:
    - image: example.com/app:1
      name: main
    nodeName: node-1
    volumes:
    - name: data
      persistentVolumeClaim:
        claimName: import
  status:
    phase: Succeeded
- apiVersion: apps/v1
  kind: StatefulSet
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: db
    namespace: shop
    resourceVersion: "1703"
    uid: 5f2b9603-5475-4da4-9cf1-d782aaf241e8
  spec:
    replicas: 1
    template:
      spec:
        containers:
        - image: example.com/db:1
          name: main
    volumeClaimTemplates:
    - metadata:
        name: data
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: "2026-11-10T11:00:00Z"
    name: import
    namespace: analytics
    resourceVersion: "1740"
    uid: b654e044-a649-4410-a614-a17e26fb8bf4
  spec:
    template:
      spec:
        containers:
        - image: example.com/app:1
          name: main
        volumes:
        - name: data
          persistentVolumeClaim:
            claimName: import
- apiVersion: batch/v1
  kind: CronJob
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: report
    namespace: analytics
    resourceVersion: "1777"
    uid: 08bfb772-49b5-4b25-b3dd-958dab3ff4dc
  spec:
    jobTemplate:
      spec:
        template:
          spec:
            containers:
            - image: example.com/app:1
              name: main
            volumes:
            - name: data
              persistentVolumeClaim:
                claimName: monthly-report
    schedule: "0 11 1 */2 *"
- apiVersion: storage.k8s.io/v1
  kind: VolumeAttachment
  metadata:
    creationTimestamp: "2025-03-10T09:00:00Z"
    name: csi-4f1c
    resourceVersion: "1814"
    uid: 54942cfa-ba5f-4487-bc07-c2b561bb1ace
  spec:
    attacher: csi.example.com
    nodeName: node-1
    source:
      persistentVolumeName: pvc-65889349-43fc-4f84-a13a-fe49a4f241b8
  status:
    attached: true
    detachError:
      message: the disk is busy
- apiVersion: snapshot.storage.k8s.io/v1
  kind: VolumeSnapshot
  metadata:
    creationTimestamp: "2026-07-01T12:00:00Z"
    name: old-export-final
    namespace: shop
    resourceVersion: "1851"
    uid: 4afd1c59-751c-405c-bb55-87faa4913d53
  spec:
    source:
      persistentVolumeClaimName: old-export
  status:
    creationTime: "2026-07-01T12:00:00Z"
    readyToUse: true
- apiVersion: v1
  involvedObject:
    kind: PersistentVolume
    name: pvc-65889349-43fc-4f84-a13a-fe49a4f241b8
  kind: Event
  lastTimestamp: "2026-11-30T12:01:00Z"
  message: timed out
  metadata:
    creationTimestamp: "2026-11-30T12:01:00Z"
    name: pvc-65889349-43fc-4f84-a13a-fe49a4f241b8.a
    namespace: default
    resourceVersion: "1888"
    uid: ca6ef04f-33c5-4a1c-85ba-267b61ff5b41
  reason: VolumeFailedDelete
  source:
    component: csi.example.com
  type: Warning
- apiVersion: v1
  involvedObject:
    kind: PersistentVolume
    name: pvc-65889349-43fc-4f84-a13a-fe49a4f241b8
  kind: Event
  lastTimestamp: "2026-12-01T11:55:00Z"
  message: the volume is still attached to node-1
  metadata:
    creationTimestamp: "2026-11-30T12:01:00Z"
    name: pvc-65889349-43fc-4f84-a13a-fe49a4f241b8.b
    namespace: default
    resourceVersion: "1925"
    uid: b6df5eb0-e8a5-45f2-b4d7-022818ec97cd
  reason: VolumeFailedDelete
  source:
    component: csi.example.com
  type: Warning
kind: List
