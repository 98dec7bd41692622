{{- if .Values.dashboards.enabled }}
{{- range $path, $_ := .Files.Glob "files/dashboards/*.json" }}
{{- /* The sidecar puts everyone's files in one folder, so the key needs a prefix too. */}}
{{- $name := print "pvc-reclaim-dashboard-" (base $path | trimSuffix ".json" | trimPrefix "pvc-reclaim-") }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}
  namespace: {{ $.Values.dashboards.namespace | default $.Release.Namespace | quote }}
  labels:
    {{- include "pvc-reclaim.labels" (list $ "dashboard" (dict "grafana_dashboard" "1")) | nindent 4 }}
  {{- with $.Values.dashboards.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{ $name }}.json: |
    {{- $.Files.Get $path | trim | nindent 4 }}
{{- end }}
{{- end }}
