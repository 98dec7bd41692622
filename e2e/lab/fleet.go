package lab

import "encoding/json"

// ScrapeFleet replaces the targets with exporters by `cluster` label. One exporter may stand for
// several clusters, whose series then differ in that label alone.
func (p *Prometheus) ScrapeFleet(clusters map[string][]*Exporter) {
	var groups []map[string]any
	for cluster, exporters := range clusters {
		for _, e := range exporters {
			groups = append(groups, map[string]any{"targets": []string{e.address}, "labels": map[string]string{"pod": e.Name, "cluster": cluster}})
		}
	}
	content, err := json.Marshal(groups)
	p.lab.check(err)
	p.lab.write("targets.json", string(content))
}
