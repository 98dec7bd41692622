package e2e_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/e2e/lab"
)

func TestBadPolicyStopsTheExporterAtStart(t *testing.T) {
	exporter, err := lab.Find("pvc-reclaim-exporter")
	require.NoError(t, err)
	requireSuccess(t, exec.CommandContext(t.Context(), exporter, "--config.check", "--config.file=../testdata/policy/example.yaml"))

	file := filepath.Join(t.TempDir(), "policy.yaml")
	require.NoError(t, os.WriteFile(file, []byte("retention: 3M"), 0o600))
	for _, flag := range []string{"--config.check", "--web.listen-address=127.0.0.1:0"} {
		output, err := exec.CommandContext(t.Context(), exporter, "--kubeconfig="+os.DevNull, "--config.file="+file, flag).CombinedOutput()
		require.EqualError(t, err, "exit status 1")
		require.Equal(t, file+`:1: retention: "3M" is ambiguous: write months in days, like 90d, and minutes like 3m`+"\n", string(output))
	}
}
