apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "pvc-reclaim.name" . }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "pvc-reclaim.labels" (list . "exporter") | nindent 4 }}
spec:
  minAvailable: 1
  # A Pod that isn't Ready has not taken the clock over, so it need not hold up a drain.
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      {{- include "pvc-reclaim.selector" . | nindent 6 }}
