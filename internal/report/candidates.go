package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/review"
)

// Candidates is the review list.
type Candidates struct {
	Header
	// Proven is false without Prometheus, and then no claim is a candidate.
	Proven bool    `json:"proven"`
	Claims []Claim `json:"claims"`
	// Totals is by state, for the claims that are listed.
	Totals map[string]Total `json:"totals"`
}

// Total sums some claims. Cost leaves out the Unpriced ones.
type Total struct {
	Claims   int     `json:"claims"`
	Bytes    int64   `json:"bytes"`
	Cost     float64 `json:"monthly_cost"`
	Unpriced int     `json:"unpriced_claims"`
}

func listedStates() []string {
	return []string{review.Candidate, review.Unproven, review.Waiting, review.Held, review.Unknown}
}

// NewCandidates lists the candidates among claims, largest first. Without a clock there are none, so it
// lists all that are idle. where describes the claims, as in "in namespace shop".
func NewCandidates(l *review.Look, claims []*assess.Claim, all bool, where string) *Candidates {
	r := &Candidates{Header: header("candidates", l.Checked()), Proven: l.Clock != nil, Claims: []Claim{}, Totals: map[string]Total{}}
	for _, c := range claims {
		claim := newClaim(l, c)
		if claim.State != review.Candidate && (r.Proven && !all || !slices.Contains(listedStates(), claim.State)) {
			continue
		}
		total := r.Totals[claim.State]
		total.Claims, total.Bytes = total.Claims+1, total.Bytes+claim.Bytes
		if claim.MonthlyCost != nil {
			total.Cost = cents(total.Cost + *claim.MonthlyCost)
		} else {
			total.Unpriced++
		}
		r.Claims, r.Totals[claim.State] = append(r.Claims, claim), total
	}
	slices.SortFunc(r.Claims, func(a, b Claim) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.key(), b.key())) })
	if len(r.Claims) == 0 {
		r.Notes = append(r.Notes, WhyNone(l, claims, where))
	}
	return r
}

// WhyNone says why none of the claims is a candidate.
func WhyNone(l *review.Look, claims []*assess.Claim, where string) string {
	if len(claims) == 0 {
		return "there are no claims " + where
	}
	states := map[string]int{}
	var next review.Standing
	for _, c := range claims {
		standing := l.StandingOf(c)
		states[standing.State]++
		if standing.State == review.Waiting && (next.Due.IsZero() || standing.Due.Before(next.Due)) {
			next = standing
		}
	}
	var parts []string
	for _, state := range slices.Sorted(maps.Keys(states)) {
		parts = append(parts, fmt.Sprintf("%d %s", states[state], state))
	}
	why := fmt.Sprintf("no candidate among the %s %s: %s", count(len(claims), "claim"), where, strings.Join(parts, ", "))
	if next.Why != "" {
		why += "; the next is " + next.Why
	}
	if states[review.Waiting]+states[review.Held]+states[review.Unknown] > 0 {
		why += "; `candidates --all` says why"
	}
	return why
}

func (r *Candidates) rows() [][]string { return claimRows(r.Claims...) }

func (r *Candidates) text(p *page) {
	if len(r.Claims) == 0 {
		return
	}
	rows := [][]string{{"CLAIM", "OWNER", "SIZE", "COST/MONTH", "PROVEN IDLE", "RECLAIM", "STATE", "WHY"}}
	if !r.Proven {
		rows[0][4] = "IDLE"
	}
	for _, c := range r.Claims {
		rows = append(rows, []string{c.key(), c.Owner.String(), size(c.Bytes), c.cost(), c.idle(), cmp.Or(c.ReclaimPolicy, "-"), c.State, c.Why})
	}
	if r.Totals[review.Candidate].Claims == len(r.Claims) {
		for i := range rows {
			rows[i] = rows[i][:6]
		}
	}
	p.table(rows)
	p.gap()
	for _, state := range listedStates() {
		total, listed := r.Totals[state]
		if !listed {
			continue
		}
		text := fmt.Sprintf("Total %s: %s, %s", state, count(total.Claims, "claim"), size(total.Bytes))
		if total.Unpriced < total.Claims {
			text += fmt.Sprintf(", %.2f %s a month", total.Cost, r.Claims[0].Currency)
			if total.Unpriced > 0 {
				text += fmt.Sprintf(" (%d without a price)", total.Unpriced)
			}
		}
		p.line("%s", text)
	}
}
