package e2e_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"

	"pvc-reclaim-exporter/e2e/lab"
)

const gateOff = "--feature-gates=PersistentVolumeClaimUnusedSinceTime=false"

// restartController skips the wait for the old leader's lease.
func (s *scene) restartController(flags ...string) {
	s.Controller.Kill()
	s.Controller.Start(append(flags, "--leader-elect=false")...)
}

// requireFooled checks a test's premise: Kubernetes still says that the claim has been unused for a year.
func requireFooled(t *testing.T, claim lab.Claim) {
	t.Helper()
	condition := claim.Unused()
	require.Equal(t, corev1.ConditionTrue, condition.Status)
	require.Greater(t, time.Since(condition.LastTransitionTime.Time), 300*24*time.Hour)
}

func TestControllerOutageCostsNothingAndHidesNoPod(t *testing.T) {
	s := newScene(t)
	idle := s.BoundClaim("shop/idle", "1Gi").UnusedForAYear()
	visited := s.BoundClaim("shop/visited", "1Gi").UnusedForAYear()
	abandoned := s.BoundClaim("shop/abandoned", "1Gi")
	lastPod := abandoned.RunPod("last")
	abandoned.AwaitUnused(corev1.ConditionFalse)
	s.observe(policy(witnessed))
	s.awaitCandidate(visited)
	before := s.clock(idle)

	s.Controller.Kill()
	lastPod.Delete()
	used := visited.UseBriefly()
	s.restartController()
	s.BoundClaim("shop/sign-of-life", "1Gi")

	s.requireWindowAfter(visited, used)
	requireFooled(t, visited)
	require.Equal(t, corev1.ConditionFalse, abandoned.Unused().Status)
	s.requireNeverCandidate(abandoned)
	s.prom.Await(`pvc:pvc_reclaim_capacity:bytes{persistentvolumeclaim="abandoned", state="unknown"}`)
	require.Equal(t, before, s.clock(idle))
}

func TestGateTurnedOffAndOnHidesNoPod(t *testing.T) {
	s := newScene(t)
	visited := s.BoundClaim("shop/visited", "1Gi").UnusedForAYear()
	unmarked := s.BoundClaim("shop/unmarked", "1Gi")
	s.restartController(gateOff)
	unmarked.Patch(`status: {conditions: null}`, "status")
	s.observe(policy(witnessed))
	s.awaitCandidate(visited)

	pod := visited.RunPod("web")
	s.awaitNoCandidates()
	s.awaitProven(time.Now())
	requireFooled(t, visited)
	used := time.Now()
	pod.Delete()
	s.requireWindowAfter(visited, used)

	// As after the upgrade to 1.37, the timestamp is the controller's first look.
	s.requireNeverCandidate(unmarked)
	upgraded := time.Now()
	s.restartController()
	s.requireWindowAfter(unmarked, upgraded)
}

func TestBackloggedControllerHidesNoPod(t *testing.T) {
	s := newScene(t)
	visited := s.BoundClaim("shop/visited", "1Gi").UnusedForAYear()
	backlog := make([]lab.Claim, 20)
	for i := range backlog {
		backlog[i] = s.BoundClaim(fmt.Sprintf("shop/batch-%d", i), "1Gi")
	}
	// At two requests a second, 20 Pods are the backlog that 400 are at the default rate.
	s.restartController("--kube-api-qps=2", "--kube-api-burst=1")
	s.observe(policy(witnessed))
	backlog[0].RunPod("sign-of-life")
	backlog[0].AwaitUnused(corev1.ConditionFalse)
	s.awaitCandidate(visited)

	for _, claim := range backlog[1:] {
		claim.RunPod(claim.Name)
	}
	used := visited.UseBriefly()
	backlog[len(backlog)-1].AwaitUnused(corev1.ConditionFalse)
	s.requireWindowAfter(visited, used)
	requireFooled(t, visited)
}
