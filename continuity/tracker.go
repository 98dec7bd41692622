// Package continuity turns observations into unbroken stretches of evidence.
//
// All times are readings of time.Now, so that lengths go by the monotonic clock.
package continuity

import (
	"maps"
	"slices"
	"sync"
	"time"
)

// Stretch is what one source vouches for.
type Stretch struct {
	Source Source
	// Up is false while the source vouches for nothing.
	Up bool
	// Reason says why the source is down.
	Reason Reason
	// Nothing was missed from Since to Verified. Both are zero during a gap; a paused source keeps them.
	Since, Verified time.Time
	// Gaps counts the stretches that ended, with an entry for every reason that the source can have.
	Gaps map[Reason]uint64
}

// Transition is the kind of a Change.
type Transition int

// A source goes down by Paused, GapOpened or Withheld, and comes back by Resumed or GapClosed.
const (
	// Paused means down, but the stretch goes on if the source catches up.
	Paused Transition = iota
	// Resumed means that the source caught up, and kept its stretch.
	Resumed
	// GapOpened means that the stretch ended.
	GapOpened
	// GapClosed means that a stretch began.
	GapClosed
	// Withheld means that there is a further reason why no stretch can begin.
	Withheld
)

// Change tells of a source going down or coming back.
type Change struct {
	Source     Source
	Transition Transition
	// Reason is why the source goes down or, when it comes back, why it went down.
	Reason Reason
	Detail string
}

// Tracker keeps the current stretch of every source. It is safe for concurrent use.
type Tracker struct {
	notify func(Change)

	mu     sync.Mutex
	states map[Source]*state
}

type state struct {
	Stretch
	expires  time.Time
	brokenAt time.Time
	// told holds the reasons given since the source went down or its gap opened, the first one first.
	told []Reason
}

// NewTracker returns a tracker with every source down. It calls notify once for each change, in
// order and under its lock, so notify must not call the tracker.
func NewTracker(notify func(Change)) *Tracker {
	t := &Tracker{notify: notify, states: map[Source]*state{}}
	for _, source := range Sources() {
		gaps := map[Reason]uint64{}
		for _, reason := range source.reasons() {
			gaps[reason] = 0
		}
		t.states[source] = &state{Stretch: Stretch{Source: source, Reason: Starting, Gaps: gaps}}
	}
	return t
}

// Confirm says that source was sound at the given time, and keeps it up for validFor from then.
// It extends the current stretch or begins a new one. An observation from before the latest gap,
// or one that has already run out, is ignored.
func (t *Tracker) Confirm(source Source, at time.Time, validFor time.Duration) {
	t.ConfirmSince(source, at, at, validFor)
}

// ConfirmSince is Confirm for evidence that also speaks for the past: a stretch that it begins starts at since.
func (t *Tracker) ConfirmSince(source Source, since, at time.Time, validFor time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.current(source)
	expires := at.Add(validFor)
	if at.Before(since) || at.Before(s.brokenAt) || at.Before(s.Verified) || time.Now().After(expires) {
		return
	}
	if !s.Up {
		change := Change{Source: source, Transition: Resumed, Reason: Starting}
		if len(s.told) > 0 {
			change.Reason = s.told[0]
		}
		if s.Since.IsZero() {
			s.Since, change.Transition = since, GapClosed
		}
		s.Up, s.Reason, s.told = true, "", nil
		t.notify(change)
	}
	s.Verified, s.expires = at, expires
}

// Interrupt says that source can't be observed now. A watch is paused, since it may yet be
// resumed without loss. For any other source this is a gap.
func (t *Tracker) Interrupt(source Source, reason Reason, detail string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.interrupt(t.current(source), reason, detail)
}

// Break says that source may have missed something, which ends its stretch.
func (t *Tracker) Break(source Source, reason Reason, detail string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.current(source)
	s.brokenAt = time.Now()
	t.end(s, reason, detail)
}

// Stretches returns the state of every source, in the order of Sources.
func (t *Tracker) Stretches() []Stretch {
	t.mu.Lock()
	defer t.mu.Unlock()
	stretches := make([]Stretch, 0, len(t.states))
	for _, source := range Sources() {
		stretch := t.current(source).Stretch
		stretch.Gaps = maps.Clone(stretch.Gaps)
		stretches = append(stretches, stretch)
	}
	return stretches
}

// current applies expiry on every access, so a source goes down even if its observer hangs.
func (t *Tracker) current(source Source) *state {
	s := t.states[source]
	if s.Up && time.Now().After(s.expires) {
		t.interrupt(s, source.expiry(), "not confirmed for over "+s.expires.Sub(s.Verified).String())
	}
	return s
}

func (t *Tracker) interrupt(s *state, reason Reason, detail string) {
	switch {
	case !s.Source.replays():
		// An expiry is noticed late, and must not void the observation that made us look.
		if reason != s.Source.expiry() {
			s.brokenAt = time.Now()
		}
		t.end(s, reason, detail)
	case s.Up:
		t.down(s, Paused, reason, detail)
	default:
		t.down(s, Withheld, reason, detail)
	}
}

func (t *Tracker) end(s *state, reason Reason, detail string) {
	if s.Since.IsZero() {
		t.down(s, Withheld, reason, detail)
		return
	}
	s.Gaps[reason]++
	s.Since, s.Verified, s.told = time.Time{}, time.Time{}, nil
	t.down(s, GapOpened, reason, detail)
}

func (t *Tracker) down(s *state, transition Transition, reason Reason, detail string) {
	s.Up, s.Reason = false, reason
	if !slices.Contains(s.told, reason) {
		s.told = append(s.told, reason)
		t.notify(Change{Source: s.Source, Transition: transition, Reason: reason, Detail: detail})
	}
}
