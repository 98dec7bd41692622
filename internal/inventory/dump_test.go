package inventory_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"pvc-reclaim-exporter/internal/inventory"
)

func TestADumpReadsTheSameHoweverItIsSaved(t *testing.T) {
	sample, err := os.ReadFile("../../testdata/sample/dump.yaml")
	require.NoError(t, err)
	want, err := inventory.DecodeDump(strings.NewReader(string(sample)))
	require.NoError(t, err)
	require.NotEmpty(t, want)
	asJSON, err := yaml.YAMLToJSON(sample)
	require.NoError(t, err)
	for _, text := range []string{string(sample), string(asJSON)} {
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		require.NoError(t, err)
		for _, content := range []string{"\ufeff" + text, windows, utf16} {
			got, err := inventory.DecodeDump(strings.NewReader(content))
			require.NoError(t, err)
			require.Equal(t, want, got)
		}
		_, err = inventory.DecodeDump(strings.NewReader(text[:len(text)/2]))
		require.Error(t, err, "half a dump would lack Pods")
	}
}
