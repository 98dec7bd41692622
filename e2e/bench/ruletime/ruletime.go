// Package ruletime times the rules on a real Prometheus that holds an hour of history.
package ruletime

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"

	"pvc-reclaim-exporter/e2e/lab"
)

const (
	// interval is the chart's default, for scrapes and evaluations.
	interval = 30 * time.Second
	// memory is how far back the rules look.
	memory = time.Hour
	// evaluations is how many of each group are timed.
	evaluations = 5

	candidate = "pvc:pvc_reclaim_candidate:bytes"
)

// Result holds medians of the times that Prometheus reports, taken while it also scrapes.
type Result struct {
	// Total is the sum of Groups.
	Total time.Duration
	// Groups and Rules have the slowest first.
	Groups, Rules []Timing
	// PeakSamples is the most that any rule held at once. By default Prometheus allows 50 million.
	PeakSamples int
	// IdleClocks and Candidates count the claims that the rules found so.
	IdleClocks, Candidates int
}

// Timing is how long a group or a rule takes.
type Timing struct {
	Name     string
	Duration time.Duration
}

// Measure needs an empty Prometheus, and replicas that have synced and whose required sources are up.
func Measure(l *lab.Lab, prom *lab.Backfilled, rulesDir string, replicas []*lab.Exporter) Result {
	rules, err := readRules(rulesDir)
	l.Must(err)
	end := time.Now()
	var scraped []series
	for _, replica := range replicas {
		status, text := replica.Get("/metrics")
		if status != http.StatusOK {
			l.Must(fmt.Errorf("scrape %s: status %d: %s", replica.Name, status, text))
		}
		own, err := parseScrape(text, replica.TargetLabels(), end)
		l.Must(err)
		scraped = append(scraped, own...)
	}

	history{lab: l, prom: prom}.fill(scraped, slices.DeleteFunc(rules, func(r rule) bool { return r.Record == "" }), end)
	prom.Begin(rulesDir, interval, replicas)
	prom.Await("count(up == 1) == %d", len(replicas))
	began := time.Now()
	result := timeGroups(l, prom, began)
	result.PeakSamples, err = peakSamples(prom.QueryLog)
	l.Must(err)

	// Back-filled samples are older than began, so these are the rules' own results.
	written := func(name string) int {
		return len(prom.Query(fmt.Sprintf("timestamp(%s) >= %d", name, began.Unix())))
	}
	result.IdleClocks, result.Candidates = written("pvc:pvc_reclaim_proven_idle:seconds"), written(candidate)
	if result.IdleClocks == 0 {
		l.Must(errors.New("the rules record no idle clock, so their times mean nothing"))
	}
	if failed := prom.Query("min_over_time(up[1h]) == 0"); len(failed) > 0 {
		l.Must(fmt.Errorf("scrapes failed while the rules were timed: %s", failed))
	}
	return result
}
