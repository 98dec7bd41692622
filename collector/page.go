package collector

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// Text writes scrapes in the text format. It assesses a settled claim only when its records change.
// Those are in use, so what could be a candidate is always assessed afresh.
type Text struct {
	mu     sync.Mutex
	policy *policy.Policy
	places map[string]*place
	kept   map[*snapshot.Claim]*entry
	// turn counts the pages.
	turn      uint32
	hasFamily familySet
}

// familySet is true for each family, by its position in the table, of which an entry may have a series.
type familySet [256]bool

// page holds the claims of one scrape, in the snapshot's order.
type page struct {
	entries   []*entry
	hasFamily familySet
}

// place is what a settled claim depends on in its namespace.
type place struct {
	name      string
	namespace *snapshot.Namespace
	sets      []*snapshot.Template
}

// entry is one claim's text, and the records that it was made from. Records never change, so for a
// settled claim equal pointers mean an equal answer.
type entry struct {
	// text has the labels that identify the claim, and from split on the ends of its series. Each of those
	// starts with a byte for its family's position in the table. Pages share these three, so they never change.
	text  string
	times times
	split int32

	// The rest is under Text's lock.
	turn    uint32
	settled bool
	volume  *snapshot.Volume
	pods    []*snapshot.Pod
	place   *place
}

func (e *entry) identity() string { return e.text[:e.split] }

// cursor is what is still to be written of an entry.
type cursor struct {
	identity, lines string
	// family is that of the next line; -1 after the last.
	family int
}

func (c *cursor) moveTo(lines string) {
	if c.family = -1; lines != "" {
		c.family, c.lines = int(lines[0]), lines[1:]
	}
}

func (c *cursor) next() string {
	line := c.lines[:strings.IndexByte(c.lines, '\n')+1]
	c.moveTo(c.lines[len(line):])
	return line
}

func (p *page) cursors() []cursor {
	all := make([]cursor, len(p.entries))
	for i, e := range p.entries {
		all[i].identity = e.identity()
		all[i].moveTo(e.text[e.split:])
	}
	return all
}

func (t *Text) turnPage(v *View, table []family) page {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := v.Cluster.Snapshot
	if t.policy != v.Cluster.Policy {
		t.policy, t.kept = v.Cluster.Policy, map[*snapshot.Claim]*entry{}
	}
	t.places, t.turn = placesOf(s, t.places), t.turn+1
	entries, render := make([]*entry, len(s.Claims)), t.renderer(v, table)
	for i := range s.Claims {
		claim := &s.Claims[i]
		e := t.kept[claim.Claim]
		if e == nil || !e.settled || e.volume != claim.Volume || !slices.Equal(e.pods, claim.Pods) || e.place != t.places[e.place.name] {
			e = render(claim, e)
		}
		entries[i], e.turn = e, t.turn
	}
	if len(t.kept) > len(entries) {
		maps.DeleteFunc(t.kept, func(_ *snapshot.Claim, e *entry) bool { return e.turn != t.turn })
	}
	return page{entries: entries, hasFamily: t.hasFamily}
}

// placesOf keeps the places that are unchanged.
func placesOf(s *snapshot.Snapshot, before map[string]*place) map[string]*place {
	places := make(map[string]*place, len(s.Namespaces))
	for name, namespace := range s.Namespaces {
		places[name] = &place{name: name, namespace: namespace}
	}
	for _, template := range s.Templates {
		if p := places[template.Namespace]; p != nil && template.Set != nil {
			p.sets = append(p.sets, template)
		}
	}
	for name, p := range places {
		if old := before[name]; old != nil && old.namespace == p.namespace && slices.Equal(old.sets, p.sets) {
			places[name] = old
		}
	}
	return places
}

// renderer assesses a claim. It keeps the former entry if that says the same, which leaves less garbage.
func (t *Text) renderer(v *View, table []family) func(claim *snapshot.WitnessedClaim, former *entry) *entry {
	var (
		text     []byte
		assessed assess.Claim
		family   int
	)
	identity := claimIdentity()
	out := &sink{write: func(value float64, labelValues []string) {
		text, t.hasFamily[family] = appendSeries(append(text, byte(family)), table[family].ownLabels(), labelValues, value), true
	}}
	return func(claim *snapshot.WitnessedClaim, e *entry) *entry {
		v.Cluster.AssessClaim(claim, &assessed)
		text = appendLabels(text[:0], identity, []string{claim.Namespace, claim.Name, claim.UID})
		split := int32(len(text))
		for family = range table {
			if f := &table[family]; f.ofClaim != nil && f.ofTimes == nil {
				f.ofClaim(v, &assessed, out)
			}
		}
		if times := timesOf(&assessed); e == nil || e.times != times || e.text != string(text) {
			e = &entry{text: string(text), times: times, split: split}
			t.kept[claim.Claim] = e
		}
		e.volume, e.pods, e.place = claim.Volume, claim.Pods, t.places[claim.Namespace]
		e.settled = assessed.Settled && e.place != nil
		return e
	}
}
