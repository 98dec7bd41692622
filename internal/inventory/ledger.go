package inventory

import (
	"slices"
	"sync"
	"time"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// A Pod's event can come before its claim's. A claim that turns up later than this counts as
// used at that moment anyway.
const rememberUnknownClaimsFor = 10 * time.Minute

// ledger joins each claim with its Pods and its volume as their events come, which a scrape would
// take far longer to do. It hears of every event before the feed counts it as delivered.
type ledger struct {
	clock *kube.Clock

	mu sync.Mutex
	// since is when Pods were first listed.
	since        time.Time
	claimsListed bool
	rows         []row
	positions    map[snapshot.Key]int32
	// pods is by UID, and volumes by name.
	pods    map[string]*snapshot.Pod
	volumes map[string]*snapshot.Volume
}

// row is what is known under one claim's name. Its times are local readings.
type row struct {
	// claim is nil if there is none of that name.
	claim *snapshot.Claim
	// volume is set only if it names this claim, by which its events find the row.
	volume *snapshot.Volume
	// While a snapshot shares pods, it is only appended to or replaced.
	pods   []*snapshot.Pod
	shared bool
	// bound is zero if the claim was already like that in the first list.
	bound, used time.Time
	user        *snapshot.Pod
}

func newLedger(clock *kube.Clock) *ledger {
	return &ledger{clock: clock, positions: map[snapshot.Key]int32{}, volumes: map[string]*snapshot.Volume{}}
}

// row makes one if need be. The pointer is good until the next call.
func (l *ledger) row(key snapshot.Key) *row {
	at, known := l.positions[key]
	if !known {
		at = int32(len(l.rows))
		l.rows, l.positions[key] = append(l.rows, row{}), at
	}
	return &l.rows[at]
}

func (l *ledger) listVolumes(volumes []*snapshot.Volume) {
	byName := make(map[string]*snapshot.Volume, len(volumes))
	for _, volume := range volumes {
		byName[volume.Name] = volume
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.volumes = byName
	for i := range l.rows {
		l.rows[i].volume = nil
	}
}

func (l *ledger) changeVolume(volume *snapshot.Volume, deleted bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if before := l.volumes[volume.Name]; before != nil {
		if at, known := l.positions[before.Claim]; known {
			l.rows[at].volume = nil
		}
	}
	if l.volumes[volume.Name] = volume; deleted {
		delete(l.volumes, volume.Name)
	}
}

func (l *ledger) volumeOf(r *row) *snapshot.Volume {
	if r.volume != nil || !r.claim.IsBound() {
		return r.volume
	}
	volume := l.volumes[r.claim.VolumeName]
	if volume != nil && volume.Claim == r.claim.Key {
		r.volume = volume
	}
	return volume
}

// fill adds the claims, with what was seen to happen to them.
func (l *ledger) fill(s *snapshot.Snapshot, offset kube.Offset) {
	l.mu.Lock()
	defer l.mu.Unlock()
	// A claim without its Pods would look unused.
	if l.since.IsZero() {
		return
	}
	s.Claims, s.WitnessedSince = make([]snapshot.WitnessedClaim, 0, len(l.rows)), offset.Server(l.since)
	for i := range l.rows {
		r := &l.rows[i]
		if r.claim == nil {
			continue
		}
		r.shared = true
		s.Claims = append(s.Claims, snapshot.WitnessedClaim{
			Claim: r.claim, Volume: l.volumeOf(r), Pods: slices.Clip(r.pods), Bound: offset.Server(r.bound), LastUse: offset.Server(r.used), LastUser: r.user,
		})
	}
}

// forgetMissingClaims drops the rows of claims that don't exist, once no Pod has named them for a while.
func (l *ledger) forgetMissingClaims() {
	l.mu.Lock()
	defer l.mu.Unlock()
	obsolete := func(r row) bool {
		return r.claim == nil && len(r.pods) == 0 && time.Since(r.used) > rememberUnknownClaimsFor
	}
	moved, kept := make([]int32, len(l.rows)), int32(0)
	for i, r := range l.rows {
		if moved[i] = -1; !obsolete(r) {
			moved[i] = kept
			l.rows[kept] = r
			kept++
		}
	}
	l.rows = slices.Delete(l.rows, int(kept), len(l.rows))
	for key, at := range l.positions {
		if moved[at] < 0 {
			delete(l.positions, key)
		} else if moved[at] != at {
			l.positions[key] = moved[at]
		}
	}
}
