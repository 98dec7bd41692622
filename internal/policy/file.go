package policy

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"go.uber.org/zap"
)

// Polling also follows a ConfigMap, whose files change by a swap of symbolic links.
const pollInterval = time.Second

// File is a policy that follows its file.
type File struct {
	path    string
	applied reading
	policy  atomic.Pointer[Policy]
	failed  atomic.Bool
}

// reading is what one look at the file found.
type reading struct{ content, problem string }

// Open reads the policy at path. An empty path gives the default policy.
func Open(path string) (*File, error) {
	f := &File{path: path}
	f.policy.Store(Default())
	if path == "" {
		return f, nil
	}
	if err := f.apply(f.read()); err != nil {
		return nil, err
	}
	return f, nil
}

// Policy returns the last good policy.
func (f *File) Policy() *Policy { return f.policy.Load() }

// UpToDate is false while the file can't be read or parsed.
func (f *File) UpToDate() bool { return !f.failed.Load() }

// Follow reloads the file whenever it changes, until ctx ends.
func (f *File) Follow(ctx context.Context, log *zap.Logger) {
	if f.path == "" {
		return
	}
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for previous := f.applied; ; {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		// A half-written file can be a valid policy that protects less, so it must read the same twice.
		current := f.read()
		if current == previous && current != f.applied {
			if err := f.apply(current); err != nil {
				log.Error("Policy not reloaded; the last good one stays in force", zap.Error(err))
			} else {
				log.Info("Policy reloaded", zap.String("file", f.path), zap.String("digest", f.Policy().Digest()))
			}
		}
		previous = current
	}
}

func (f *File) read() reading {
	content, err := limits().ReadFile(f.path)
	if err != nil {
		return reading{problem: err.Error()}
	}
	return reading{content: string(content)}
}

func (f *File) apply(r reading) (err error) {
	f.applied = r
	defer func() { f.failed.Store(err != nil) }()
	if r.problem != "" {
		return fmt.Errorf("can't read the policy: %s", r.problem)
	}
	p, err := Parse(f.path, []byte(r.content))
	if err == nil {
		f.policy.Store(p)
	}
	return err
}
