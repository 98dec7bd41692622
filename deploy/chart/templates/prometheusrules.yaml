{{- if .Values.prometheusOperator.enabled }}
{{- range $path, $_ := .Files.Glob "files/rules/*.rules.yaml" }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "pvc-reclaim.name" $ }}-{{ base $path | trimSuffix ".rules.yaml" }}
  namespace: {{ quote $.Release.Namespace }}
  labels:
    {{- include "pvc-reclaim.monitoringLabels" $ | nindent 4 }}
spec:
  {{- $.Files.Get $path | nindent 2 }}
{{- end }}
{{- end }}
