apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "pvc-reclaim.name" . }}-policy
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- include "pvc-reclaim.labels" (list . "policy") | nindent 4 }}
data:
  policy.yaml: |
    {{- .Values.policy | default dict | toYaml | nindent 4 }}
