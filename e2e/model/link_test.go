package model_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"path"
	"sort"
	"strconv"
	"strings"
	"time"
)

// link is the API server as one replica reaches it. The cluster's lock guards its fields.
type link struct {
	*cluster
	// skew is how far the replica's own clock is behind. All share one clock here, so instead the
	// link shows it a world that is ahead, and its scrapes are shifted back.
	skew time.Duration
	// Until stalled, watches stay open and silent while other requests are answered. Until down, nothing is.
	stalled, down time.Time
	// Watches can't be resumed from before compacted.
	compacted int
	// watched holds, for each resource, the spans whose events this replica was really sent.
	watched map[string][]span
}

func kindOf(resource string) (apiVersion, kind string) {
	apiVersion, kind, _ = strings.Cut(map[string]string{
		pods: "v1 Pod", claims: "v1 PersistentVolumeClaim", "persistentvolumes": "v1 PersistentVolume", "nodes": "v1 Node",
		"namespaces": "meta.k8s.io/v1 PartialObjectMetadata", "volumeattachments": "storage.k8s.io/v1 VolumeAttachment",
		"statefulsets": "apps/v1 StatefulSet", "deployments": "apps/v1 Deployment", "daemonsets": "apps/v1 DaemonSet",
		"replicasets": "apps/v1 ReplicaSet", "jobs": "batch/v1 Job", "cronjobs": "batch/v1 CronJob",
		leases: "coordination.k8s.io/v1 Lease",
	}[resource], " ")
	return apiVersion, kind
}

func (l *link) stamp(t time.Time) string {
	return t.Add(l.skew).UTC().Format("2006-01-02T15:04:05.000000Z")
}

func (l *link) object(c change) string {
	metadata, rest := c.render(l.stamp)
	apiVersion, kind := kindOf(c.resource)
	return fmt.Sprintf(`{"apiVersion":%q,"kind":%q,"metadata":{"name":%q,"uid":%[3]q,"resourceVersion":"%d"%s}%s}`, apiVersion, kind, c.name, c.version, metadata, rest)
}

func (l *link) event(c change) string {
	return fmt.Sprintf(`{"type":%q,"object":%s}`, c.kind, l.object(c))
}

func (l *link) bookmark(resource, metadata string) string {
	return l.event(change{kind: "BOOKMARK", resource: resource, version: l.version, render: func(stamp) (string, string) { return metadata, "" }})
}

func (l *link) RoundTrip(request *http.Request) (*http.Response, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	status, body := l.answer(request)
	header := http.Header{"Content-Type": {"application/json"}, "Date": {time.Now().Add(l.skew).UTC().Format(http.TimeFormat)}}
	return &http.Response{StatusCode: status, Header: header, Body: body}, nil
}

func (l *link) answer(request *http.Request) (int, io.ReadCloser) {
	text := func(body string) io.ReadCloser { return io.NopCloser(strings.NewReader(body)) }
	resource, query := path.Base(request.URL.Path), request.URL.Query()
	selected := func(name string) bool {
		if query.Has("labelSelector") {
			return name != controllerLease
		}
		return !query.Has("fieldSelector") || query.Get("fieldSelector") == "metadata.name="+name
	}
	apiVersion, kind := kindOf(resource)
	from, _ := strconv.Atoi(query.Get("resourceVersion"))
	switch lease, isLease := l.objects[leases][resource]; {
	case time.Now().Before(l.down):
		return http.StatusServiceUnavailable, text("")
	case resource == "version":
		return http.StatusOK, text(`{"gitVersion":"v1.37.2"}`)
	case resource == "apis":
		return http.StatusOK, text(`{"kind":"APIGroupDiscoveryList"}`)
	case isLease:
		return http.StatusOK, text(l.object(lease))
	case kind == "":
		return http.StatusForbidden, text("")
	case query.Has("sendInitialEvents"):
		var events []string
		for _, c := range l.objects[resource] {
			if c.kind = "ADDED"; selected(c.name) {
				events = append(events, l.event(c))
			}
		}
		l.watched[resource] = append(l.watched[resource], span{time.Now(), time.Now()})
		return http.StatusOK, text(strings.Join(events, "") + l.bookmark(resource, `,"annotations":{"k8s.io/initial-events-end":"true"}`))
	case query.Has("watch") && from < l.compacted:
		return http.StatusGone, text("")
	case query.Has("watch"):
		seconds, _ := strconv.Atoi(query.Get("timeoutSeconds"))
		reader, writer := io.Pipe()
		go func() {
			defer writer.Close()
			l.stream(request.Context(), writer, resource, selected, from, time.Duration(seconds)*time.Second)
		}()
		return http.StatusOK, reader
	}
	var items []string
	for _, c := range l.objects[resource] {
		if selected(c.name) && !query.Has("limit") {
			items = append(items, l.object(c))
		}
	}
	// Something else has always just been written, so only a watch that works reaches this version.
	l.version++
	return http.StatusOK, text(fmt.Sprintf(`{"apiVersion":%q,"kind":"%sList","metadata":{"resourceVersion":"%d"},"items":[%s]}`, apiVersion, kind, l.version, strings.Join(items, ",")))
}

// stream sends events as they happen, and a bookmark shortly before its timeout.
func (l *link) stream(ctx context.Context, out io.Writer, resource string, selected func(string) bool, from int, timeout time.Duration) {
	timer := time.NewTimer(timeout - 2*time.Second)
	defer timer.Stop()
	for last := false; ; {
		events, changed, cut := l.pending(resource, selected, &from, last)
		if _, err := io.WriteString(out, events); err != nil || cut || last {
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-changed:
		case <-timer.C:
			last = true
		}
	}
}

func (l *link) pending(resource string, selected func(string) bool, from *int, withBookmark bool) (events string, changed <-chan struct{}, cut bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.changed[resource] == nil {
		l.changed[resource] = make(chan struct{})
	}
	cut = time.Now().Before(l.down) || *from < l.compacted
	if cut || time.Now().Before(l.stalled) {
		return "", l.changed[resource], cut
	}
	log := l.log[resource]
	for _, c := range log[sort.Search(len(log), func(i int) bool { return log[i].version > *from }):] {
		if selected(c.name) {
			events += l.event(c)
		}
	}
	if withBookmark {
		events += l.bookmark(resource, "")
	}
	*from = l.version
	spans := l.watched[resource]
	spans[len(spans)-1].to = time.Now()
	return events, l.changed[resource], false
}
