package policy_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/policy"
)

// A ConfigMap's policy comes through Parse alone.
func TestParseKeepsToItsLimits(t *testing.T) {
	for want, content := range map[string]string{
		"ConfigMap a/b is larger than 1 MiB: check that":    strings.Repeat("#", 1<<20+1),
		"ConfigMap a/b has more than 50000 keys and values": strings.Repeat("---\n", 100_000),
		"ConfigMap a/b nests deeper than 100 levels":        "protect: " + strings.Repeat("[", 50_000),
		"ConfigMap a/b:1: aliases repeat more than":         "protect: [&a " + strings.Repeat("a", 100_000) + strings.Repeat(", *a", 1000) + "]",
		"ConfigMap a/b:1: *a is inside its own anchor":      "protect: &a [*a]",
		"there are more mistakes":                           "protect: [" + strings.Repeat("'',", 1000) + "]",
		"it is longer than 1024 bytes":                      "custom_resources: {group: a.io, kind: A, paths: " + strings.Repeat(".a", 100_000) + "}",
	} {
		_, err := policy.Parse("ConfigMap a/b", []byte(content))
		require.ErrorContains(t, err, want)
		require.Less(t, len(err.Error()), 10_000)
	}
}

func TestAnchors(t *testing.T) {
	require.Equal(t,
		parse(t, "retention: 9d\nnamespaces: {include: [a, b], exclude: [a, b]}\nretention_overrides: {namespace: a, retention: 9d}"),
		parse(t, "&key retention: &long 9d\nnamespaces: {include: &all [&one a, b], exclude: *all}\nretention_overrides: {namespace: *one, *key : *long}"))
}

func TestAPathThatCanFindNoClaimIsRefused(t *testing.T) {
	for _, path := range []string{`[]''`, `.a[0]"b"`, `.a.[].b`, `.a."b"`, `.a.`, `.a[0]1`, `.a[0]b`, `.a[?(@.b)][0,0]`, `.a[*].b[1:]`, `.a[0:0]`} {
		_, err := policy.Parse("policy.yaml", fmt.Appendf(nil, "custom_resources: {group: a.io, kind: A, paths: %q}", path))
		require.ErrorContains(t, err, "is not a JSONPath (each step must be", path)
	}
	for _, path := range []string{`.a['b'].c`, `..c`, `.a.*.c`, `.a[?(@.b=="x")].c`, `.a[-1].c`, `.a[0].b[*]`, `.metadata.labels.a\.io/b`} {
		parse(t, fmt.Sprintf("custom_resources: {group: a.io, kind: A, paths: %q}", path))
	}
}
