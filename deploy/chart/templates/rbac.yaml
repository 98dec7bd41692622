{{- $name := include "pvc-reclaim.name" . }}
{{- $labels := include "pvc-reclaim.labels" (list . "exporter") -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
  labels:
    {{- $labels | nindent 4 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $name }}
  labels:
    {{- $labels | nindent 4 }}
rules:
{{ include "pvc-reclaim.inventoryRules" (list . "[list, watch]") }}
# The API server reports its feature gates here.
- nonResourceURLs: [/metrics]
  verbs: [get]
{{- if hasPrefix "/apis/metrics.eks.amazonaws.com/" .Values.controllerManagerURL }}
- apiGroups: [metrics.eks.amazonaws.com]
  resources: [kcm/metrics]
  verbs: [get]
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: {{ $name }}
  labels:
    {{- $labels | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: ClusterRole
  name: {{ $name }}
subjects:
- kind: ServiceAccount
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: {{ $name }}
  namespace: kube-system
  labels:
    {{- $labels | nindent 4 }}
rules:
# The API servers' leases have generated names. A get reads etcd, which is what shows a restore.
- apiGroups: [coordination.k8s.io]
  resources: [leases]
  verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: {{ $name }}
  namespace: kube-system
  labels:
    {{- $labels | nindent 4 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: {{ $name }}
subjects:
- kind: ServiceAccount
  name: {{ $name }}
  namespace: {{ quote .Release.Namespace }}
