package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/snapshot"
)

// What became of a backend.
const (
	byProvisioner = "deleted_by_provisioner"
	byPerson      = "deleted_confirmed"
	kept          = "kept"
	unconfirmed   = "unconfirmed"
	inPlace       = "in_place"
)

// What became of a claim, or of a volume that has no phase any more.
const (
	present   = "present"
	recreated = "recreated"
	gone      = "gone"
)

// Progress is how far one claim's deletion has come.
type Progress struct {
	Observed
	// Open lists what is still to do.
	Open        []string
	Blockers    []assess.Blocker
	Attachments []string
	// Saved means that the space is known to be free.
	Saved bool
}

// CanTrack refuses a look in which what is missing may only be unseen.
func (l *Look) CanTrack(r *Review) error {
	if problems := l.Unread(snapshot.Volumes, snapshot.Namespaces, snapshot.Attachments, snapshot.Events); len(problems) > 0 {
		return errors.New(strings.Join(problems, "\n"))
	}
	if other := l.otherCluster(r); other != "" {
		return errors.New(other)
	}
	return nil
}

// Track follows one claim.
func (l *Look) Track(r *Review, e *Entry) Progress {
	p := Progress{Observed: Observed{Checked: At(l.Checked()), Claim: gone, Volume: gone, Backend: inPlace, Doubt: e.Observed.Doubt}}
	switch c := l.Find(e.Key()); {
	case c == nil:
	case c.UID != e.Facts.UID:
		p.Claim, p.Open = recreated, append(p.Open, "recreated, nothing saved: the claim of this name now has UID "+c.UID)
	case c.Deleting():
		p.Claim, p.Blockers, p.Open = Deleting, c.Blockers, append(p.Open, "the claim is Terminating")
	default:
		p.Claim, p.Open = present, append(p.Open, "the claim has not been deleted")
	}
	if p.Claim != present && len(r.Approval(e)) > 0 {
		p.Open = append(p.Open, "it was deleted, but the file holds no valid approvals of its present content")
	}
	l.trackVolume(&p, e)
	if p.Volume == gone && p.Claim != present && p.Claim != Deleting {
		l.trackBackend(&p, e)
	}
	p.Saved = p.Claim == gone && (p.Backend == byProvisioner || p.Backend == byPerson)
	return p
}

func (l *Look) trackVolume(p *Progress, e *Entry) {
	name := e.Facts.Volume
	for _, attachment := range l.Snapshot.Attachments {
		if attachment.Volume == name {
			p.Attachments = append(p.Attachments, attachment.Name+" on Node/"+attachment.Node)
			p.Open = append(p.Open, "VolumeAttachment/"+attachment.Name+" remains")
		}
	}
	for _, event := range l.EventsOf("", name) {
		if event.Reason == "VolumeFailedDelete" {
			p.Doubt = "the provisioner has failed to delete it before"
		}
	}
	found := slices.IndexFunc(l.Snapshot.Volumes, func(v *snapshot.Volume) bool { return v.Name == name })
	if found < 0 {
		return
	}
	volume := l.Snapshot.Volumes[found]
	p.Volume = strings.ToLower(volume.Phase)
	if detail := l.Details.Volumes[name]; volume.ReclaimPolicy != e.Facts.ReclaimPolicy || detail == nil || detail.Guarded != e.Facts.Guarded {
		p.Doubt = "the volume's reclaim policy or finalizer changed after the review"
	}
	if at := slices.IndexFunc(l.Volumes, func(v assess.Volume) bool { return v.Name == name }); at >= 0 {
		p.Blockers = slices.Concat(p.Blockers, l.Volumes[at].Blockers)
	}
	switch {
	case p.Claim == present || p.Claim == Deleting:
	case volume.ReclaimPolicy == "Retain":
		p.Open = append(p.Open, fmt.Sprintf("volume %s is retained: deal with it and its backend (follow-up %s)", name, e.FollowUpTicket))
	default:
		p.Open = append(p.Open, "volume "+name+" still exists")
	}
}

// trackBackend takes a volume's going for the provisioner's word only if its finalizer guarded the volume.
func (l *Look) trackBackend(p *Progress, e *Entry) {
	backend := snapshot.Backend{Driver: e.Facts.Driver, Handle: e.Facts.Handle}
	var others []string
	for _, volume := range l.Snapshot.Volumes {
		if backend.Handle != "" && volume.Backend == backend {
			others = append(others, volume.Name)
		}
	}
	confirmation := e.BackendConfirmation
	signed := filled(confirmation.By) && filled(confirmation.Record)
	switch {
	case signed && word(confirmation.Outcome) == kept:
		p.Backend = kept
	case len(others) > 0:
		p.Doubt = "another volume has had its backend"
		p.Open = append(p.Open, "volume "+slices.Min(others)+" now has this backend")
	case signed && word(confirmation.Outcome) == "deleted":
		p.Backend = byPerson
	case e.Facts.ReclaimPolicy == "Delete" && e.Facts.Guarded && p.Doubt == "" && confirmation == Confirmation{}:
		p.Backend = byProvisioner
	default:
		p.Backend = unconfirmed
		p.Open = append(p.Open, fmt.Sprintf("look for %s %s in the backend, and fill in backend_confirmation: outcome (deleted or kept), by and record", backend.Driver, backend.Handle))
	}
}

// RestoreDoubts says, for each storage class that rests on a backup, why its restore is unverified.
func (l *Look) RestoreDoubts(r *Review) (doubts []string) {
	for _, e := range r.Claims {
		class := e.Facts.StorageClass
		doubt := r.restoreDoubt(slices.Concat(r.RestoreTests, r.LaterRestoreTests), class, l.Now(), RestoreTest.lacksForTrack)
		if doubt != "" && !e.signedDisposable() && !slices.Contains(doubts, doubt) {
			doubts = append(doubts, doubt)
		}
	}
	return doubts
}
