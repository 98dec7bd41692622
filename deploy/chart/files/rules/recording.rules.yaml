# The policy clock of pvc-reclaim-exporter. docs/rules.md explains it.
# Generated from rules/source by `make generate`, where it is easier to read.
groups:
- name: pvc-reclaim-clock
  rules:
  - record: cluster:pvc_reclaim_tolerance:seconds
    expr: min by (cluster) (pvc_reclaim_policy_tolerance_seconds)

  # The relay: the recorded start survives only if the reported stretch touches the recorded one.
  # It moves back only for a replica that has caught up with it.
  - record: source:pvc_reclaim_unbroken:timestamp_seconds
    labels: {edge: since}
    expr: |
      max by (cluster, source) (last_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}[1h])) > min by (cluster, source) (pvc_reclaim_evidence_verified_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300))
      or
      min by (cluster, source) (
        label_replace(min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300)), "from", "replicas", "", "")
        or
        max by (cluster, source) (last_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}[1h]))
        and min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300)) <= max by (cluster, source) (max_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="verified"}[1h])) + on (cluster) group_left () min by (cluster) (last_over_time(cluster:pvc_reclaim_tolerance:seconds[1h]))
      )
  # After a gap the end moves on only once the new start can be read back. So no late or lost
  # write leaves an old start beside a new end.
  - record: source:pvc_reclaim_unbroken:timestamp_seconds
    labels: {edge: verified}
    expr: |
      min by (cluster, source) (pvc_reclaim_evidence_verified_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300))
      and (min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300)) <= max by (cluster, source) (last_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}[1h])) or min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300)) <= max by (cluster, source) (max_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="verified"}[1h])) + on (cluster) group_left () min by (cluster) (last_over_time(cluster:pvc_reclaim_tolerance:seconds[1h])))

  - record: cluster:pvc_reclaim_proven:timestamp_seconds
    expr: |
      (
        label_replace(max by (cluster) (max by (cluster, source) (source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}) and (group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0)), "edge", "since", "", "")
        or
        label_replace(min by (cluster) (min by (cluster, source) (source:pvc_reclaim_unbroken:timestamp_seconds{edge="verified"}) and (group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0)), "edge", "verified", "", "")
      )
      and on (cluster)
        count by (cluster) (max by (cluster, source) (source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}) and min by (cluster, source) (source:pvc_reclaim_unbroken:timestamp_seconds{edge="verified"}) and (group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0))
        == (count by (cluster) ((group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0)) >= max by (cluster) (pvc_reclaim_policy_required_sources))

  # The same relay for each claim, so that a use outlives the replica that saw it, and a hole in
  # one claim's series is a gap for that claim. A use dated far in the future isn't carried for ever.
  - record: pvc:pvc_reclaim_unreferenced:timestamp_seconds
    labels: {edge: since}
    expr: |
      max by (cluster, namespace, persistentvolumeclaim, uid) (
        label_replace(clamp_max(
          max by (cluster, namespace, persistentvolumeclaim, uid) (max_over_time(pvc_reclaim_claim_last_referenced_timestamp_seconds[1h])),
        time() + 300), "from", "use", "", "")
        or
        max by (cluster, namespace, persistentvolumeclaim, uid) (last_over_time(pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"}[1h])) > on (cluster) group_left () min by (cluster, source) (pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300))
        or
        min by (cluster, namespace, persistentvolumeclaim, uid) (
          label_replace((max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_pod_references{state="active"}) == 0) + on (cluster) group_left () min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"} and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300)), "from", "replicas", "", "")
          or
          max by (cluster, namespace, persistentvolumeclaim, uid) (last_over_time(pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"}[1h]))
          and max by (cluster, namespace, persistentvolumeclaim, uid) (max_over_time(pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="verified"}[1h])) + on (cluster) group_left () min by (cluster) (last_over_time(cluster:pvc_reclaim_tolerance:seconds[1h])) >= on (cluster) group_left () min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"} and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300))
        )
      )
      and (max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_pod_references{state="active"}) == 0)
      and count by (cluster, namespace, persistentvolumeclaim, uid) ( timestamp(pvc_reclaim_claim_last_referenced_timestamp_seconds{exported_namespace=""}) >= ignoring (namespace, persistentvolumeclaim, uid, source) group_left () (timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300)) ) == on (cluster) group_left () count by (cluster) (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300)
  - record: pvc:pvc_reclaim_unreferenced:timestamp_seconds
    labels: {edge: verified}
    expr: |
      (max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_pod_references{state="active"}) == 0) + on (cluster) group_left () min by (cluster, source) (pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300))
      and count by (cluster, namespace, persistentvolumeclaim, uid) ( timestamp(pvc_reclaim_claim_last_referenced_timestamp_seconds{exported_namespace=""}) >= ignoring (namespace, persistentvolumeclaim, uid, source) group_left () (timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300)) ) == on (cluster) group_left () count by (cluster) (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300)
      and max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"}) >= max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_last_referenced_timestamp_seconds)
      and (
        max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"}) >= on (cluster) group_left () min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"} and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300))
        or max by (cluster, namespace, persistentvolumeclaim, uid) (max_over_time(pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="verified"}[1h])) + on (cluster) group_left () min by (cluster) (last_over_time(cluster:pvc_reclaim_tolerance:seconds[1h])) >= on (cluster) group_left () min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"} and (pvc_reclaim_evidence_up{source="pod_watch"} == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds{source="pod_watch"}) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"}) and abs(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"} - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds{source="pod_watch"})) < 300))
      )

  - record: pvc:pvc_reclaim_clock_start:timestamp_seconds
    expr: |
      max by (cluster, namespace, persistentvolumeclaim, uid) (
        pvc_reclaim_claim_unused_transition_timestamp_seconds{status="True"}
        or max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"})
        or label_replace(max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"}) * 0 + on (cluster) group_left () max by (cluster) (cluster:pvc_reclaim_proven:timestamp_seconds{edge="since"}), "from", "cluster", "", "")
      )
      and max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"})
      and group by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_unused_transition_timestamp_seconds{status="True"})
      and min by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_unused) == 1
      and on (cluster) max by (cluster) (cluster:pvc_reclaim_proven:timestamp_seconds{edge="since"})

  # Some rulers show one rule's result to the next late, so a start that the relays have moved past isn't used.
  - record: pvc:pvc_reclaim_proven_idle:seconds
    expr: |
      clamp_min(
        -(
          max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_clock_start:timestamp_seconds)
          >= max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"})
          >= on (cluster) group_left () max by (cluster) (max by (cluster, source) (last_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}[1h])) and (group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0))
        ) + on (cluster) group_left () min by (cluster) (cluster:pvc_reclaim_proven:timestamp_seconds{edge="verified"}),
      0)
      and
        min by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="verified"})
        >= on (cluster) group_left () min by (cluster) (cluster:pvc_reclaim_proven:timestamp_seconds{edge="verified"})

  # 0 for a claim that isn't remembered as held.
  - record: pvc:pvc_reclaim_last_held:timestamp_seconds
    expr: |
      max by (cluster, namespace, persistentvolumeclaim, uid) (
        (pvc_reclaim_claim_holds > bool 0) * time()
        or label_replace(max by (cluster, namespace, persistentvolumeclaim, uid) (max_over_time(pvc:pvc_reclaim_last_held:timestamp_seconds[1h])), "from", "memory", "", "")
      )
      and group by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_holds)

  # The last three conditions repeat the second from the latest scrapes, for rulers whose results come late.
  - record: pvc:pvc_reclaim_candidate:bytes
    expr: |
      max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_capacity_bytes)
      and min by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_proven_idle:seconds) >= max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_retention_seconds)
      and (max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_pod_references{state="active"}) == 0)
      and count by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_holds == 0 and pvc_reclaim_claim_retention_seconds and ignoring (reason) pvc_reclaim_claim_unused == 1) == count by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_capacity_bytes)
      and max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_holds) == 0
      and time() - max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_last_held:timestamp_seconds) >= clamp_max(max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_retention_seconds), 3600)
      and
        max by (cluster, namespace, persistentvolumeclaim, uid) (
          max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"})
          or pvc_reclaim_claim_last_referenced_timestamp_seconds
          or pvc_reclaim_claim_unused_transition_timestamp_seconds
        ) + max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_retention_seconds) <= on (cluster) group_left () min by (cluster) (cluster:pvc_reclaim_proven:timestamp_seconds{edge="verified"})
      and max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_retention_seconds) <= on (cluster) group_left () (min by (cluster) (cluster:pvc_reclaim_proven:timestamp_seconds{edge="verified"}) - max by (cluster) (max by (cluster, source) (last_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}[1h])) and (group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0)))
      and on (cluster)
        count by (cluster) ((min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300)) <= max by (cluster, source) (last_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="since"}[1h])) or min by (cluster, source) (pvc_reclaim_evidence_since_timestamp_seconds and (pvc_reclaim_evidence_up == 1 and timestamp(pvc_reclaim_evidence_since_timestamp_seconds) == timestamp(pvc_reclaim_evidence_verified_timestamp_seconds) and abs(pvc_reclaim_evidence_verified_timestamp_seconds - timestamp(pvc_reclaim_evidence_verified_timestamp_seconds)) < 300)) <= max by (cluster, source) (max_over_time(source:pvc_reclaim_unbroken:timestamp_seconds{edge="verified"}[1h])) + on (cluster) group_left () min by (cluster) (last_over_time(cluster:pvc_reclaim_tolerance:seconds[1h]))) and (group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0))
        == (count by (cluster) ((group by (cluster, source) (pvc_reclaim_evidence_required or pvc_reclaim_evidence_up) unless max by (cluster, source) (pvc_reclaim_evidence_required) == 0)) >= max by (cluster) (pvc_reclaim_policy_required_sources))

  # The first state that fits. `unknown` comes last because it is what remains without evidence.
  - record: pvc:pvc_reclaim_capacity:bytes
    expr: |
      group by (cluster, namespace, persistentvolumeclaim, uid, state) (
        label_replace(pvc_reclaim_claim_deletion_timestamp_seconds, "state", "deleting", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(pvc_reclaim_claim_info{phase!="Bound"}, "state", "unbound", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(pvc_reclaim_claim_pod_references{state="active"} > 0, "state", "in_use", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(pvc_reclaim_claim_excluded, "state", "excluded", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(
          pvc_reclaim_claim_holds > 0 or time() - max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_last_held:timestamp_seconds) < clamp_max(max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_retention_seconds), 3600),
        "state", "held", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(pvc:pvc_reclaim_candidate:bytes, "state", "candidate", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(
          min by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_proven_idle:seconds) and count by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_holds == 0 and pvc_reclaim_claim_retention_seconds and ignoring (reason) pvc_reclaim_claim_unused == 1) == count by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_capacity_bytes),
        "state", "waiting", "", "")
        or on (cluster, namespace, persistentvolumeclaim, uid) label_replace(pvc_reclaim_claim_capacity_bytes, "state", "unknown", "", "")
      )
      * on (cluster, namespace, persistentvolumeclaim, uid) group_left () max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_capacity_bytes{exported_namespace=""})
      * on (cluster, namespace, persistentvolumeclaim, uid) group_left (storageclass)
        topk by (cluster, namespace, persistentvolumeclaim, uid) (1, group by (cluster, namespace, persistentvolumeclaim, uid, storageclass) (pvc_reclaim_claim_info))

  # A claim's former state can linger beside its new one, on a ruler that doesn't mark series stale.
  - record: namespace_storageclass:pvc_reclaim_capacity:bytes
    expr: |
      sum by (cluster, namespace, storageclass, state) (max by (cluster, namespace, persistentvolumeclaim, uid, storageclass, state) ( pvc:pvc_reclaim_capacity:bytes and topk by (cluster, namespace, persistentvolumeclaim, uid) (1, timestamp(pvc:pvc_reclaim_capacity:bytes)) ))

