package e2e_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/e2e/lab"
)

// optionalProgram finds a program that make can't provide. Without it the test is skipped, unless
// LAB_NO_SKIP is set.
func optionalProgram(t *testing.T, name string) string {
	t.Helper()
	path, err := lab.Find(name)
	if err != nil && os.Getenv("LAB_NO_SKIP") == "" {
		t.Skipf("NOTICE: skipped, since %s is not installed", name)
	}
	require.NoError(t, err)
	return path
}
