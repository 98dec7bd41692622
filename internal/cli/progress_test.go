package cli

import (
	"bufio"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func TestALongReadShowsProgress(t *testing.T) {
	shown, out := io.Pipe()
	p := startProgress(out, time.Millisecond)
	defer p.stop()
	defer shown.Close()
	p.set("pods", 500)
	lines := bufio.NewScanner(shown)
	// The first line may be from before.
	for range 2 {
		require.True(t, lines.Scan())
	}
	require.Equal(t, "Reading pods: 500 so far", lines.Text())
}
