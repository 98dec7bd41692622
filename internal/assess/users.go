package assess

import "pvc-reclaim-exporter/internal/snapshot"

// user is a Pod that names a claim.
type user struct {
	pod       *snapshot.Pod
	ephemeral bool
}

func usersByClaim(pods []*snapshot.Pod) map[snapshot.Key][]user {
	users := make(map[snapshot.Key][]user, len(pods))
	for _, pod := range pods {
		for _, reference := range pod.Claims {
			key := snapshot.Key{Namespace: pod.Namespace, Name: reference.Claim}
			users[key] = append(users[key], user{pod: pod, ephemeral: reference.Ephemeral})
		}
	}
	return users
}

// mayMount is false for an ephemeral volume whose name collides with a claim that isn't its Pod's.
func (u user) mayMount(claim *snapshot.Claim) bool {
	return !u.ephemeral || claim.Controller().Controller && claim.Controller().UID == u.pod.UID
}

func splitUsers(claim *snapshot.Claim, users []user) (active, finished []*snapshot.Pod) {
	for _, u := range users {
		if u.pod.Active() && u.mayMount(claim) {
			active = append(active, u.pod)
		} else {
			finished = append(finished, u.pod)
		}
	}
	return active, finished
}

func finishedPodHolds(_ *view, a *Claim) (holds []Hold) {
	for _, pod := range a.FinishedPods {
		holds = append(holds, Hold{Reason: FinishedPod, By: describePod(pod), Detail: "reprocessing may need it, and a delete would hang"})
	}
	return holds
}

func describePod(pod *snapshot.Pod) string {
	if pod.Workload.Kind == "" {
		return "Pod/" + pod.Name
	}
	return "Pod/" + pod.Name + " of " + pod.Workload.String()
}
