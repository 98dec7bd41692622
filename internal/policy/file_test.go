package policy_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
	"go.uber.org/zap"
	"go.uber.org/zap/zaptest/observer"

	"pvc-reclaim-exporter/internal/policy"
)

func TestFollow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "policy.yaml")
		saveFor := func(content string, duration time.Duration) {
			require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
			time.Sleep(duration)
			synctest.Wait()
		}
		saveFor("retention: 1d", 0)
		file, err := policy.Open(path)
		require.NoError(t, err)
		core, logs := observer.New(zap.ErrorLevel)
		go file.Follow(t.Context(), zap.New(core))

		saveFor("", time.Second)
		require.Equal(t, day, file.Policy().Retention, "an editor has only truncated the file so far")
		saveFor("retention: 2d", 2*time.Second)
		require.Equal(t, 2*day, file.Policy().Retention)

		saveFor("retention: 3", time.Minute)
		require.False(t, file.UpToDate())
		require.Equal(t, 1, logs.Len())
		require.NoError(t, os.Remove(path))
		time.Sleep(time.Minute)
		require.False(t, file.UpToDate())
		require.Equal(t, 2*day, file.Policy().Retention)

		saveFor("retention: 2d", 2*time.Second)
		require.True(t, file.UpToDate())
	})
}

func TestOpenRefusesWhatItCannotRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "policy.yaml")
	_, err := policy.Open(path)
	require.ErrorContains(t, err, "policy.yaml: no such file")

	require.NoError(t, os.WriteFile(path, []byte(strings.Repeat("#\n", 1<<20)), 0o600))
	_, err = policy.Open(path)
	require.ErrorContains(t, err, "policy.yaml is larger than 1 MiB")
}
