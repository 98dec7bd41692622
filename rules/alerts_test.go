package rules_test

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v3"
)

type alert struct {
	Alert, For          string
	Labels, Annotations map[string]string
}

func readAlerts(t *testing.T) []alert {
	t.Helper()
	var file struct{ Groups []struct{ Rules []alert } }
	require.NoError(t, yaml.Unmarshal([]byte(render(t, "alerts.rules.yaml.tmpl")), &file))
	var alerts []alert
	for _, group := range file.Groups {
		alerts = append(alerts, slices.DeleteFunc(group.Rules, func(a alert) bool { return a.Alert == "" })...)
	}
	require.NotEmpty(t, alerts)
	return alerts
}

func TestEachAlertSaysWhatToDoAndHasItsRunbook(t *testing.T) {
	content, err := os.ReadFile("../docs/runbooks.md")
	require.NoError(t, err)
	runbooks, alerts := string(content), readAlerts(t)
	markup := regexp.MustCompile("`|\\[|\\]\\(.*?\\)")
	var critical []string
	for _, a := range alerts {
		severity, anchor := a.Labels["severity"], strings.ToLower(a.Alert)
		assert.Contains(t, []string{"critical", "warning", "info"}, severity, a.Alert)
		assert.NotEmpty(t, a.Annotations["summary"], a.Alert)
		assert.Regexp(t, `^[A-Z].+\.$`, a.Annotations["description"], a.Alert)
		assert.Equal(t, "docs/runbooks.md#"+anchor, a.Annotations["runbook"])
		assert.Contains(t, runbooks, fmt.Sprintf("| [%s](#%s) | %s | %s |", a.Alert, anchor, severity, a.For))

		_, section, _ := strings.Cut(runbooks, "\n## "+a.Alert+"\n\n")
		section, _, _ = strings.Cut(section, "\n## ")
		first, rest, _ := strings.Cut(section, "\n\n")
		assert.Equal(t, a.Annotations["description"], markup.ReplaceAllString(first, ""), "the runbook of %s starts with what to do", a.Alert)
		assert.NotEmpty(t, rest, "the runbook of %s says no more than the alert", a.Alert)
		if severity == "critical" {
			critical = append(critical, a.Alert)
			assert.Regexp(t, "^Set the volume's reclaim policy to `Retain`", first)
		}
	}
	assert.Equal(t, []string{"PVCReclaimClaimDeletedInUse", "PVCReclaimProtectedClaimDeleted"}, critical)
	assert.Equal(t, len(alerts), strings.Count(runbooks, "\n## PVCReclaim"), "a runbook has no alert")
}

// Alertmanager accepts a misspelt name, and then inhibits nothing.
func TestInhibitRulesNameRealAlertsAndSpareCriticalOnes(t *testing.T) {
	content, err := os.ReadFile("alertmanager.yaml")
	require.NoError(t, err)
	var config struct {
		Rules []struct {
			Source []string `yaml:"source_matchers"`
			Target []string `yaml:"target_matchers"`
			Equal  []string
		} `yaml:"inhibit_rules"`
	}
	require.NoError(t, yaml.Unmarshal(content, &config))
	require.NotEmpty(t, config.Rules)
	alerts := readAlerts(t)
	named := func(matcher string) []alert {
		pattern := regexp.MustCompile("^" + strings.Split(matcher, `"`)[1] + "$")
		found := slices.DeleteFunc(slices.Clone(alerts), func(a alert) bool { return !pattern.MatchString(a.Alert) })
		assert.Len(t, found, strings.Count(matcher, "|")+1, matcher)
		return found
	}
	for _, rule := range config.Rules {
		assert.Contains(t, rule.Equal, "cluster")
		named(rule.Source[0])
		for _, target := range named(rule.Target[0]) {
			assert.NotEqual(t, "critical", target.Labels["severity"], target.Alert)
		}
	}
}
