package inventory

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/yaml"

	"pvc-reclaim-exporter/internal/policy"
	"pvc-reclaim-exporter/internal/snapshot"
)

// DecodeDump reads what `kubectl get -o yaml` or `-o json` wrote: lists or objects, one or many.
func DecodeDump(dump io.Reader) (objects []*unstructured.Unstructured, err error) {
	const hint = "save it with `kubectl get ... -o yaml` or `-o json`"
	decoder := yaml.NewYAMLOrJSONDecoder(transform.NewReader(dump, unicode.BOMOverride(unicode.UTF8.NewDecoder())), 4096)
	documents := 0
	for {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("document %d: %w", documents+1, err)
		}
		if len(document) == 0 || string(document) == "null" {
			continue
		}
		documents++
		decoded, err := runtime.Decode(unstructured.UnstructuredJSONScheme, document)
		if err != nil {
			// The decoder's own message would quote the whole document.
			return nil, fmt.Errorf("document %d is no Kubernetes object or list, or is cut short: %s", documents, hint)
		}
		switch decoded := decoded.(type) {
		case *unstructured.Unstructured:
			objects = append(objects, decoded)
		case *unstructured.UnstructuredList:
			for i := range decoded.Items {
				objects = append(objects, &decoded.Items[i])
			}
		}
	}
	if documents == 0 {
		return nil, errors.New("it is empty: " + hint)
	}
	return objects, nil
}

// FromDump adds the details to FromObjects. A dump doesn't say when it was made, so it is taken to be
// from the newest time in it, which never overstates an age.
func FromDump(objects []*unstructured.Unstructured, p *policy.Policy) (*snapshot.Snapshot, *snapshot.Details, error) {
	objects, err := distinct(objects)
	if err != nil {
		return nil, nil, err
	}
	s, err := FromObjects(objects, p)
	if err != nil {
		return nil, nil, err
	}
	details := newDetailKinds()
	s.States[snapshot.Events], s.States[snapshot.SnapshotContents] = snapshot.NotInDump, snapshot.NotInDump
	s.Taken = time.Time{}
	for _, object := range objects {
		s.Taken = slices.MaxFunc(append(timesIn(object), s.Taken), time.Time.Compare)
		for _, k := range []kind{details.volumes, details.namespaces, details.events, details.contents.kind} {
			if object.GroupVersionKind().GroupKind() != k.groupKind {
				continue
			}
			s.States[k.resource] = snapshot.Loaded
			if err := k.add(s, object); err != nil {
				return nil, nil, err
			}
		}
	}
	for _, event := range details.Events {
		s.Taken = slices.MaxFunc([]time.Time{s.Taken, event.Last}, time.Time.Compare)
	}
	s.WitnessedSince = s.Taken
	return s, details.Details, nil
}

// distinct drops the copies in dumps that overlap, which would be counted twice.
func distinct(objects []*unstructured.Unstructured) (kept []*unstructured.Unstructured, err error) {
	seen := map[string]string{}
	for i, object := range objects {
		name := object.GetKind() + " " + snapshot.Key{Namespace: object.GetNamespace(), Name: object.GetName()}.String()
		key, revision := object.GroupVersionKind().Group+" "+name, string(object.GetUID())+" "+object.GetResourceVersion()
		switch before, again := seen[key]; {
		case object.GetKind() == "" || object.GetAPIVersion() == "" || object.GetName() == "":
			return nil, fmt.Errorf("object %d lacks its apiVersion, kind or name", i+1)
		case object.GetKind() == "PersistentVolumeClaim" && object.GetUID() == "":
			return nil, fmt.Errorf("%s has no uid: this is a manifest, not a dump of a cluster", name)
		case !again:
			seen[key], kept = revision, append(kept, object)
		case before != revision:
			return nil, fmt.Errorf("%s is there in two versions: make one dump, of one cluster", name)
		}
	}
	return kept, nil
}

func timesIn(object *unstructured.Unstructured) []time.Time {
	times := []time.Time{object.GetCreationTimestamp().Time, timeOf(object.GetDeletionTimestamp())}
	var status struct {
		Status struct {
			Conditions []struct{ LastTransitionTime, LastHeartbeatTime time.Time }
		}
	}
	// A kind may mean something else by `conditions`, and then only its metadata counts.
	if content, err := object.MarshalJSON(); err == nil && json.Unmarshal(content, &status) == nil {
		for _, condition := range status.Status.Conditions {
			times = append(times, condition.LastTransitionTime, condition.LastHeartbeatTime)
		}
	}
	return times
}
