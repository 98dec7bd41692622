package main

import (
	"slices"
	"time"

	"pvc-reclaim-exporter/e2e/bench/ruletime"
	"pvc-reclaim-exporter/e2e/lab"
)

const slowestRules = 5

// downstream measures what reads the cluster or the metrics besides the exporter.
func (b *bench) downstream(rules string) {
	b.candidates("pvc-reclaim candidates")
	var replicas []*lab.Exporter
	for _, name := range []string{"replica-a", "replica-b"} {
		replica := b.cluster.StartExporter(name, policy)
		b.awaitEvidence(replica)
		replicas = append(replicas, replica)
	}
	prom := b.StartBackfilled()
	b.printRules(ruletime.Measure(b.Lab, prom, rules, replicas))
	line("Prometheus", "peak %.0f MiB", b.keep("Prometheus, memory", inMiB(prom.Usage().PeakResident)))

	// Scrapes and rules take most of both cores at full size, and little at a tenth of it.
	rested := time.Now()
	prom.Rest(rules)
	b.awaitQuiet(prom.Process)
	b.candidates("pvc-reclaim candidates with Prometheus", "--prometheus.url", prom.URL)
	const name = "all rules as queries, with nothing else running"
	line(name, "%.2f s", b.keep(name, ruletime.AsQueries(b.Lab, prom, rules, rested).Seconds()))
}

func (b *bench) printRules(r ruletime.Result) {
	b.require(r.Candidates == b.filling.Idle, "the rules found %d candidates among %d idle claims", r.Candidates, b.filling.Idle)
	line("all rules", "%.2f s; at most %d samples at once; %d candidates", b.keep("all rules, time", r.Total.Seconds()), r.PeakSamples, r.Candidates)
	for _, timing := range slices.Concat(r.Groups, r.Rules[:slowestRules]) {
		line("", "%.2f s %s", timing.Duration.Seconds(), timing.Name)
	}
}
