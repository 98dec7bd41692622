package status

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"pvc-reclaim-exporter/internal/assess"
)

// These keep the page small on any cluster. The filter finds the rest.
const (
	maxRows  = 100
	maxAlike = 3
)

type table[Row any] struct {
	Rows  []Row
	Total int
}

func firstRows[Row any](rows []Row, order func(a, b Row) int) table[Row] {
	slices.SortFunc(rows, order)
	return table[Row]{Rows: rows[:min(len(rows), maxRows)], Total: len(rows)}
}

// tally counts each claim once, by the first thing that keeps it from being a candidate.
type tally struct {
	Claims, Deleting, Unbound, InUse, Excluded, Held, NotUnused, Unproven, Waiting, Served int
	// Next is when the first waiting claim has served its window.
	Next time.Time
}

type idleClaim struct {
	*assess.Claim
	// Due is when it has served its window under this replica alone; zero if it isn't on its way.
	Due time.Time
}

// FirstHolds returns those that are shown.
func (c idleClaim) FirstHolds() []assess.Hold { return assess.FewHolds(c.Holds, maxAlike) }

type deletion struct {
	Kind, Name string
	Since      time.Time
	Blockers   []assess.Blocker
}

func (p *page) addClaims() {
	cluster, t, since := p.View.Cluster, &p.Tally, p.provenSince()
	proven := len(p.Missing()) == 0
	var idle []idleClaim
	t.Claims = len(cluster.Claims)
	for i := range cluster.Claims {
		row := idleClaim{Claim: &cluster.Claims[i]}
		switch {
		case row.Deleting():
			t.Deleting++
		case !row.IsBound():
			t.Unbound++
		case len(row.ActivePods) > 0:
			t.InUse++
		case row.Excluded:
			t.Excluded++
		case len(row.Holds) > 0:
			t.Held++
		case !row.Unused.IsTrue():
			t.NotUnused++
		case !proven || !row.HoldsKnown:
			t.Unproven++
		default:
			row.Due = slices.MaxFunc([]time.Time{since, row.LastReferenced, row.Unused.Transition}, time.Time.Compare).Add(row.Retention)
			t.count(row.Due, cluster.Snapshot.Taken)
		}
		if row.Retention > 0 && strings.Contains(row.String(), p.Filter) {
			idle = append(idle, row)
		}
	}
	p.Idle = firstRows(idle, func(a, b idleClaim) int {
		return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.Namespace, b.Namespace), cmp.Compare(a.Name, b.Name))
	})
}

func (t *tally) count(due, now time.Time) {
	if !due.After(now) {
		t.Served++
		return
	}
	t.Waiting++
	if t.Next.IsZero() || due.Before(t.Next) {
		t.Next = due
	}
}

func (p *page) addDeletions() {
	var stuck []deletion
	add := func(kind, name string, since time.Time, blockers []assess.Blocker) {
		if len(blockers) > 0 && strings.Contains(name, p.Filter) {
			stuck = append(stuck, deletion{Kind: kind, Name: name, Since: since, Blockers: assess.FewBlockers(blockers, maxAlike)})
		}
	}
	for i := range p.View.Cluster.Claims {
		if claim := &p.View.Cluster.Claims[i]; claim.Deleting() {
			add("claim", claim.String(), claim.Deleted, claim.Blockers)
		}
	}
	for _, volume := range p.View.Cluster.Volumes {
		add("volume", volume.Name, volume.Due, volume.Blockers)
	}
	p.Stuck = firstRows(stuck, func(a, b deletion) int { return cmp.Or(a.Since.Compare(b.Since), cmp.Compare(a.Name, b.Name)) })
}
