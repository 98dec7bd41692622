# After kubernetes-sigs/kubernetes-mixin#105: the scrape put the exporter's namespace on every claim.
rule_files: [../../../rules/recording.rules.yaml]
evaluation_interval: 1m
group_eval_order: [pvc-reclaim-clock, pvc-reclaim-inventory]
tests:
- name: no candidate under a wrong name
  input_series:
  - {series: 'pvc_reclaim_policy_tolerance_seconds{instance="a"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_required_sources{instance="a"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_required{instance="a", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_up{instance="a", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_since_timestamp_seconds{instance="a", source="pod_watch"}', values: 0x30}
  - {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{instance="a", source="pod_watch"}', values: 0+60x30}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", namespace="monitoring", exported_namespace="shop", uid="c", state="idle"}', values: 1024x30}
  - {series: 'pvc_reclaim_claim_last_referenced_timestamp_seconds{instance="a", namespace="monitoring", exported_namespace="shop", uid="c", use="none"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_unused_transition_timestamp_seconds{instance="a", namespace="monitoring", exported_namespace="shop", uid="c", status="True"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_retention_seconds{instance="a", namespace="monitoring", exported_namespace="shop", uid="c"}', values: 600x30}
  - {series: 'pvc_reclaim_claim_holds{instance="a", namespace="monitoring", exported_namespace="shop", uid="c"}', values: 0x30}
  promql_expr_test:
  - {eval_time: 20m, expr: 'sum by (namespace) (pvc:pvc_reclaim_candidate:bytes)', exp_samples: []}
  - {eval_time: 20m, expr: 'count(cluster:pvc_reclaim_proven:timestamp_seconds)', exp_samples: [{value: 2}]}
