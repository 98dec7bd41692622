package policy_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/policy"
)

func TestReviewKeysChangeTheDigestOnlyWhenSet(t *testing.T) {
	for text, same := range map[string]bool{
		"review: {max_batch: 10, allow_disposable: false}": true, "review: {max_batch: 11}": false, "review: {allow_disposable: true}": false,
	} {
		p, err := policy.Parse("policy.yaml", []byte(text))
		require.NoError(t, err)
		require.Equal(t, same, p.Digest() == policy.Default().Digest(), text)
	}
}
