package inventory

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/kube"
	"pvc-reclaim-exporter/internal/snapshot"
)

type court struct {
	*ledger
	t     *testing.T
	claim *snapshot.Claim
}

// inCourt runs a test with a ledger that has listed one old, bound claim.
func inCourt(t *testing.T, name string, test func(c *court)) {
	t.Helper()
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			c := &court{ledger: newLedger(kube.NewClock()), t: t, claim: &snapshot.Claim{
				Key: snapshot.Key{Namespace: "shop", Name: "data"}, UID: "1", Phase: "Bound", Created: time.Now().AddDate(-1, 0, 0),
			}}
			c.listClaims([]*snapshot.Claim{c.claim})
			c.listPods(nil)
			time.Sleep(time.Hour)
			test(c)
		})
	})
}

func (c *court) testimony() snapshot.WitnessedClaim {
	s := snapshot.New()
	c.fill(s, c.clock.Offset())
	require.Len(c.t, s.Claims, 1)
	return s.Claims[0]
}

func (c *court) requireUsed(ago time.Duration) {
	c.t.Helper()
	require.Equal(c.t, ago, time.Since(c.testimony().LastUse))
}

func podOn(claim string, finished time.Time) *snapshot.Pod {
	return &snapshot.Pod{Key: snapshot.Key{Namespace: "shop", Name: "web"}, UID: "p", Finished: finished, Claims: []snapshot.Reference{{Claim: claim}}}
}

func TestWitnessOfPods(t *testing.T) {
	active := podOn("data", time.Time{})
	inCourt(t, "a Pod on another claim", func(c *court) {
		c.changePod(podOn("other", time.Time{}), false)
		require.Zero(c.t, c.testimony().LastUse)
	})
	inCourt(t, "a Pod that came and went", func(c *court) {
		c.changePod(active, false)
		time.Sleep(50 * time.Millisecond)
		c.changePod(active, true)
		c.requireUsed(0)
		require.Equal(c.t, "web", c.testimony().LastUser.Name)
	})
	inCourt(t, "a Pod first seen finished", func(c *court) {
		c.changePod(podOn("data", time.Now().Add(-time.Minute)), false)
		c.requireUsed(0)
	})
	inCourt(t, "a Pod that finishes, and is cleaned up later", func(c *court) {
		c.changePod(active, false)
		time.Sleep(time.Minute)
		finished := podOn("data", time.Now().Add(-time.Minute))
		c.changePod(finished, false)
		time.Sleep(time.Hour)
		c.listPods([]*snapshot.Pod{finished})
		c.changePod(finished, true)
		c.requireUsed(time.Hour)
	})
	inCourt(t, "a finished Pod in a list", func(c *court) {
		c.listPods([]*snapshot.Pod{podOn("data", time.Now().Add(-time.Minute))})
		c.requireUsed(time.Minute)
	})
	inCourt(t, "a finish that a node dated in the future", func(c *court) {
		c.listPods([]*snapshot.Pod{podOn("data", time.Now().AddDate(1, 0, 0))})
		c.requireUsed(0)
	})
	inCourt(t, "an active Pod that a relist no longer finds", func(c *court) {
		c.changePod(active, false)
		time.Sleep(time.Minute)
		c.listPods(nil)
		c.requireUsed(0)
	})
	inCourt(t, "only old uses of missing claims are forgotten", func(c *court) {
		c.changePod(active, true)
		c.changePod(podOn("gone", time.Time{}), true)
		time.Sleep(time.Hour)
		c.changePod(podOn("coming", time.Time{}), true)
		c.forgetMissingClaims()
		require.Len(c.t, c.positions, 2)
		c.requireUsed(time.Hour)
	})
}

func TestWitnessOfClaims(t *testing.T) {
	inCourt(t, "a bound claim that changes", func(c *court) {
		c.changeClaim(c.claim, false)
		c.listClaims([]*snapshot.Claim{c.claim})
		require.Zero(c.t, c.testimony().Bound)
	})
	for name, bind := range map[string]func(*court){
		"an event": func(c *court) { c.changeClaim(c.claim, false) },
		"a relist": func(c *court) { c.listClaims([]*snapshot.Claim{c.claim}) },
	} {
		inCourt(t, "a binding seen in "+name, func(c *court) {
			c.changeClaim(&snapshot.Claim{Key: c.claim.Key, UID: c.claim.UID, Phase: "Pending"}, false)
			time.Sleep(time.Hour)
			bind(c)
			require.Zero(c.t, time.Since(c.testimony().Bound))
		})
	}
	inCourt(t, "a new claim of the same name", func(c *court) {
		c.changePod(podOn("data", time.Time{}), true)
		c.changeClaim(c.claim, true)
		c.claim = &snapshot.Claim{Key: c.claim.Key, UID: "2", Created: time.Now()}
		c.changeClaim(c.claim, false)
		require.Zero(c.t, c.testimony().LastUser)
	})
}
