// Package collector renders assessments and stretches as Prometheus metrics. It decides nothing.
package collector

import (
	"slices"
	"strings"
	"time"

	dto "github.com/prometheus/client_model/go"
	"github.com/prometheus/common/expfmt"

	"pvc-reclaim-exporter/continuity"
	"pvc-reclaim-exporter/internal/assess"
	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

const (
	prefix = "pvc_reclaim_"
	// Names that Kubernetes validates fit; a condition's reason or an owner's name can be any text.
	maxLabelValue = 400
	// Of holds with one reason, and of blockers with one finalizer and cause.
	maxAlike = 10
)

// View is what one scrape shows. Its times are by the API server's clock.
type View struct {
	Stretches    []continuity.Stretch
	ControlPlane snapshot.ControlPlane
	Cluster      *assess.Cluster
	// PolicyUpToDate is false while the policy file can't be loaded.
	PolicyUpToDate bool
}

// family is one row of the table of metrics.
type family struct {
	name, help string
	counter    bool
	labels     []string
	// series calls add once for each series, with a value for each label.
	series func(v *View, add addFunc)
}

type addFunc func(value float64, labelValues ...string)

func families(p *policy.Policy) []family {
	return slices.Concat(evidenceFamilies(), controlPlaneFamilies(), policyFamilies(), claimFamilies(p), deletionFamilies(), volumeFamilies())
}

// Encode writes the metrics of one view. It builds one family at a time in reused structs, where
// a registry would hold every series at once.
func Encode(encoder expfmt.Encoder, v *View) error {
	var b buffer
	for _, f := range families(v.Cluster.Policy) {
		b.metrics = b.metrics[:0]
		f.series(v, func(value float64, labelValues ...string) { b.add(&f, value, labelValues) })
		if len(b.metrics) == 0 {
			continue
		}
		kind := dto.MetricType_GAUGE
		if f.counter {
			kind = dto.MetricType_COUNTER
		}
		err := encoder.Encode(&dto.MetricFamily{Name: new(prefix + f.name), Help: &f.help, Type: &kind, Metric: b.metrics})
		if err != nil {
			return err
		}
	}
	return nil
}

// buffer keeps the structs of earlier families beyond the length of its slices.
type buffer struct{ metrics []*dto.Metric }

func (b *buffer) add(f *family, value float64, labelValues []string) {
	metric := next(&b.metrics, func() *dto.Metric { return &dto.Metric{} })
	switch {
	case f.counter:
		metric.Gauge, metric.Counter = nil, &dto.Counter{Value: new(value)}
	case metric.Gauge == nil:
		metric.Gauge, metric.Counter = &dto.Gauge{Value: new(value)}, nil
	default:
		*metric.Gauge.Value = value
	}
	metric.Label = metric.Label[:0]
	for i, labelValue := range labelValues {
		pair := next(&metric.Label, func() *dto.LabelPair { return &dto.LabelPair{Value: new(string)} })
		pair.Name, *pair.Value = &f.labels[i], bounded(labelValue)
	}
}

// next lengthens a slice by one, and reuses what was there.
func next[T any](items *[]*T, create func() *T) *T {
	n := len(*items)
	*items = slices.Grow(*items, 1)[:n+1]
	if (*items)[n] == nil {
		(*items)[n] = create()
	}
	return (*items)[n]
}

// bounded also mends invalid UTF-8, for which Prometheus would refuse the whole scrape.
func bounded(text string) string {
	return strings.ToValidUTF8(text[:min(len(text), maxLabelValue)], "?")
}

// addInfos adds a series for each item. It skips repeats, which long values can
// become once they are cut.
func addInfos[T any](add addFunc, items []T, labelValues func(T) []string) {
	var added [][]string
	for _, item := range items {
		values := labelValues(item)
		for i := range values {
			values[i] = bounded(values[i])
		}
		if !slices.ContainsFunc(added, func(other []string) bool { return slices.Equal(other, values) }) {
			added = append(added, values)
			add(1, values...)
		}
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// Times are whole seconds, which every PromQL engine stores exactly. Each is rounded the way that
// makes a claim look less idle.

func roundedDown(t time.Time) float64 { return float64(t.Unix()) }

func roundedUp(t time.Time) float64 { return roundedDown(t.Add(time.Second - 1)) }

// claimFamily puts the labels that identify a claim before the given ones.
func claimFamily(name, help string, labels []string, series func(*View, *assess.Claim, addFunc)) family {
	identity := []string{"namespace", "persistentvolumeclaim", "uid"}
	return family{name: "claim_" + name, help: help, labels: slices.Concat(identity, labels), series: func(v *View, add addFunc) {
		var claim *assess.Claim
		var values []string
		addForClaim := func(value float64, labelValues ...string) {
			values = append(append(values[:0], claim.Namespace, claim.Name, claim.UID), labelValues...)
			add(value, values...)
		}
		for i := range v.Cluster.Claims {
			claim = &v.Cluster.Claims[i]
			series(v, claim, addForClaim)
		}
	}}
}
