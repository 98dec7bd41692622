package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestFilesPastTheirLimitsAreRefused(t *testing.T) {
	// It is sparse, and takes no space.
	huge := filepath.Join(t.TempDir(), "huge.yaml")
	require.NoError(t, os.WriteFile(huge, nil, 0o600))
	require.NoError(t, os.Truncate(huge, 2<<30+1))
	kubeconfig := filepath.Join(start(t, inCluster(`policy.yaml: "`, `policy.yaml: "protect: &a [*a]\n`)).dir, "kubeconfig")
	for want, args := range map[string][]string{
		"huge.yaml is larger than 2048 MiB: dump one namespace": {"candidates", "-f", huge},
		"huge.yaml is larger than 1 MiB":                        {"candidates", "--config.file", huge},
		"huge.yaml is larger than 4 MiB":                        {"track", huge},
		"standard input nests deeper than 100 levels":           {"stuck", "-f", "-"},
		"exporter-policy:1: *a is inside its own anchor":        {"candidates"},
	} {
		var problems strings.Builder
		status := run(append([]string{"pvc-reclaim", "--kubeconfig", kubeconfig}, args...), strings.NewReader(strings.Repeat("[", 20_000)), io.Discard, &problems)
		require.Equal(t, 1, status)
		require.Contains(t, problems.String(), want)
	}
}
