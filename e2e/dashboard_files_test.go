package e2e_test

import (
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/prometheus/common/model"
	"github.com/stretchr/testify/require"

	"pvc-reclaim-exporter/e2e/lab"
)

// board is the part of a dashboard's file that makes queries.
type board struct {
	UID         string
	Panels      []boardPanel
	Templating  struct{ List []boardVariable }
	Annotations struct{ List []struct{ Name, Expr string } }
}

type boardVariable struct{ Name, Type, Query, Regex, AllValue string }

type boardPanel struct {
	Title, Type string
	Targets     []struct {
		RefID, Expr string
		Instant     bool
	}
	FieldConfig struct {
		Defaults  struct{ Unit string }
		Overrides []struct {
			Matcher    struct{ Options string }
			Properties []struct{ Value any }
		}
	}
	Transformations []struct {
		Options struct{ RenameByName map[string]string }
	}
	raw json.RawMessage
}

func (p *boardPanel) UnmarshalJSON(content []byte) error {
	type fields boardPanel
	p.raw = slices.Clone(content)
	return json.Unmarshal(content, (*fields)(p))
}

// showsTime says whether a label, or "Value", is a date or a duration.
func (p *boardPanel) showsTime(field string) bool {
	isTime := func(unit any) bool { return unit == "dtdhms" || unit == "dateTimeAsIso" }
	for _, step := range p.Transformations {
		for _, override := range p.FieldConfig.Overrides {
			if override.Matcher.Options == step.Options.RenameByName[field] && isTime(override.Properties[0].Value) {
				return true
			}
		}
	}
	return field == "Value" && isTime(p.FieldConfig.Defaults.Unit)
}

// readBoards returns the committed dashboards by UID.
func readBoards(t *testing.T) map[string]board {
	t.Helper()
	paths, err := filepath.Glob("../dashboards/*.json")
	require.NoError(t, err)
	boards := map[string]board{}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		var b board
		require.NoError(t, json.Unmarshal(content, &b))
		boards[b.UID] = b
	}
	return boards
}

// visit is a dashboard opened on a Prometheus, with some variables chosen and the rest at All.
type visit struct {
	board
	t      *testing.T
	prom   *lab.Prometheus
	chosen map[string]string
}

// interpolate does what Grafana's Prometheus data source does with a query's variables.
func (v visit) interpolate(query string) string {
	query = strings.NewReplacer("$__range", "10m", "$__rate_interval", "4s").Replace(query)
	return regexp.MustCompile(`\$\{\w+:percentencode\}|\$\w+`).ReplaceAllStringFunc(query, func(reference string) string {
		name, encode := strings.CutSuffix(strings.Trim(reference, "${}"), ":percentencode")
		i := slices.IndexFunc(v.Templating.List, func(variable boardVariable) bool { return variable.Name == name })
		require.NotEqual(v.t, -1, i, "%s has no variable %s", v.UID, name)
		switch value, chosen := v.chosen[name]; {
		case !chosen:
			return v.Templating.List[i].AllValue
		case encode:
			return url.PathEscape(value)
		default:
			return strings.ReplaceAll(regexp.QuoteMeta(value), `\`, `\\`)
		}
	})
}

// choices returns what each variable offers.
func (v visit) choices() map[string][]string {
	offered := map[string][]string{}
	for _, variable := range v.Templating.List {
		if variable.Type == "datasource" {
			continue
		}
		parts := regexp.MustCompile(`^label_values\((.+), (\w+)\)$`).FindStringSubmatch(v.interpolate(variable.Query))
		require.NotNil(v.t, parts, variable.Query)
		filter := regexp.MustCompile(strings.Trim(variable.Regex, "/"))
		offered[variable.Name] = slices.DeleteFunc(v.prom.Choices(parts[1], parts[2]), func(choice string) bool { return !filter.MatchString(choice) })
	}
	return offered
}

// run returns a query's result. For a chart, that is its last step.
func (v visit) run(query string, instant bool) model.Vector {
	if instant {
		return v.prom.Query(v.interpolate(query))
	}
	var last model.Vector
	end := time.Now().Truncate(time.Second)
	for _, series := range v.prom.Graph(v.interpolate(query), end.Add(-2*time.Minute), end) {
		if point := series.Values[len(series.Values)-1]; point.Timestamp.Time().Equal(end) {
			last = append(last, &model.Sample{Metric: series.Metric, Value: point.Value})
		}
	}
	return last
}

// answer is the result of one of a panel's queries.
type answer struct {
	panel   boardPanel
	samples model.Vector
}

// answers runs every panel's queries, and names them like "Candidates/A".
func (v visit) answers() map[string]answer {
	all := map[string]answer{}
	for _, panel := range v.Panels {
		require.NotEmpty(v.t, panel.Targets, panel.Title)
		for _, target := range panel.Targets {
			require.NotContains(v.t, all, panel.Title+"/"+target.RefID)
			all[panel.Title+"/"+target.RefID] = answer{panel, v.run(target.Expr, target.Instant)}
		}
	}
	return all
}

// panel runs the first query of the panel whose title begins so.
func (v visit) panel(title string) model.Vector {
	i := slices.IndexFunc(v.Panels, func(p boardPanel) bool { return strings.HasPrefix(p.Title, title) })
	require.NotEqual(v.t, -1, i, "%s has no panel %s", v.UID, title)
	return v.run(v.Panels[i].Targets[0].Expr, v.Panels[i].Targets[0].Instant)
}

// marks returns the times of the annotations for a cluster, in order.
func (v visit) marks(cluster model.LabelValue) []time.Time {
	var times []time.Time
	for _, annotation := range v.Annotations.List {
		for _, series := range v.prom.Graph(v.interpolate(annotation.Expr), time.Now().Add(-10*time.Minute), time.Now()) {
			for _, point := range series.Values {
				if series.Metric["cluster"] == cluster {
					times = append(times, time.UnixMilli(int64(point.Value)))
				}
			}
		}
	}
	slices.SortFunc(times, time.Time.Compare)
	return slices.Compact(times)
}
