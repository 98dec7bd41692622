package lab

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path/filepath"
	"time"

	"github.com/prometheus/client_golang/api"
	promv1 "github.com/prometheus/client_golang/api/prometheus/v1"
	"github.com/prometheus/common/model"
)

// Prometheus scrapes exporters and evaluates the rules, every second.
type Prometheus struct {
	*Process
	URL string
	// LabelClusters adds each exporter's `cluster` label, as in a fleet.
	LabelClusters bool

	api promv1.API
}

// StartPrometheus runs a Prometheus with the rule files in rulesDir, and no targets yet.
func (l *Lab) StartPrometheus(rulesDir string) *Prometheus {
	address := l.address()
	p := l.prometheusClient(address)
	rules, err := filepath.Abs(filepath.Join(rulesDir, "*.rules.yaml"))
	l.check(err)
	config := l.write("prometheus.yaml", l.scrapeConfig()+fmt.Sprintf("rule_files: [%q]\n", rules))
	p.Process = l.process("prometheus", "prometheus", l.answers(http.DefaultClient, p.URL+"/-/ready"),
		"--config.file="+config, "--web.listen-address="+address, "--storage.tsdb.path="+filepath.Join(l.Dir, "prometheus"),
		"--scrape.discovery-reload-interval=500ms", "--log.level=warn")
	p.Scrape()
	p.Start()
	return p
}

func (l *Lab) prometheusClient(address string) *Prometheus {
	url := "http://" + address
	client, err := api.NewClient(api.Config{Address: url})
	l.check(err)
	return &Prometheus{URL: url, api: promv1.NewAPI(client)}
}

// The target has a `namespace` of its own, as it has in Kubernetes.
func (l *Lab) scrapeConfig() string {
	return fmt.Sprintf(`scrape_configs:
- job_name: pvc-reclaim-exporter
  scrape_interval: 1s
  honor_labels: true
  file_sd_configs: [{files: [%q]}]
  relabel_configs: [{target_label: namespace, replacement: monitoring}]
global: {evaluation_interval: 1s}
`, filepath.Join(l.Dir, "targets.json"))
}

// Scrape replaces the targets.
func (p *Prometheus) Scrape(exporters ...*Exporter) {
	type group struct {
		Targets []string          `json:"targets"`
		Labels  map[string]string `json:"labels"`
	}
	groups := []group{}
	for _, e := range exporters {
		labels := map[string]string{"pod": e.Name}
		if p.LabelClusters {
			labels["cluster"] = e.cluster.name
		}
		groups = append(groups, group{Targets: []string{e.address}, Labels: labels})
	}
	content, err := json.Marshal(groups)
	p.lab.check(err)
	p.lab.write("targets.json", string(content))
}

func query[T model.Value](p *Prometheus, expression string, at time.Time) T {
	value, _, _, err := p.api.Query(p.lab.ctx, expression, at)
	result, ok := value.(T)
	if err != nil || !ok {
		p.lab.fail(fmt.Errorf("query %s gave a %T: %w", expression, value, err))
	}
	return result
}

// Query returns the result of an instant query.
func (p *Prometheus) Query(expression string) model.Vector {
	return query[model.Vector](p, expression, time.Time{})
}

// Await waits until a query has a result, and returns its first value.
func (p *Prometheus) Await(format string, args ...any) float64 {
	expression := fmt.Sprintf(format, args...)
	var result model.Vector
	p.lab.Until(expression, func() bool {
		result = p.Query(expression)
		return len(result) > 0
	})
	return float64(result[0].Value)
}

// History returns every stored sample of the series that a selector picks.
func (p *Prometheus) History(selector string) []model.SamplePair {
	var samples []model.SamplePair
	for _, series := range query[model.Matrix](p, selector+"[1h]", time.Time{}) {
		samples = append(samples, series.Values...)
	}
	return samples
}
