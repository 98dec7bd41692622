# After velero-io/velero#7252: a volume without a claim still costs. A class without a price is never free.
rule_files: [../../../rules/recording.rules.yaml]
evaluation_interval: 1m
group_eval_order: [pvc-reclaim-clock, pvc-reclaim-inventory]
tests:
- input_series:
  - {series: 'pvc_reclaim_policy_price_per_gibibyte_month{instance="a", storageclass="gp3", currency="USD"}', values: 0.5x5}
  - {series: 'pvc_reclaim_policy_price_per_gibibyte_month{instance="b", storageclass="gp3", currency="USD"}', values: 0.5x5}
  - {series: 'pvc_reclaim_volume_info{instance="a", persistentvolume="left", phase="Released", storageclass="gp3"}', values: 1x5}
  - {series: 'pvc_reclaim_volume_info{instance="b", persistentvolume="left", phase="Released", storageclass="gp3"}', values: 1x5}
  - {series: 'pvc_reclaim_volume_capacity_bytes{instance="a", persistentvolume="left"}', values: 53687091200x5}
  - {series: 'pvc_reclaim_volume_capacity_bytes{instance="b", persistentvolume="left"}', values: 53687091200x5}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", uid="1", storageclass="gp3", reclaim_policy="Delete", state="in_use"}', values: 1073741824x5}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", uid="2", storageclass="gp3", reclaim_policy="Retain", state="deleting"}', values: 2147483648x5}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", uid="3", storageclass="nfs", reclaim_policy="Delete", state="idle"}', values: 1024x5}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", uid="4", storageclass="gp3", state="unbound"}', values: 1024x5}
  - {series: 'pvc_reclaim_claim_capacity_bytes{instance="a", uid="5", storageclass="gp3", state="deleting"}', values: 1024x5}
  - {series: 'pvc_reclaim_volume_info{instance="a", persistentvolume="share", phase="Released", storageclass="nfs"}', values: 1x5}
  - {series: 'pvc_reclaim_volume_capacity_bytes{instance="a", persistentvolume="share"}', values: 2048x5}
  promql_expr_test:
  - {eval_time: 2m, expr: 'sum by (persistentvolume) (pv:pvc_reclaim_unpriced:bytes)', exp_samples: [{labels: '{persistentvolume="share"}', value: 2048}]}
  - {eval_time: 2m, expr: 'sum by (persistentvolume, currency) (pv:pvc_reclaim_cost:monthly)', exp_samples: [{labels: '{persistentvolume="left", currency="USD"}', value: 25}]}
  - eval_time: 2m
    expr: sum by (reclaim_policy) (namespace_storageclass:pvc_reclaim_cost:monthly)
    exp_samples: [{labels: '{reclaim_policy="Delete"}', value: 0.5}, {labels: '{reclaim_policy="Retain"}', value: 1}]
  - {eval_time: 2m, expr: 'sum by (storageclass) (namespace_storageclass:pvc_reclaim_unpriced:bytes)', exp_samples: [{labels: '{storageclass="nfs"}', value: 1024}]}
