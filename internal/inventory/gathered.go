package inventory

import (
	"time"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// gathered holds the ledger's kinds while they are read once.
type gathered struct {
	claims  []*snapshot.Claim
	pods    []*snapshot.Pod
	volumes []*snapshot.Volume
}

// kinds lists all that every cluster has, claims first.
func (g *gathered) kinds() []kind {
	return append([]kind{
		define(snapshot.Claims, "", "PersistentVolumeClaim", slimClaim, func(_ *snapshot.Snapshot, c *snapshot.Claim) { g.claims = append(g.claims, c) }),
		define(snapshot.Pods, "", "Pod", slimPod, func(_ *snapshot.Snapshot, p *snapshot.Pod) { g.pods = append(g.pods, p) }),
		define(snapshot.Volumes, "", "PersistentVolume", slimVolume, func(_ *snapshot.Snapshot, v *snapshot.Volume) { g.volumes = append(g.volumes, v) }).clusterWide(),
	}, plainKinds()...)
}

// fill adds them to a snapshot, with what a single look at the Pods tells of each claim's last use.
func (g *gathered) fill(s *snapshot.Snapshot, clock *kube.Clock) {
	l, offset := newLedger(clock), clock.Offset()
	l.listClaims(g.claims)
	l.listPods(g.pods)
	l.listVolumes(g.volumes)
	l.fill(s, offset)
	s.Volumes, s.Taken = g.volumes, offset.Server(time.Now())
}
