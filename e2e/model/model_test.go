// Package model_test sends random timelines through the real exporter and the real rules, in
// simulated time, and holds each result against an oracle. Run it with `make model`.
package model_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func drawSetup(t *rapid.T) setup {
	return setup{
		Strict:   rapid.Bool().Draw(t, "strict"),
		Late:     rapid.SampledFrom([]time.Duration{0, interval}).Draw(t, "late"),
		Replicas: rapid.IntRange(1, 2).Draw(t, "replicas"),
	}
}

// evenly picks without rapid's lean toward the first items, and still shrinks toward them.
func evenly[T any](t *rapid.T, label string, items ...T) T {
	return rapid.Permutation(items).Draw(t, label)[0]
}

func drawStep(t *rapid.T) step {
	return step{
		Action: evenly(t, "action", slices.Sorted(maps.Keys(actions()))...),
		Claim:  evenly(t, "claim", "a", "b"),
		Place:  evenly(t, "place", 2, 0, 1),
		Length: evenly(t, "length", 10*time.Second, 40*time.Second, 2*time.Minute, 4*time.Minute, 8*time.Minute),
		Skew:   evenly(t, "skew", 0, time.Minute, -time.Minute, 2*time.Hour),
		Series: evenly(t, "series", `edge="since"`, `edge="verified"`, "evidence_since", "evidence_verified", "evidence_required",
			"last_referenced", `use="none"`, "claim_capacity", `state="in_use"`,
			`persistentvolumeclaim="a"`, "clock_start", "pvc_reclaim_unbroken", "replica-0", `source="controller"`),
		Noticed: rapid.Bool().Draw(t, "noticed"),
		Visited: rapid.Bool().Draw(t, "visited"),
		Then:    evenly(t, "then", tick, 20*time.Second, time.Minute, 3*time.Minute, 7*time.Minute),
	}
}

func TestNoWrongCandidateAndNoMissingOne(t *testing.T) {
	policyFiles := map[bool]string{}
	for strict, mode := range map[bool]string{true: "strict", false: "witnessed"} {
		policyFiles[strict] = filepath.Join(t.TempDir(), "policy.yaml")
		content := fmt.Sprintf("retention: %s\ncontinuity: {mode: %s, max_scrape_gap: %s}", retention, mode, maxScrapeGap)
		require.NoError(t, os.WriteFile(policyFiles[strict], []byte(content), 0o600))
	}
	rapid.Check(t, func(t *rapid.T) {
		s, steps := drawSetup(t), rapid.SliceOfN(rapid.Custom(drawStep), 3, 12).Draw(t, "steps")
		rapid.SyncTest(t, func(t *rapid.T) {
			w := newWorld(t, s, policyFiles[s.Strict])
			defer w.close()
			w.pass(retention + 2*time.Minute)
			for _, step := range steps {
				t.Logf("%s: %+v", w.oracle.clock(time.Now()), step)
				actions()[step.Action](w, step)
				if step.Visited {
					w.after(tick, func() { w.visit(step.Claim, "Running") })
				}
				w.pass(step.Then)
			}
			// Long enough for the quiet claim to fall due.
			for time.Since(w.calm) < w.due()+2*interval {
				w.pass(tick)
			}
		})
	})
}
