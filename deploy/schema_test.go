package deploy_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/internal/policy"
)

type schema struct {
	Properties map[string]schema
	Items      *schema
}

// A key that the schema lacks could not be installed, and one too many would stop new Pods.
func TestSchemaHasThePolicysKeys(t *testing.T) {
	content, err := os.ReadFile("chart/values.schema.json")
	require.NoError(t, err)
	var values schema
	require.NoError(t, json.Unmarshal(content, &values))
	require.NotEmpty(t, values.Properties["policy"].Properties)
	requireSameKeys(t, values.Properties["policy"], "%s")
}

// requireSameKeys goes by the parser's error for an unknown key, which lists the known ones.
// place is a policy with %s where s applies.
func requireSameKeys(t *testing.T, s schema, place string) {
	t.Helper()
	if s.Items != nil {
		requireSameKeys(t, *s.Items, fmt.Sprintf(place, "[%s]"))
	}
	if s.Properties == nil {
		return
	}
	_, err := policy.Parse("policy.yaml", fmt.Appendf(nil, place, "{unheard_of: 1}"))
	require.Error(t, err)
	_, known, _ := strings.Cut(err.Error(), "use one of ")
	require.Equal(t, strings.Split(known, ", "), slices.Sorted(maps.Keys(s.Properties)), "the keys of %s in values.schema.json", place)
	for key, child := range s.Properties {
		requireSameKeys(t, child, fmt.Sprintf(place, "{"+key+": %s}"))
	}
}
