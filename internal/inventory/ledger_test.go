package inventory

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

// tell makes a change to the truth, and tells the ledger by an event, or by a relist after losing it.
func tell[T any](truth map[string]*T, name string, record *T, random *rand.Rand, change func(*T, bool), list func([]*T)) {
	deleted := random.IntN(3) == 0
	if truth[name] = record; deleted {
		delete(truth, name)
	}
	if random.IntN(10) > 0 {
		change(record, deleted)
		return
	}
	var all []*T
	for _, name := range slices.Sorted(maps.Keys(truth)) {
		all = append(all, truth[name])
	}
	list(all)
}

func TestLedgerJoinsAsASearchWould(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		random, l := rand.New(rand.NewPCG(1, 1)), newLedger(kube.NewClock())
		claims, pods, volumes := map[string]*snapshot.Claim{}, map[string]*snapshot.Pod{}, map[string]*snapshot.Volume{}
		name := func() string { return fmt.Sprint(random.IntN(5)) }
		key := func() snapshot.Key { return snapshot.Key{Namespace: fmt.Sprint(random.IntN(2)), Name: name()} }
		l.listPods(nil)
		var before, copied []snapshot.WitnessedClaim
		for range 3000 {
			switch k := key(); random.IntN(4) {
			case 0:
				claim := &snapshot.Claim{Key: k, VolumeName: name(), Phase: []string{"Bound", "Bound", "Pending"}[random.IntN(3)]}
				tell(claims, k.String(), claim, random, l.changeClaim, l.listClaims)
			case 1:
				pod := &snapshot.Pod{Key: k, UID: k.String(), Claims: slices.Compact([]snapshot.Reference{{Claim: name()}, {Claim: name()}})}
				tell(pods, pod.UID, pod, random, l.changePod, l.listPods)
			case 2:
				tell(volumes, k.Name, &snapshot.Volume{Name: k.Name, Claim: key()}, random, l.changeVolume, l.listVolumes)
			default:
				time.Sleep(rememberUnknownClaimsFor / 2)
				l.forgetMissingClaims()
			}
			require.Equal(t, copied, before, "a snapshot never changes")

			s := snapshot.New()
			l.fill(s, l.clock.Offset())
			require.Len(t, s.Claims, len(claims))
			before, copied = s.Claims, append([]snapshot.WitnessedClaim{}, s.Claims...)
			for i, got := range s.Claims {
				copied[i].Pods = slices.Clone(got.Pods)
				require.Same(t, claims[got.String()], got.Claim)
				if got.IsBound() {
					require.Same(t, volumes[got.VolumeName], got.Volume)
				} else {
					require.Nil(t, got.Volume)
				}
				require.ElementsMatch(t, slices.DeleteFunc(slices.Collect(maps.Values(pods)), func(pod *snapshot.Pod) bool {
					return pod.Namespace != got.Namespace || !slices.Contains(pod.Claims, snapshot.Reference{Claim: got.Name})
				}), got.Pods)
			}
		}
	})
}

func TestNoClaimShowsBeforeItsPodsAreListed(t *testing.T) {
	l, s := newLedger(kube.NewClock()), snapshot.New()
	l.listClaims([]*snapshot.Claim{{UID: "1"}})
	l.fill(s, l.clock.Offset())
	require.Empty(t, s.Claims)
}

func TestPodsOfOneClaimAreNotCopiedAtEachEvent(t *testing.T) {
	l, key := newLedger(kube.NewClock()), snapshot.Key{Name: "shared"}
	pod := func(i int) *snapshot.Pod {
		return &snapshot.Pod{UID: fmt.Sprint(i), Claims: []snapshot.Reference{{Claim: key.Name}}}
	}
	l.listClaims([]*snapshot.Claim{{Key: key}})
	l.listPods([]*snapshot.Pod{pod(0), pod(1), pod(2)})
	l.fill(snapshot.New(), l.clock.Offset())
	l.changePod(pod(0), false)
	first := &l.row(key).pods[0]
	l.changePod(pod(1), false)
	require.Same(t, first, &l.row(key).pods[0])
}
