# After kubernetes/kube-state-metrics#694: the watches died, and the claims are still served.
rule_files: [../../../rules/recording.rules.yaml]
evaluation_interval: 1m
group_eval_order: [pvc-reclaim-clock, pvc-reclaim-inventory]
tests:
- name: evidence that is down lists nothing
  input_series:
  - {series: 'pvc_reclaim_policy_tolerance_seconds{instance="a"}', values: 0x30}
  - {series: 'pvc_reclaim_policy_required_sources{instance="a"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_required{instance="a", source="pod_watch"}', values: 1x30}
  - {series: 'pvc_reclaim_evidence_up{instance="a", source="pod_watch"}', values: 1x11 0x20}
  - {series: 'pvc_reclaim_evidence_since_timestamp_seconds{instance="a", source="pod_watch"}', values: 0x30}
  - {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{instance="a", source="pod_watch"}', values: 0+60x11 660x20}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", namespace="shop", uid="c", state="idle"}', values: 1024x30}
  - {series: 'pvc_reclaim_claim_last_referenced_timestamp_seconds{instance="a", namespace="shop", uid="c", use="none"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_unused_transition_timestamp_seconds{instance="a", namespace="shop", uid="c", status="True"}', values: 0x30}
  - {series: 'pvc_reclaim_claim_retention_seconds{instance="a", namespace="shop", uid="c"}', values: 600x30}
  - {series: 'pvc_reclaim_claim_holds{instance="a", namespace="shop", uid="c"}', values: 0x30}
  promql_expr_test:
  - {eval_time: 11m, expr: 'sum by (namespace) (pvc:pvc_reclaim_candidate:bytes)', exp_samples: [{labels: '{namespace="shop"}', value: 1024}]}
  - {eval_time: 12m, expr: 'sum by (namespace) (pvc:pvc_reclaim_candidate:bytes)', exp_samples: []}
  - {eval_time: 30m, expr: 'sum by (namespace) (pvc:pvc_reclaim_candidate:bytes)', exp_samples: []}
