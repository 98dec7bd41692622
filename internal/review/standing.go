package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/snapshot"
)

// The states of a claim. They are those of the rules, and Unproven for when there is no Prometheus.
const (
	Deleting  = "deleting"
	Unbound   = "unbound"
	InUse     = "in_use"
	Excluded  = "excluded"
	Held      = "held"
	Unknown   = "unknown"
	Unproven  = "unproven"
	Waiting   = "waiting"
	Candidate = "candidate"
)

// HoldsShown bounds the holds of one reason on a screen.
const HoldsShown = 3

// Standing is whether a claim may go, and if not, why and until when.
type Standing struct {
	State, Why string
	// Due is when a waiting claim becomes a candidate, if nothing changes.
	Due time.Time
	// Proven means that its recorded clock can be relied on.
	Proven bool
}

// StandingOf calls a claim a candidate only if the live cluster and every Prometheus agree.
func (l *Look) StandingOf(c *assess.Claim) Standing {
	switch {
	case c.Deleting():
		return Standing{State: Deleting, Why: "its deletion was asked for at " + string(At(c.Deleted))}
	case !c.IsBound():
		return Standing{State: Unbound, Why: "it is " + cmp.Or(c.Phase, "not bound")}
	case len(c.ActivePods) > 0:
		return Standing{State: InUse, Why: usedBy(c)}
	case c.Excluded:
		return Standing{State: Excluded, Why: "the policy leaves out its namespace"}
	}
	doubt := conditionDoubt(c)
	if l.Clock != nil {
		doubt = cmp.Or(doubt, l.EvidenceDoubt(), l.clockDoubt(c))
	}
	s := Standing{Proven: l.Clock != nil && doubt == ""}
	recorded, holds := l.ClockOf(c), l.HoldsOf(c)
	// No dump has every kind, so there the missing ones are named once and not held against each claim.
	dumped := len(l.Snapshot.Problems) == 0 && l.Clock == nil && l.Snapshot.Known(snapshot.Pods)
	switch {
	case len(holds) > 0:
		few := assess.FewHolds(holds, HoldsShown)
		s.State, s.Why = Held, strings.Join(describeHolds(few), "; ")
		if len(few) < len(holds) {
			s.Why += fmt.Sprintf("; and %d more", len(holds)-len(few))
		}
	case !c.HoldsKnown && !dumped:
		s.State, s.Why = Unknown, "not all that may use or hold it could be read"
	case doubt != "":
		s.State, s.Why = Unknown, doubt
	case l.Clock == nil:
		s.State, s.Why = Unproven, "no hold found"
	case recorded.Idle < l.RetentionOf(c) || slices.Contains(recorded.States, Waiting):
		s.State, s.Due = Waiting, recorded.Start.Add(l.RetentionOf(c))
		s.Why = "due " + string(At(s.Due))
	default:
		s.State = Candidate
	}
	return s
}

func usedBy(c *assess.Claim) string {
	names := make([]string, len(c.ActivePods))
	for i, pod := range c.ActivePods {
		names[i] = "Pod/" + pod.Name
	}
	slices.Sort(names)
	return "it is used by " + strings.Join(names, ", ")
}

func conditionDoubt(c *assess.Claim) string {
	switch {
	case c.Unused == nil:
		return "it has no Unused condition"
	case !c.Unused.IsTrue():
		return fmt.Sprintf("its condition is Unused=%s (%s)", c.Unused.Status, c.Unused.Reason)
	case c.Unused.Transition.IsZero():
		return "its Unused condition has no time"
	}
	return ""
}

func describeHolds(holds []assess.Hold) (texts []string) {
	for _, hold := range holds {
		texts = append(texts, fmt.Sprintf("%s (%s)", hold.Reason, hold.By))
	}
	return texts
}

// The outcomes of deleting a claim.
const (
	backendDeleted = "backend_deleted"
	volumeRetained = "volume_retained"
)

// Effect returns the outcome of deleting a claim, and the same in words. The outcome is empty if it isn't known.
func Effect(volume *snapshot.Volume) (outcome, words string) {
	if volume == nil {
		return "", "unknown, since no bound volume was read"
	}
	backend := strings.TrimSpace(volume.Backend.Driver + " " + volume.Backend.Handle)
	switch volume.ReclaimPolicy {
	case "Delete":
		return backendDeleted, fmt.Sprintf("volume %s and its backend (%s) are deleted, with the data", volume.Name, backend)
	case "Retain":
		return volumeRetained, fmt.Sprintf("volume %s becomes Released; its backend (%s) stays and goes on costing, which needs a follow-up ticket", volume.Name, backend)
	}
	return "", fmt.Sprintf("unknown for the reclaim policy %q of volume %s", volume.ReclaimPolicy, volume.Name)
}

// Declarers names the Helm, Argo CD and Flux objects that declare a claim, and says in which order to
// take it out of their hands. Both are empty if there is none.
func Declarers(c *assess.Claim) (names []string, order string) {
	var markers []string
	for _, hint := range c.Owner.Hints {
		if marker := map[string]string{
			assess.HelmRelease:       "helm.sh/resource-policy: keep",
			assess.FluxHelmRelease:   "helm.sh/resource-policy: keep",
			assess.ArgoApplication:   "argocd.argoproj.io/sync-options: Prune=false",
			assess.FluxKustomization: "kustomize.toolkit.fluxcd.io/prune: disabled",
		}[hint.Kind]; marker != "" {
			names, markers = append(names, hint.Kind+"/"+hint.Name), append(markers, marker)
		}
	}
	if len(names) == 0 {
		return nil, ""
	}
	slices.Sort(markers)
	return names, fmt.Sprintf("Deleted first, self-healing brings it back empty; removed from its source first, pruning deletes it without these checks. "+
		"So: 1. annotate it in its source with `%s`, and sync; 2. remove it from the source, and sync; 3. review it here, waiving that keep_marker.",
		strings.Join(slices.Compact(markers), "` and `"))
}
