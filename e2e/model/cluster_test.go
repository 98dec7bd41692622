package model_test

import (
	"fmt"
	"sync"
	"time"
)

const (
	pods, claims, leases = "pods", "persistentvolumeclaims", "leases"
	controllerLease      = "kube-controller-manager"
	leaseDuration        = 15 * time.Second
)

// stamp writes a time as one replica's API server would.
type stamp func(time.Time) string

// change is one write to the simulated cluster.
type change struct {
	version        int
	resource, name string
	kind           string
	// metadata and rest are the object's JSON, apart from its name and version.
	render func(stamp) (metadata, rest string)
}

// cluster is the simulated etcd, and the little of a controller manager that matters.
type cluster struct {
	mu      sync.Mutex
	version int
	log     map[string][]change
	objects map[string]map[string]change
	// changed is closed and replaced at each write to its resource.
	changed map[string]chan struct{}

	created  time.Time
	leader   int
	acquired time.Time
	leading  bool
	stamped  bool
	// unused is what each claim's condition says.
	unused map[string]bool
}

func newCluster(claimNames []string) *cluster {
	c := &cluster{
		log: map[string][]change{}, objects: map[string]map[string]change{}, changed: map[string]chan struct{}{},
		unused: map[string]bool{}, created: time.Now().AddDate(-1, 0, 0),
	}
	c.put("namespaces", "shop", func(stamp) (string, string) { return "", "" })
	for _, name := range claimNames {
		c.put("persistentvolumes", name, func(stamp) (string, string) { return "", `,"status":{"phase":"Bound"}` })
		c.setCondition(name, true, c.created)
	}
	c.put(leases, "apiserver-1", func(stamp) (string, string) { return "", `,"spec":{"holderIdentity":"apiserver-1_a"}` })
	c.elect()
	return c
}

// put deletes the object if render is nil.
func (c *cluster) put(resource, name string, render func(stamp) (metadata, rest string)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.version++
	if c.objects[resource] == nil {
		c.objects[resource] = map[string]change{}
	}
	before, exists := c.objects[resource][name]
	next := change{version: c.version, resource: resource, name: name, kind: "ADDED", render: render}
	c.objects[resource][name] = next
	switch {
	case render == nil:
		next.kind, next.render = "DELETED", before.render
		delete(c.objects[resource], name)
	case exists:
		next.kind = "MODIFIED"
	}
	c.log[resource] = append(c.log[resource], next)
	if c.changed[resource] != nil {
		close(c.changed[resource])
		delete(c.changed, resource)
	}
}

func (c *cluster) setCondition(claim string, unused bool, at time.Time) {
	c.unused[claim] = unused
	status := map[bool]string{true: "True", false: "False"}[unused]
	c.put(claims, claim, func(s stamp) (string, string) {
		return fmt.Sprintf(`,"namespace":"shop","creationTimestamp":%q`, s(c.created)),
			fmt.Sprintf(`,"spec":{"volumeName":%q},"status":{"phase":"Bound","capacity":{"storage":"1Gi"},"conditions":[{"type":"Unused","status":%q,"lastTransitionTime":%q}]}`, claim, status, s(at))
	})
}

func (c *cluster) putPod(name, claim, phase string, created time.Time) {
	c.put(pods, name, func(s stamp) (string, string) {
		return fmt.Sprintf(`,"namespace":"shop","creationTimestamp":%q`, s(created)),
			fmt.Sprintf(`,"spec":{"volumes":[{"name":"data","persistentVolumeClaim":{"claimName":%q}}]},"status":{"phase":%q}`, claim, phase)
	})
}

func (c *cluster) elect() {
	c.leader++
	c.acquired, c.leading, c.stamped = time.Now(), true, false
	c.renew()
}

// renew also changes some other claim once a term, as a busy cluster would, which shows the gate.
func (c *cluster) renew() {
	if !c.leading {
		return
	}
	leader, acquired, now := c.leader, c.acquired, time.Now()
	c.put(leases, controllerLease, func(s stamp) (string, string) {
		return "", fmt.Sprintf(`,"spec":{"holderIdentity":"leader-%d","leaseDurationSeconds":%d,"acquireTime":%q,"renewTime":%q}`,
			leader, int(leaseDuration.Seconds()), s(acquired), s(now))
	})
	if !c.stamped && now.Sub(acquired) > leaseDuration {
		c.stamped = true
		c.setCondition("scratch", false, now)
	}
}
