{{/*
Warns if the cluster has Prometheus objects and none selects what the chart made. It goes by
matchLabels alone, so that it never warns wrongly.
*/}}
{{- define "pvc-reclaim.selectionWarning" -}}
{{- if .Capabilities.APIVersions.Has "monitoring.coreos.com/v1/Prometheus" }}
{{- $ours := include "pvc-reclaim.monitoringLabels" . | fromYaml }}
{{- $servers := (lookup "monitoring.coreos.com/v1" "Prometheus" "" "").items | default list }}
{{- $misses := list }}
{{- range $server := $servers }}
{{- $missing := list }}
{{- range list "serviceMonitorSelector" "ruleSelector" }}
{{- range $key, $value := dig "spec" . "matchLabels" dict $server }}
{{- if ne (get $ours $key) $value }}{{ $missing = append $missing (printf "%s=%s" $key $value) }}{{ end }}
{{- end }}
{{- end }}
{{- with $missing }}
{{- $misses = append $misses (printf "%s/%s wants %s" $server.metadata.namespace $server.metadata.name (uniq . | join ", ")) }}
{{- end }}
{{- end }}
{{- if and $servers (eq (len $misses) (len $servers)) }}
WARNING: NO PROMETHEUS SELECTS THIS RELEASE. Put the labels that yours wants in prometheusOperator.labels:
{{- range $misses }}
  {{ . }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
