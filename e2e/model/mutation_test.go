package model_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/require"
)

// TestModelCanFail breaks one safeguard at a time in a copy, and expects the model to say so.
func TestModelCanFail(t *testing.T) {
	for name, mutation := range map[string]struct{ file, pattern, replacement string }{
		"the relay bridges any gap":         {ruleFile, `min by \(cluster\) \(pvc_reclaim_policy_tolerance_seconds\)`, "$0 + 3600"},
		"the barrier trusts a silent watch": {"../../internal/kube/probe.go", `passed := reached\(stored, b.version\)`, "passed := true"},
		"the witness misses a brief Pod":    {"../../internal/inventory/witness.go", `l.used\(pod, time.Now\(\)\)`, "_ = pod"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			original, err := filepath.Abs(mutation.file)
			require.NoError(t, err)
			content, err := os.ReadFile(original)
			require.NoError(t, err)
			pattern := regexp.MustCompile(mutation.pattern)
			require.Len(t, pattern.FindAll(content, -1), 1, "the mutation no longer fits %s", mutation.file)
			dir := t.TempDir()
			broken, overlay := filepath.Join(dir, filepath.Base(original)), filepath.Join(dir, "overlay.json")
			require.NoError(t, os.WriteFile(broken, pattern.ReplaceAll(content, []byte(mutation.replacement)), 0o600))
			require.NoError(t, os.WriteFile(overlay, fmt.Appendf(nil, `{"Replace": {%q: %q}}`, original, broken), 0o600))

			cmd := exec.CommandContext(t.Context(), "go", "test", "-overlay="+overlay, "-vet=off", "-count=1", "-run=TestNoWrongCandidate", ".",
				"-rapid.checks=300", "-rapid.shrinktime=1ns", "-rapid.nofailfile")
			if mutation.file == ruleFile {
				cmd.Env = append(os.Environ(), rulesVariable+"="+broken)
			}
			output, err := cmd.CombinedOutput()
			require.Error(t, err, "the model passed")
			verdict := regexp.MustCompile(`wrong (candidate|idle time): .*`).Find(output)
			require.NotNil(t, verdict, "%s", output)
			t.Logf("%s", verdict)
		})
	}
}
