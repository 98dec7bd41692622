// Package golden compares what a test produces with a committed file.
package golden

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

// Assert fails if the file differs from got. With UPDATE_GOLDEN set, it rewrites the file first.
func Assert(t *testing.T, path, got string) {
	t.Helper()
	if os.Getenv("UPDATE_GOLDEN") != "" {
		require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
	}
	want, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, string(want), got, "%s is out of date; if the change is meant, run `make generate`", path)
}
