package continuity

// Source is one kind of evidence. Its value is the `source` label.
type Source string

// The sources of evidence.
const (
	PodWatch    Source = "pod_watch"
	ClaimWatch  Source = "claim_watch"
	VolumeWatch Source = "volume_watch"
	API         Source = "api"
	Controller  Source = "controller"
	Gate        Source = "gate"
	Version     Source = "version"
	Scrape      Source = "scrape"
)

// Sources lists every source, in the order in which they are shown.
func Sources() []Source {
	return []Source{PodWatch, ClaimWatch, VolumeWatch, API, Controller, Gate, Version, Scrape}
}

// Reason says why a source is down. Its value is the `reason` label.
type Reason string

// The reasons for which a source can be down.
const (
	// Starting is the state of a source of which nothing has been heard yet.
	Starting Reason = "starting"
	// Unconfirmed means that the last confirmation ran out.
	Unconfirmed Reason = "unconfirmed"
	// Unreadable means that a request to the API server failed.
	Unreadable Reason = "unreadable"
	// Forbidden means that a request lacked a permission.
	Forbidden Reason = "forbidden"
	// Relist means that a watch could not be resumed, so events may have been lost.
	Relist Reason = "relist"
)

// reasons lists what can end a stretch of s.
func (s Source) reasons() []Reason {
	if s.replays() {
		return []Reason{Relist}
	}
	return []Reason{Unconfirmed, Unreadable, Forbidden}
}

// replays reports whether s catches up on what it missed. A resumed watch does; a probe or a
// scrape that didn't happen can't be made up for.
func (s Source) replays() bool {
	return s == PodWatch || s == ClaimWatch || s == VolumeWatch
}
