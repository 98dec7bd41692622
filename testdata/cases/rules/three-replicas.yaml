# After bitnami/charts#5143: more replicas must not break a join, or count twice.
rule_files: [../../../rules/recording.rules.yaml]
evaluation_interval: 1m
group_eval_order: [pvc-reclaim-clock, pvc-reclaim-inventory]
tests:
- name: three replicas answer as one
  input_series:
  - {series: 'pvc_reclaim_policy_tolerance_seconds{instance="a"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_required_sources{instance="a"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_required{instance="a", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_up{instance="a", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_since_timestamp_seconds{instance="a", source="pod_watch"}', values: 0x30}
  - {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{instance="a", source="pod_watch"}', values: 0+60x30}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", namespace="shop", uid="c", state="idle"}', values: 1024x30}
  - {series: 'pvc_reclaim_claim_last_referenced_timestamp_seconds{instance="a", namespace="shop", uid="c", use="none"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_unused_transition_timestamp_seconds{instance="a", namespace="shop", uid="c", status="True"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_retention_seconds{instance="a", namespace="shop", uid="c"}', values: 600x30}
  - {series: 'pvc_reclaim_claim_holds{instance="a", namespace="shop", uid="c"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_tolerance_seconds{instance="b"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_required_sources{instance="b"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_required{instance="b", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_up{instance="b", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_since_timestamp_seconds{instance="b", source="pod_watch"}', values: 0x30}
  - {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{instance="b", source="pod_watch"}', values: 0+60x30}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="b", namespace="shop", uid="c", state="idle"}', values: 1024x30}
  - {series: 'pvc_reclaim_claim_last_referenced_timestamp_seconds{instance="b", namespace="shop", uid="c", use="none"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_unused_transition_timestamp_seconds{instance="b", namespace="shop", uid="c", status="True"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_retention_seconds{instance="b", namespace="shop", uid="c"}', values: 600x30}
  - {series: 'pvc_reclaim_claim_holds{instance="b", namespace="shop", uid="c"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_tolerance_seconds{instance="c"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_required_sources{instance="c"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_required{instance="c", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_up{instance="c", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_since_timestamp_seconds{instance="c", source="pod_watch"}', values: 0x30}
  - {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{instance="c", source="pod_watch"}', values: 0+60x30}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="c", namespace="shop", uid="c", state="idle"}', values: 1024x30}
  - {series: 'pvc_reclaim_claim_last_referenced_timestamp_seconds{instance="c", namespace="shop", uid="c", use="none"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_unused_transition_timestamp_seconds{instance="c", namespace="shop", uid="c", status="True"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_retention_seconds{instance="c", namespace="shop", uid="c"}', values: 600x30}
  - {series: 'pvc_reclaim_claim_holds{instance="c", namespace="shop", uid="c"}', values: 0x30}
  promql_expr_test:
  - {eval_time: 9m, expr: 'sum by (namespace) (pvc:pvc_reclaim_candidate:bytes)', exp_samples: []}
  - {eval_time: 10m, expr: 'sum by (namespace) (pvc:pvc_reclaim_candidate:bytes)', exp_samples: [{labels: '{namespace="shop"}', value: 1024}]}
