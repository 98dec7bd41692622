// Package status renders the page that answers "why do I see no candidates?".
package status

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/prometheus/common/model"
	"k8s.io/apimachinery/pkg/api/resource"

	"pvc-reclaim-exporter/collector"
	"pvc-reclaim-exporter/continuity"
	"pvc-reclaim-exporter/internal/evidence"
	"pvc-reclaim-exporter/internal/snapshot"
)

//go:embed page.html
var pageTemplate string

// Request is what the page is made from.
type Request struct {
	View *collector.View
	// Outages gives a source's latest, newest first, by the API server's clock.
	Outages func(continuity.Source) []evidence.Outage
	// Filter keeps the claims and volumes whose namespace/name contains it.
	Filter string
}

type page struct {
	Request
	Sources  []source
	Problems []problem
	Tally    tally
	Idle     table[idleClaim]
	Stuck    table[deletion]
}

type source struct {
	continuity.Stretch
	Required bool
	Advice   string
	Outages  []evidence.Outage
}

type problem struct {
	Resource  snapshot.Resource
	State     snapshot.State
	Err       error
	Withholds bool
}

// Write renders the page. It needs no other asset.
func Write(w io.Writer, request Request) error {
	cluster := request.View.Cluster
	p := &page{Request: request}
	for _, stretch := range request.View.Stretches {
		p.Sources = append(p.Sources, source{
			Stretch: stretch, Required: cluster.Policy.Continuity.Mode.Requires(stretch.Source),
			Advice: evidence.Advice(stretch.Reason), Outages: request.Outages(stretch.Source),
		})
	}
	s := cluster.Snapshot
	for _, name := range slices.Sorted(maps.Keys(s.States)) {
		if !s.Known(name) {
			p.Problems = append(p.Problems, problem{Resource: name, State: s.States[name], Err: s.Problems[name], Withholds: slices.Contains(cluster.MissingInputs, name)})
		}
	}
	p.addClaims()
	p.addDeletions()

	parsed, err := template.New("").Funcs(template.FuncMap{
		"time":     func(t time.Time) string { return t.UTC().Format("2006-01-02 15:04:05") },
		"ago":      func(t time.Time) string { return brief(s.Taken.Sub(t)) },
		"between":  func(from, to time.Time) string { return brief(to.Sub(from)) },
		"duration": func(d time.Duration) string { return model.Duration(d).String() },
		"bytes":    size,
	}).Parse(pageTemplate)
	if err != nil {
		return err
	}
	return parsed.Execute(w, p)
}

// Missing lists the required sources that are down.
func (p *page) Missing() []source {
	return slices.DeleteFunc(slices.Clone(p.Sources), func(s source) bool { return s.Up || !s.Required })
}

// provenSince is the latest start of a required source.
func (p *page) provenSince() (since time.Time) {
	for _, s := range p.Sources {
		if s.Required && s.Since.After(since) {
			since = s.Since
		}
	}
	return since
}

// brief keeps a duration's two largest units.
func brief(d time.Duration) string {
	unit := time.Second
	switch {
	case d >= 24*time.Hour:
		days := d / (24 * time.Hour)
		return strings.TrimSuffix(fmt.Sprintf("%dd %dh", days, d%(24*time.Hour)/time.Hour), " 0h")
	case d >= time.Hour:
		unit = time.Minute
	}
	return model.Duration(max(0, d).Truncate(unit)).String()
}

func size(bytes int64) string {
	if bytes >= 1<<30 && bytes%(1<<30) != 0 {
		return fmt.Sprintf("%.1fGi", float64(bytes)/(1<<30))
	}
	return resource.NewQuantity(bytes, resource.BinarySI).String()
}