- name: pvc-reclaim-inventory
  rules:
  # Needs no Unused condition, so clusters before 1.37 have it too.
  - record: pvc:pvc_reclaim_unreferenced:seconds
    expr: |
      clamp_min(
        min by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="verified"}) - max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_unreferenced:timestamp_seconds{edge="since"}),
      0)

  - record: pvc:pvc_reclaim_due:timestamp_seconds
    expr: |
      max by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_clock_start:timestamp_seconds) + max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_retention_seconds)
      and group by (cluster, namespace, persistentvolumeclaim, uid) (pvc:pvc_reclaim_capacity:bytes{state="waiting"})

  # The latest user that any replica saw, carried past that replica's end. The value is when.
  - record: pvc:pvc_reclaim_last_user:timestamp_seconds
    expr: |
      topk by (cluster, namespace, persistentvolumeclaim, uid) (1, max by (cluster, namespace, persistentvolumeclaim, uid, last_pod, workload_kind, workload_name) (
        pvc_reclaim_claim_last_user_info
        * ignoring (last_pod, workload_kind, workload_name) group_left () pvc_reclaim_claim_last_referenced_timestamp_seconds
        or last_over_time(pvc:pvc_reclaim_last_user:timestamp_seconds[1h])
      ))
      and on (cluster, namespace, persistentvolumeclaim, uid) (max by (cluster, namespace, persistentvolumeclaim, uid) (pvc_reclaim_claim_pod_references{state="active"}) == 0)

  # An unbound claim has no disk to pay for.
  - record: pvc:pvc_reclaim_cost:monthly
    expr: |
      (max by (cluster, namespace, persistentvolumeclaim, uid, storageclass, state) ( pvc:pvc_reclaim_capacity:bytes and topk by (cluster, namespace, persistentvolumeclaim, uid) (1, timestamp(pvc:pvc_reclaim_capacity:bytes)) ) unless on (cluster, namespace, persistentvolumeclaim, uid) pvc_reclaim_claim_info{phase!="Bound"}) / 2^30
      * on (cluster, storageclass) group_left (currency) topk by (cluster, storageclass) (1, max by (cluster, storageclass, currency) (pvc_reclaim_policy_price_per_gibibyte_month))
      * on (cluster, namespace, persistentvolumeclaim, uid) group_left (reclaim_policy)
        topk by (cluster, namespace, persistentvolumeclaim, uid) (1, group by (cluster, namespace, persistentvolumeclaim, uid, reclaim_policy) (pvc_reclaim_claim_info))
  - record: namespace_storageclass:pvc_reclaim_cost:monthly
    expr: |
      sum by (cluster, namespace, storageclass, state, reclaim_policy, currency) (
        max by (cluster, namespace, persistentvolumeclaim, uid, storageclass, state, reclaim_policy, currency) (
          pvc:pvc_reclaim_cost:monthly and topk by (cluster, namespace, persistentvolumeclaim, uid) (1, timestamp(pvc:pvc_reclaim_cost:monthly))
        )
      )
  - record: namespace_storageclass:pvc_reclaim_unpriced:bytes
    expr: |
      max by (cluster, namespace, storageclass, state) (namespace_storageclass:pvc_reclaim_capacity:bytes{state!="unbound"})
      unless on (cluster, storageclass) pvc_reclaim_policy_price_per_gibibyte_month

  - record: pv:pvc_reclaim_unclaimed:bytes
    expr: |
      topk by (cluster, persistentvolume) (1,
        group by (cluster, persistentvolume, phase, storageclass, reclaim_policy, driver, claim_namespace, claim_name) (pvc_reclaim_volume_info{phase!="Bound"})
      )
      * on (cluster, persistentvolume) group_left () max by (cluster, persistentvolume) (pvc_reclaim_volume_capacity_bytes)
  - record: pv:pvc_reclaim_unpriced:bytes
    expr: |
      max by (cluster, persistentvolume, phase, storageclass, reclaim_policy, driver, claim_namespace, claim_name) (pv:pvc_reclaim_unclaimed:bytes)
      unless on (cluster, storageclass) pvc_reclaim_policy_price_per_gibibyte_month
  - record: pv:pvc_reclaim_cost:monthly
    expr: |
      max by (cluster, persistentvolume, phase, storageclass, reclaim_policy, driver, claim_namespace, claim_name) (pv:pvc_reclaim_unclaimed:bytes) / 2^30
      * on (cluster, storageclass) group_left (currency) topk by (cluster, storageclass) (1, max by (cluster, storageclass, currency) (pvc_reclaim_policy_price_per_gibibyte_month))
