package cli

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"pvc-reclaim-exporter/internal/clock"
	"pvc-reclaim-exporter/internal/report"
	"pvc-reclaim-exporter/internal/review"
)

// judgement is the dry run of one claim.
type judgement struct {
	failures review.Failures
	evidence *clock.Evidence
}

// Plan does the dry run, and stores its result in the file.
func (s *Session) Plan(ctx context.Context, path string, refresh bool) error {
	file, err := review.Open(path)
	if err != nil {
		return s.conclude(report.NewVerdicts("plan", path, s.Kubeconfig, s.Context), err)
	}
	l, judgements := s.judge(ctx, file, refresh)
	var saveErr error
	if l != nil {
		for i, j := range judgements {
			record(l, &file.Review, &file.Claims[i], j)
		}
		saveErr = file.Save()
	}
	if saveErr != nil {
		for i := range judgements {
			judgements[i].failures = append(judgements[i].failures, review.Failure{Check: "stored", Message: saveErr.Error()})
		}
	}
	return s.conclude(s.verdicts("plan", review.PendingApproval, l, file, judgements), nil)
}

// record leaves the result of a claim that is going or gone, which is what an auditor will come for,
// and a pass that only an outage keeps from being repeated.
func record(l *review.Look, r *review.Review, e *review.Entry, j judgement) {
	c := l.Find(e.Key())
	switch {
	case c == nil || c.UID != e.Facts.UID || c.Deleting():
	case j.failures.Inconclusive() && e.DryRun.Verdict == review.PendingApproval:
	case len(j.failures) == 0:
		e.DryRun = review.DryRun{Verdict: review.PendingApproval, Checked: review.At(l.Checked()), Digest: r.Digest(e), ProvenIdle: review.Length(l.ClockOf(c).Idle)}
		e.Evidence = j.evidence
	default:
		e.DryRun = review.DryRun{Verdict: review.Fail, Checked: review.At(l.Checked())}
		for _, failure := range j.failures {
			e.DryRun.Failures = append(e.DryRun.Failures, failure.Check+": "+failure.Message)
		}
	}
}

// Verify checks the approvals and repeats the dry run. It leaves the file alone.
func (s *Session) Verify(ctx context.Context, path string) error {
	file, err := review.Open(path)
	if err != nil {
		return s.conclude(report.NewVerdicts("verify", path, s.Kubeconfig, s.Context), err)
	}
	l, judgements := s.judge(ctx, file, false)
	for i := range judgements {
		judgements[i].failures = append(judgements[i].failures, file.Approval(&file.Claims[i])...)
	}
	return s.conclude(s.verdicts("verify", review.FinalPass, l, file, judgements), nil)
}

// judge returns no look if the cluster can't be read, and then every claim has failed.
func (s *Session) judge(ctx context.Context, file *review.File, refresh bool) (*review.Look, []judgement) {
	l, err := s.look(ctx, file.Namespaces(), false)
	unread := s.unread
	if err != nil {
		unread = append(unread, err.Error())
	}
	if l != nil && refresh && len(unread) == 0 {
		l.Repin(&file.Review)
	}
	progress := startProgress(s.Err, progressInterval)
	defer progress.stop()
	progress.set("the window's evidence", 0)
	judgements, windows := make([]judgement, len(file.Claims)), map[time.Duration]*clock.Evidence{}
	for i := range judgements {
		j, e := &judgements[i], &file.Claims[i]
		if j.failures = review.Unreadable(unread...); l != nil {
			j.failures = slices.Concat(j.failures, l.DryRun(&file.Review, e))
		}
		if len(j.failures) > 0 {
			continue
		}
		window := l.RetentionOf(l.Find(e.Key()))
		if windows[window] == nil {
			if windows[window], err = s.prometheus.Evidence(ctx, l.Clock, window, l.Now()); err != nil {
				j.failures = review.Unreadable(err.Error())
			}
		}
		j.evidence = windows[window]
	}
	return l, judgements
}

func (s *Session) verdicts(kind, pass string, l *review.Look, file *review.File, judgements []judgement) *report.Verdicts {
	r := report.NewVerdicts(kind, file.Path, s.Kubeconfig, s.Context)
	if l != nil {
		r.Checked, r.ClusterID = l.Checked(), l.Details.ClusterID()
	}
	changed := false
	for i, j := range judgements {
		if e := &file.Claims[i]; len(j.failures) == 0 {
			r.Passed(l, e, pass, file.Digest(e), j.evidence)
		} else {
			r.Failed(e, j.failures)
		}
		changed = changed || slices.ContainsFunc(j.failures, review.Failure.OfPinnedFact)
	}
	if changed {
		s.note("`plan --refresh` pins the facts again and keeps what people wrote; a changed claim needs new approvals")
	}
	return r
}

// conclude prints a report even if the file was unreadable, so that tooling always gets a verdict.
func (s *Session) conclude(r *report.Verdicts, unreadable error) error {
	if unreadable != nil {
		s.notes = append(s.notes, strings.Split(unreadable.Error(), "\n")...)
	}
	if err := s.print(r); err != nil || r.Verdict != review.Fail {
		return err
	}
	return ErrFailed
}

// Track follows a batch, and stores what it saw in the file.
func (s *Session) Track(ctx context.Context, path string) error {
	file, err := review.Open(path)
	if err != nil {
		return err
	}
	l, err := s.look(ctx, file.Namespaces(), true)
	if err != nil {
		return err
	}
	if err := l.CanTrack(&file.Review); err != nil {
		return err
	}
	r := report.NewTracking(l, file)
	for i, tracked := range r.Claims {
		file.Claims[i].Observed = tracked.Observed
	}
	if err := errors.Join(s.print(r), file.Save()); err != nil || r.Closed {
		return err
	}
	return ErrFailed
}
