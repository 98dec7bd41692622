apiVersion: v1
kind: Namespace
metadata:
  name: pvc-reclaim
  labels:
    pod-security.kubernetes.io/enforce: restricted
