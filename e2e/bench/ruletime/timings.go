package ruletime

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"pvc-reclaim-exporter/e2e/lab"
)

// timeGroups waits until each group has had enough evaluations after a time. A rule's error ends the lab's work.
func timeGroups(l *lab.Lab, prom *lab.Backfilled, after time.Time) Result {
	groups, rules, latest := timings{}, timings{}, map[string]time.Time{}
	l.Until("each rule group has been timed", func() bool {
		loaded := prom.RuleGroups()
		for _, group := range loaded {
			if !group.Began.After(cmp.Or(latest[group.Name], after)) {
				continue
			}
			latest[group.Name] = group.Began
			groups.add(group.Name, group.Seconds)
			for _, rule := range group.Rules {
				if rule.LastError != "" {
					l.Must(fmt.Errorf("rule %s: %s", rule.Name, rule.LastError))
				}
				// Two rules can share a name, and then differ in their edge.
				rules.add(strings.TrimSpace(rule.Name+" "+rule.Labels["edge"]), rule.Seconds)
			}
		}
		return len(loaded) > 0 && !slices.ContainsFunc(loaded, func(g lab.RuleGroup) bool { return len(groups[g.Name]) < evaluations })
	})
	result := Result{Groups: groups.medians(), Rules: rules.medians()}
	for _, group := range result.Groups {
		result.Total += group.Duration
	}
	return result
}

type timings map[string][]time.Duration

func (t timings) add(name string, seconds float64) {
	t[name] = append(t[name], time.Duration(seconds*float64(time.Second)))
}

func (t timings) medians() []Timing {
	var medians []Timing
	for name, durations := range t {
		medians = append(medians, Timing{Name: name, Duration: lab.Median(durations)})
	}
	slices.SortFunc(medians, func(a, b Timing) int { return cmp.Compare(b.Duration, a.Duration) })
	return medians
}

func peakSamples(queryLog string) (peak int, err error) {
	content, err := os.ReadFile(queryLog)
	if err != nil {
		return 0, err
	}
	for line := range strings.Lines(string(content)) {
		if !strings.HasSuffix(line, "\n") {
			break // Prometheus is still writing it.
		}
		var entry struct {
			RuleGroup struct{ Name string }
			Stats     struct{ Samples struct{ PeakSamples int } }
		}
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			return 0, fmt.Errorf("%s: %w", queryLog, err)
		}
		if entry.RuleGroup.Name != "" {
			peak = max(peak, entry.Stats.Samples.PeakSamples)
		}
	}
	return peak, nil
}
