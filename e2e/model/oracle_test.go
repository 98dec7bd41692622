package model_test

import (
	"fmt"
	"slices"
	"time"
)

// slack is how far a replica's idea of the API server's time may be off.
const slack = 2 * time.Second

type span struct{ from, to time.Time }

func (s span) overlaps(other span) bool { return !s.from.After(other.to) && !other.from.After(s.to) }

// oracle knows what really happened. It shares nothing with the exporter or the rules.
type oracle struct {
	began time.Time
	// uses is by claim. A Pod that still runs has a span that ends far ahead.
	uses map[string][]span
	// faults are the times when the control plane or the scrapes were not sound.
	faults []span
	strict bool
	// watched returns the spans whose events some replica was sent.
	watched func(resource string) []span
}

// refute says why a claim was not watched and unused throughout a window; nothing if it was.
func (o *oracle) refute(claim string, window span) string {
	window = span{window.from.Add(slack), window.to.Add(-slack)}
	if !window.from.Before(window.to) {
		return ""
	}
	if i := slices.IndexFunc(o.uses[claim], window.overlaps); i >= 0 {
		return "a Pod used it at " + o.clock(o.uses[claim][i].from)
	}
	if i := slices.IndexFunc(o.faults, window.overlaps); o.strict && i >= 0 {
		return "evidence was missing at " + o.clock(o.faults[i].from)
	}
	for _, resource := range []string{pods, claims} {
		covered := window.from
		for _, s := range slices.SortedFunc(slices.Values(o.watched(resource)), func(a, b span) int { return a.from.Compare(b.from) }) {
			if !s.from.After(covered.Add(slack)) && s.to.After(covered) {
				covered = s.to
			}
		}
		if covered.Before(window.to) {
			return fmt.Sprintf("nobody watched %s after %s", resource, o.clock(covered))
		}
	}
	return ""
}

func (o *oracle) lastUse(claim string) time.Time {
	last := o.began
	for _, use := range o.uses[claim] {
		last = later(last, use.to)
	}
	return last
}

func (o *oracle) clock(t time.Time) string { return t.Sub(o.began).String() }

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
