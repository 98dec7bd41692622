package collector

import (
	"slices"

	"pvc-reclaim-exporter/internal/assess"
)

func blockerLabels() []string { return []string{"finalizer", "cause", "by"} }

func addBlockers(add addFunc, blockers []assess.Blocker) {
	addInfos(add, assess.FewBlockers(blockers, maxAlike), func(b assess.Blocker) []string { return []string{b.Finalizer, string(b.Cause), b.By} })
}

func deletionFamilies() []family {
	return []family{
		claimFamily("deletion_timestamp_seconds", "When its deletion was asked for. Deleting claims only.", nil,
			func(_ *View, c *assess.Claim, add addFunc) {
				if c.Deleting() {
					add(roundedDown(c.Deleted))
				}
			}),
		claimFamily("deletion_blocker_info", "One thing that its deletion waits for.", blockerLabels(),
			func(_ *View, c *assess.Claim, add addFunc) { addBlockers(add, c.Blockers) }),
		claimFamily("deleted_in_use", "1 if it was deleted under a running Pod, and goes when that Pod next stops. Else absent.", nil,
			func(_ *View, c *assess.Claim, add addFunc) {
				if c.DeletedInUse {
					add(1)
				}
			}),
		{
			name: "attachment_leftover_info", labels: []string{"volumeattachment", "persistentvolume", "node", "cause"},
			help: "A VolumeAttachment that has outlived its claim, volume or node.",
			series: func(v *View, add addFunc) {
				for _, leftover := range v.Cluster.Leftovers {
					add(1, leftover.Name, leftover.Volume, leftover.Node, string(leftover.Cause))
				}
			},
		},
	}
}

func volumeFamily(name, help string, labels []string, series func(*assess.Volume, addFunc)) family {
	return family{name: "volume_" + name, help: help, labels: slices.Concat([]string{"persistentvolume"}, labels), series: func(v *View, add addFunc) {
		for i := range v.Cluster.Volumes {
			volume := &v.Cluster.Volumes[i]
			series(volume, func(value float64, labelValues ...string) {
				add(value, slices.Concat([]string{volume.Name}, labelValues)...)
			})
		}
	}}
}

func volumeFamilies() []family {
	return []family{
		volumeFamily("info", "Facts about a volume that is not Bound, or is being deleted.",
			[]string{"phase", "storageclass", "reclaim_policy", "driver", "claim_namespace", "claim_name"},
			func(v *assess.Volume, add addFunc) {
				add(1, v.Phase, v.StorageClass, v.ReclaimPolicy, v.Backend.Driver, v.Claim.Namespace, v.Claim.Name)
			}),
		volumeFamily("capacity_bytes", "Its size.", nil, func(v *assess.Volume, add addFunc) { add(float64(v.Bytes)) }),
		volumeFamily("phase_timestamp_seconds", "When it entered its phase, if Kubernetes recorded that.", nil,
			func(v *assess.Volume, add addFunc) {
				if !v.PhaseSince.IsZero() {
					add(roundedDown(v.PhaseSince))
				}
			}),
		volumeFamily("deletion_timestamp_seconds", "When its deletion was asked for, or fell due by its reclaim policy.", nil,
			func(v *assess.Volume, add addFunc) {
				if !v.Due.IsZero() {
					add(roundedDown(v.Due))
				}
			}),
		volumeFamily("deletion_blocker_info", "One thing that its deletion waits for.", blockerLabels(),
			func(v *assess.Volume, add addFunc) { addBlockers(add, v.Blockers) }),
	}
}
