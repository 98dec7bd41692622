# What takes hours, at one sample and one evaluation every 30 minutes, since each evaluation costs time.
rule_files: [../recording.rules.yaml, ../alerts.rules.yaml]
group_eval_order: [pvc-reclaim-clock, pvc-reclaim-evidence-alerts]
evaluation_interval: 30m
tests:
- name: a restart that loses over an hour is reported, for an hour
  interval: 30m
  input_series:
  - &alive {series: pvc_reclaim_policy_info, values: 1x60}
  - &tolerance {series: pvc_reclaim_policy_tolerance_seconds, values: 0x10}
  - &sources {series: pvc_reclaim_policy_required_sources, values: 1x10}
  - &up {series: &up_name 'pvc_reclaim_evidence_up{source="api"}', values: 1x10}
  - &verified {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{source="api"}', values: 0+1800x10}
  - &restart {series: &since 'pvc_reclaim_evidence_since_timestamp_seconds{source="api"}', values: -1771x1 1830x8}
  promql_expr_test:
  - {eval_time: 90m, expr: &restarted 'count(ALERTS{alertname="PVCReclaimClockRestarted", alertstate="firing"})', exp_samples: [{value: 1}]}
  - {eval_time: 2h, expr: *restarted}

- name: losing just an hour is no news
  interval: 30m
  input_series: [*alive, *tolerance, *sources, *up, *verified, {series: *since, values: -1770x1 1830x8}]
  promql_expr_test:
  - {eval_time: 90m, expr: *restarted}

- name: a forgiven gap is no restart
  interval: 30m
  input_series: [*alive, *sources, *up, *verified, *restart, {series: pvc_reclaim_policy_tolerance_seconds, values: 30x10}]
  promql_expr_test:
  - {eval_time: 90m, expr: *restarted}

- name: a gap of over a day is reported once it has closed
  interval: 30m
  input_series:
  - *alive
  - {series: pvc_reclaim_policy_tolerance_seconds, values: 0x60}
  - {series: pvc_reclaim_policy_required_sources, values: 1x60}
  - {series: *up_name, values: 1 0x51 1x5}
  - {series: *since, values: 0 _x52 95000x5}
  - {series: 'pvc_reclaim_evidence_verified_timestamp_seconds{source="api"}', values: 0+1800x60}
  promql_expr_test:
  - {eval_time: 26h, expr: *restarted}
  - {eval_time: 27h, expr: *restarted, exp_samples: [{value: 1}]}

- name: a retired cluster is forgotten after a day
  interval: 30m
  input_series: [*alive, {series: 'pvc_reclaim_policy_info{cluster="retired"}', values: 1 stale}]
  promql_expr_test:
  - {eval_time: 23h30m, expr: &gone 'count by (cluster) (ALERTS{alertstate="firing"})', exp_samples: [{labels: '{cluster="retired"}', value: 1}]}
  - {eval_time: 24h30m, expr: *gone}
