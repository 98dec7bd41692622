package review

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/clock"
	"pvc-reclaim-exporter/internal/snapshot"
)

// maxEvidenceAge is also how long the rules trust a source's `verified`.
const maxEvidenceAge = 5 * time.Minute

// Look is one look at a cluster and its clock.
type Look struct {
	*assess.Cluster
	Details *snapshot.Details
	// Clock is nil without Prometheus.
	Clock *clock.Reading
}

// Now is by the API server's clock.
func (l *Look) Now() time.Time { return l.Snapshot.Taken }

// Checked is the time that a result is dated with.
func (l *Look) Checked() time.Time { return l.Now().UTC().Truncate(time.Minute) }

// Find returns nil if there is no such claim.
func (l *Look) Find(key snapshot.Key) *assess.Claim {
	if at := slices.IndexFunc(l.Claims, func(c assess.Claim) bool { return c.Key == key }); at >= 0 {
		return &l.Claims[at]
	}
	return nil
}

// ClockOf is zero without Prometheus.
func (l *Look) ClockOf(c *assess.Claim) clock.Claim {
	if l.Clock == nil {
		return clock.Claim{}
	}
	return l.Clock.Claims[c.UID]
}

// RetentionOf takes the longer of ours and the exporter's.
func (l *Look) RetentionOf(c *assess.Claim) time.Duration {
	return max(c.Retention, l.ClockOf(c).Retention)
}

// Unread says why each of the given resources is not known, if it isn't.
func (l *Look) Unread(resources ...snapshot.Resource) (problems []string) {
	for _, resource := range resources {
		if !l.Snapshot.Known(resource) {
			problems = append(problems, fmt.Sprintf("can't read %s: %v", resource, l.Snapshot.Problems[resource]))
		}
	}
	return problems
}

// PolicyMismatch is empty unless Prometheus shows an exporter with another policy.
func (l *Look) PolicyMismatch() string {
	if ours := l.Policy.Digest(); l.Clock != nil && !slices.Equal(l.Clock.Digests, []string{ours}) {
		return fmt.Sprintf("the policy used here (digest %s) is not the exporter's (%s)", ours, strings.Join(l.Clock.Digests, " and "))
	}
	return ""
}

// HoldsOf adds the holds that only Prometheus knows: those that linger, and those from namespaces
// that weren't listed, such as a clone's.
func (l *Look) HoldsOf(c *assess.Claim) []assess.Hold {
	holds, recorded := slices.Clone(c.Holds), l.ClockOf(c)
	detail := "the exporter reports it"
	if !recorded.HeldUntil.IsZero() {
		detail += ", or it lingers; not over before " + string(At(recorded.HeldUntil))
	}
	for _, hold := range recorded.Holds {
		if !slices.ContainsFunc(holds, func(h assess.Hold) bool { return string(h.Reason) == hold.Reason && h.By == hold.By }) {
			holds = append(holds, assess.Hold{Reason: assess.HoldReason(hold.Reason), By: hold.By, Detail: detail})
		}
	}
	if recorded.HoldCount > len(holds) || len(recorded.Holds) == 0 && (!recorded.HeldUntil.IsZero() || slices.Contains(recorded.States, Held)) {
		holds = append(holds, assess.Hold{Reason: "unnamed", By: "Prometheus counts a hold that it doesn't name", Detail: detail})
	}
	slices.SortFunc(holds, func(a, b assess.Hold) int { return cmp.Or(cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.By, b.By)) })
	return holds
}

// EvidenceDoubt says why nothing in the cluster is proven just now; empty if the evidence is sound.
func (l *Look) EvidenceDoubt() string {
	switch verified := l.Clock.Proven.Verified; {
	case verified.IsZero() && l.Clock.Down() != "":
		return "evidence is down (" + l.Clock.Down() + ")"
	case verified.IsZero():
		return "a Prometheus records no proven stretch"
	case l.Now().Sub(verified).Abs() > maxEvidenceAge:
		return fmt.Sprintf("the evidence ends at %s, over %s from now", At(verified), Length(maxEvidenceAge))
	}
	return ""
}

// clockDoubt says why a claim's recorded clock can't be relied on; empty if it can.
func (l *Look) clockDoubt(c *assess.Claim) string {
	recorded := l.ClockOf(c)
	used := []time.Time{recorded.LastUse, c.LastReferenced}
	if c.Unused != nil {
		used = append(used, c.Unused.Transition)
	}
	doubtful := slices.IndexFunc(recorded.States, func(state string) bool { return state != Candidate && state != Waiting && state != Held })
	switch last := slices.MaxFunc(used, time.Time.Compare); {
	case len(recorded.States) == 0:
		return "Prometheus doesn't know this UID"
	case doubtful >= 0:
		return "Prometheus has it as " + recorded.States[doubtful]
	case recorded.Start.IsZero():
		return "a Prometheus records no clock for it"
	case !recorded.HoldsKnown:
		return "an exporter can't tell its holds or retention"
	case last.Unix() > recorded.Start.Unix():
		return fmt.Sprintf("it was used at %s, after the recorded clock started", At(last))
	case l.Clock.Proven.Since.After(recorded.Start):
		return fmt.Sprintf("the evidence had a gap until %s, after the recorded clock started", At(l.Clock.Proven.Since))
	}
	return ""
}

// LastReset says what started a claim's clock.
func (l *Look) LastReset(c *assess.Claim) string {
	recorded := l.ClockOf(c)
	if c.Unused != nil && c.Unused.Transition.Equal(recorded.Start) {
		return "the Unused condition turned True"
	}
	var sources []string
	for _, name := range slices.Sorted(maps.Keys(l.Clock.Sources)) {
		if source := l.Clock.Sources[name]; source.Required && source.Since.Equal(recorded.Start) {
			sources = append(sources, name)
		}
	}
	if len(sources) > 0 {
		return "watching began, or a gap ended, in " + strings.Join(sources, ", ")
	}
	return "the exporter last saw it used, created or bound, or had lost sight of it"
}

// SnapshotsOf returns the snapshots that name the claim as their source, by name.
func (l *Look) SnapshotsOf(key snapshot.Key) (found []*snapshot.VolumeSnapshot) {
	for _, taken := range l.Snapshot.VolumeSnapshots {
		if taken.Namespace == key.Namespace && taken.Claim == key.Name {
			found = append(found, taken)
		}
	}
	slices.SortFunc(found, func(a, b *snapshot.VolumeSnapshot) int { return cmp.Compare(a.Name, b.Name) })
	return found
}

// EventsOf returns the events of a claim and a volume, newest first.
func (l *Look) EventsOf(claimUID, volume string) (found []*snapshot.Event) {
	for _, event := range l.Details.Events {
		if event.Kind == "PersistentVolume" && event.Object.Name == volume || event.UID != "" && event.UID == claimUID {
			found = append(found, event)
		}
	}
	slices.SortStableFunc(found, func(a, b *snapshot.Event) int { return b.Last.Compare(a.Last) })
	return found
}
