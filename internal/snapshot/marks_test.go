package snapshot

import (
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzPairsAnswerAsAMapWould(f *testing.F) {
	f.Add("tier", "database", "pvc-reclaim/protect", "", "rier")
	f.Add("", "\x00\xff", "pvc-reclaim/", "x", "pvc-reclaim/owner")
	f.Fuzz(func(t *testing.T, first, firstValue, second, secondValue, other string) {
		set := map[string]string{first: firstValue, second: secondValue}
		pairs := NewPairs(set)
		for _, key := range []string{first, second, other} {
			want, isSet := set[key]
			require.Equal(t, want, pairs.Get(key))
			require.Equal(t, isSet, pairs.Has(key))
			require.False(t, Pairs{}.Has(key))
		}
		maps.DeleteFunc(set, func(key, _ string) bool { return !strings.HasPrefix(key, MarkerPrefix) })
		require.Equal(t, set, maps.Collect(pairs.Markers()))
	})
}
