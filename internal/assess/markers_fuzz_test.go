package assess_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// A marker holds its claim unless it clearly says otherwise, means the same in all four places, and
// never shortens the window.
func FuzzMarkers(f *testing.F) {
	for _, seed := range [][2]string{
		{"protect", "false"}, {"legal-hold", "False"}, {"dr-standby", ""}, {"owner", "a"}, {"retention", "90 days"}, {"retention", "0"},
		{"keep-until", "2026-11-30"}, {"keep-until", "2026-12-01T13:00:00+01:00"}, {"keep-until", "9999-12-31"}, {"keep", "true"},
	} {
		f.Add(seed[0], seed[1])
	}
	date := regexp.MustCompile(`^\d{4}-\d\d-\d\d`)
	f.Fuzz(func(t *testing.T, name, value string) {
		text, retention := strings.TrimSpace(value), 30*day
		mustHold, mayHold := true, true
		switch name {
		case "protect", "legal-hold", "dr-standby":
			mustHold, mayHold = text != "false", text != "false"
		case "owner":
			mustHold, mayHold = false, false
		case "retention":
			asked, err := policy.ParseDuration(text)
			mustHold, mayHold, retention = err != nil, err != nil, max(retention, asked)
		case "keep-until":
			// The day after may still be today in another time zone.
			mustHold = !date.MatchString(text) || text[:len(time.DateOnly)] > "2026-12-02" || text == "2026-12-01" || text == "2026-12-02"
		}
		var held [4]bool
		for place := range held {
			w := newWorld()
			places := []*snapshot.Pairs{&w.claim.Labels, &w.claim.Annotations, &w.namespace.Labels, &w.namespace.Annotations}
			*places[place] = snapshot.NewPairs(map[string]string{"pvc-reclaim/" + name: value})
			got := w.assess(t)
			held[place] = len(got.Holds) > 0
			require.Equal(t, held[0], held[place])
			require.Equal(t, retention, got.Retention)
		}
		require.True(t, held[0] || !mustHold, "not held")
		require.True(t, !held[0] || mayHold, "held")
	})
}
