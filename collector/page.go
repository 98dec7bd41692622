package collector

import (
	"slices"
	"strings"
	"sync"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// Text writes scrapes in the text format. It keeps the lines of settled claims from one scrape to
// the next. Those are in use, so what could be a candidate is always assessed afresh.
type Text struct {
	mu   sync.Mutex
	last page
}

// page holds the claims of one scrape, in the snapshot's order. It never changes.
type page struct {
	policy  *policy.Policy
	places  map[string]*place
	entries []*entry
	settled map[*snapshot.Claim]*entry
	// hasFamily is true for each family, by its position in the table, of which an entry may have a series.
	hasFamily [256]bool
}

// place is what a settled claim depends on in its namespace.
type place struct {
	name      string
	namespace *snapshot.Namespace
	sets      []*snapshot.Template
}

// entry is one claim's text, and the records that it was made from. Records never change, so equal
// pointers mean an equal answer.
type entry struct {
	claim   *snapshot.Claim
	volume  *snapshot.Volume
	pods    []*snapshot.Pod
	place   *place
	settled bool
	// text has the labels that identify the claim, and from split on its lines.
	split int32
	text  string
}

// lines are the ends of series. Each starts with a byte for its family's position in the table.
type lines string

func (l lines) startsWith(family int) bool { return l != "" && int(l[0]) == family }

func (l *lines) next() string {
	rest := string((*l)[1:])
	end := strings.IndexByte(rest, '\n') + 1
	*l = lines(rest[end:])
	return rest[:end]
}

func (e *entry) identity() string { return e.text[:e.split] }

func (p *page) series() []lines {
	all := make([]lines, len(p.entries))
	for i, e := range p.entries {
		all[i] = lines(e.text[e.split:])
	}
	return all
}

func (t *Text) turnPage(v *View, table []family) page {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := v.Cluster.Snapshot
	if t.last.policy != v.Cluster.Policy {
		t.last = page{}
	}
	p := page{
		policy: v.Cluster.Policy, places: placesOf(s, t.last.places), hasFamily: t.last.hasFamily,
		entries: make([]*entry, len(s.Claims)), settled: make(map[*snapshot.Claim]*entry, len(t.last.settled)),
	}
	render := p.renderer(v, table)
	for i := range s.Claims {
		claim := &s.Claims[i]
		e := t.last.settled[claim.Claim]
		if e == nil || e.volume != claim.Volume || !slices.Equal(e.pods, claim.Pods) || e.place != p.places[e.place.name] {
			e = render(claim)
		}
		if p.entries[i] = e; e.settled {
			p.settled[claim.Claim] = e
		}
	}
	t.last = p
	return p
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

func (p *page) renderer(v *View, table []family) func(*snapshot.WitnessedClaim) *entry {
	var (
		text     []byte
		assessed assess.Claim
		family   int
	)
	identity := claimIdentity()
	out := &sink{write: func(value float64, labelValues []string) {
		text, p.hasFamily[family] = appendSeries(append(text, byte(family)), table[family].ownLabels(), labelValues, value), true
	}}
	return func(claim *snapshot.WitnessedClaim) *entry {
		v.Cluster.AssessClaim(claim, &assessed)
		text = appendLabels(text[:0], identity, []string{claim.Namespace, claim.Name, claim.UID})
		e := &entry{claim: claim.Claim, volume: claim.Volume, pods: claim.Pods, place: p.places[claim.Namespace], split: int32(len(text))}
		e.settled = assessed.Settled && e.place != nil
		for family = range table {
			if f := &table[family]; f.ofClaim != nil && (!f.ticks || !e.settled) {
				f.ofClaim(v, &assessed, out)
			}
		}
		e.text = string(text)
		return e
	}
}
