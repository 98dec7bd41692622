package collector

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// requireSameAsEncode parses what text writes and encodes it again, which evens out how numbers are spelled.
func requireSameAsEncode(t *testing.T, text *Text, v View, s *snapshot.Snapshot, p *policy.Policy) {
	t.Helper()
	var written, again strings.Builder
	v.Cluster = assess.Prepare(s, p)
	require.NoError(t, text.Write(&written, &v))
	parser := expfmt.NewTextParser(model.LegacyValidation)
	parsed, err := parser.TextToMetricFamilies(strings.NewReader(written.String()))
	require.NoError(t, err)
	for _, f := range families(p) {
		if family := parsed[prefix+f.name]; family != nil {
			_, err = expfmt.MetricFamilyToText(&again, family)
			require.NoError(t, err)
		}
	}
	v.Cluster = assess.Assess(s, p)
	require.Equal(t, scrape(t, &v), again.String())
}

func FuzzTextSaysWhatEncodeDoes(f *testing.F) {
	f.Add("payments", int64(1<<30))
	f.Add("\"} 1\n\\\xff"+strings.Repeat("é", 300), int64(1<<63-1))
	f.Add(strings.Repeat("x", 401), int64(-1))
	f.Fuzz(func(t *testing.T, value string, size int64) {
		v := sampleView(t)
		s := v.Cluster.Snapshot
		for _, claim := range s.Claims {
			claim.Name, claim.StorageClass, claim.Bytes = value, value, size
		}
		requireSameAsEncode(t, &Text{}, *v, s, v.Cluster.Policy)
	})
}

func TestKeptLinesFollowEveryChange(t *testing.T) {
	v, text, random := sampleView(t), &Text{}, rand.New(rand.NewPCG(1, 1))
	s, p := v.Cluster.Snapshot, v.Cluster.Policy
	s.Claims = s.Claims[2:3]
	claim := &s.Claims[0]
	sometimes := func() bool { return random.IntN(4) == 0 }
	marks := func() snapshot.Marks {
		key := []string{"team", "pvc-reclaim/owner", "pvc-reclaim/keep-until", "pvc-reclaim/protect"}[random.IntN(4)]
		return snapshot.Marks{Labels: snapshot.NewPairs(map[string]string{key: s.Taken.Add(3 * time.Minute).Format(time.RFC3339)})}
	}
	changes := []func(){
		func() { s.Taken = s.Taken.Add(100 * time.Second) },
		func() { s.Taken = s.Taken.Add(time.Second / 3) },
		func() { claim.Pods, claim.LastUse = nil, s.Taken },
		func() { claim.Pods = []*snapshot.Pod{{Created: s.Taken.Add(-2 * steadyAfter)}} },
		func() { claim.Volume = &snapshot.Volume{ReclaimPolicy: fmt.Sprint(random.Int())} },
		func() { s.Namespaces = map[string]*snapshot.Namespace{"shop": {Marks: marks()}} },
		func() { p = []*policy.Policy{policy.Default(), v.Cluster.Policy}[random.IntN(2)] },
		func() {
			set := &snapshot.Template{Workload: snapshot.Workload{Kind: "StatefulSet", Name: "db"}, Namespace: "shop", Set: &snapshot.ClaimSet{Templates: []string{"data"}}}
			s.Templates = []*snapshot.Template{set}[:random.IntN(2)]
		},
		func() {
			claim.Pods = []*snapshot.Pod{{Created: s.Taken}, {Created: s.Taken}}[:1+random.IntN(2)]
			if sometimes() {
				claim.Pods[0].Finished = s.Taken
			} else if sometimes() {
				// An old Pod whose ephemeral volume only has the claim's name.
				claim.Pods[0].Created, claim.Pods[0].Claims = s.Taken.Add(-2*steadyAfter), []snapshot.Reference{{Claim: claim.Name, Ephemeral: true}}
			}
		},
		func() {
			next := *claim.Claim
			next.Name, next.Marks, next.Deletion, next.Unused = "data-db-0", marks(), snapshot.Deletion{}, &snapshot.Condition{Status: "False", Transition: s.Taken.Add(-2 * steadyAfter)}
			if sometimes() {
				next.Unused.Status = "True"
			} else if sometimes() {
				next.Deletion = snapshot.Deletion{Deleted: s.Taken, Finalizers: []string{"kubernetes.io/pvc-protection"}}
			}
			claim.Claim = &next
		},
	}
	reused := 0
	for range 1000 {
		before := text.kept[claim.Claim]
		changes[random.IntN(len(changes))]()
		requireSameAsEncode(t, text, *v, s, p)
		require.Len(t, text.kept, 1, "entries of former records pile up")
		if before != nil && before.settled && text.kept[claim.Claim] == before {
			reused++
		}
	}
	require.Greater(t, reused, 50)
}

func TestOnlyClaimsInUseGoUnassessed(t *testing.T) {
	v, text := sampleView(t), &Text{}
	require.NoError(t, text.Write(io.Discard, v))
	// Real records never change, so this shows which ones are read again.
	claims := v.Cluster.Snapshot.Claims
	for _, claim := range claims {
		claim.UID = "reread-" + claim.Name
	}
	var written strings.Builder
	require.NoError(t, text.Write(&written, v))
	for _, claim := range claims {
		require.Equal(t, claim.Name != "busy", strings.Contains(written.String(), `"`+claim.UID+`"`), claim.Name)
	}
}

func TestScrapesOfDifferentSnapshotsMayOverlap(t *testing.T) {
	first, text := sampleView(t), &Text{}
	var scrapes sync.WaitGroup
	for i := range 4 {
		v, s := *first, *first.Cluster.Snapshot
		s.Claims = slices.Clone(s.Claims[i%2:])
		for at := range s.Claims {
			s.Claims[at].LastUse = s.Taken.Add(-time.Duration(i) * time.Minute)
		}
		v.Cluster = assess.Prepare(&s, first.Cluster.Policy)
		var want strings.Builder
		require.NoError(t, new(Text).Write(&want, &v))
		scrapes.Go(func() {
			for range 50 {
				var got strings.Builder
				if err := text.Write(&got, &v); err != nil || got.String() != want.String() {
					t.Errorf("scrape %d (%v):\n%s\nwant:\n%s", i, err, &got, &want)
					return
				}
			}
		})
	}
	scrapes.Wait()
}

func TestFailedWriteIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	gone := errors.New("the client is gone")
	require.NoError(t, reader.CloseWithError(gone))
	require.ErrorIs(t, new(Text).Write(writer, sampleView(t)), gone)
}
