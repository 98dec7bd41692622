# Edit this file and policy.yaml, then `kubectl apply -k` this folder. docs/install.md explains them.
# Don't add `namespace:`, which would also move the Role out of kube-system.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
- namespace.yaml
- generated/exporter.yaml
- generated/prometheus-operator.yaml # Remove this line if you don't run the operator.
- generated/dashboards.yaml

# No image is published: build the Dockerfile, and push it to your registry.
images:
- name: pvc-reclaim-exporter
  newName: YOUR-REGISTRY/pvc-reclaim-exporter

# kube-prometheus-stack ignores the ServiceMonitor and the rules unless this is the name of ITS Helm release.
labels:
- pairs:
    release: kube-prometheus-stack

configMapGenerator:
- name: pvc-reclaim-exporter-policy
  namespace: pvc-reclaim
  behavior: replace
  files: [policy.yaml]
  options:
    # A new name would restart the Pods.
    disableNameSuffixHash: true
