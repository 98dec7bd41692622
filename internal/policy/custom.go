package policy

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/util/jsonpath"
)

// CustomResource is a kind whose objects can name claims.
type CustomResource struct {
	Group, Kind string
	// Resource is its plural, which RBAC needs before the kind is installed.
	Resource string
	// Paths are sorted JSONPath templates that have been checked.
	Paths []string
	// Optional means that its absence is never taken for a misspelling.
	Optional bool
}

// Name is the resource with its group.
func (c CustomResource) Name() string { return c.Resource + "." + c.Group }

// Fingerprint is the same for two kinds that find the same claims.
func (c CustomResource) Fingerprint() string {
	return fmt.Sprintf("%q %q %q %t", c.Group, c.Kind, c.Paths, c.Optional)
}

func builtInCustomResources() []CustomResource {
	const claim, podVolumes = ".persistentVolumeClaim.claimName", ".spec.template.spec.volumes[*]"
	kind := func(group, kind string, paths ...string) CustomResource {
		for i, path := range paths {
			paths[i] = "{" + path + "}"
		}
		return CustomResource{Group: group, Kind: kind, Resource: plural(kind), Paths: slices.Sorted(slices.Values(paths)), Optional: true}
	}
	return []CustomResource{
		kind("kubevirt.io", "VirtualMachine", podVolumes+claim, podVolumes+".dataVolume.name", podVolumes+".memoryDump.claimName",
			podVolumes+".ephemeral"+claim, ".spec.dataVolumeTemplates[*].metadata.name"),
		kind("kubeflow.org", "Notebook", podVolumes+claim),
		kind("argoproj.io", "Rollout", podVolumes+claim),
		kind("keda.sh", "ScaledJob", ".spec.jobTargetRef.template.spec.volumes[*]"+claim),
		kind("argoproj.io", "CronWorkflow", ".spec.workflowSpec.volumes[*]"+claim, ".spec.workflowSpec.templates[*].volumes[*]"+claim),
	}
}

func plural(kind string) string {
	resource, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
	return resource.Resource
}

// readCustomResources adds to the built-in kinds, so that listing one kind never drops another.
func (p *Policy) readCustomResources(n node) error {
	var listed []CustomResource
	return setList(&listed, func(item node) (CustomResource, error) {
		c, enabled, err := readCustomResource(item)
		if err != nil {
			return c, err
		}
		return c, p.mergeCustomResource(item, c, enabled)
	})(n)
}

func readCustomResource(n node) (c CustomResource, enabled bool, err error) {
	enabled = true
	err = n.fields(fields{
		"group":    set(&c.Group, parseGroup),
		"kind":     set(&c.Kind, parseKind),
		"resource": set(&c.Resource, func(text string) (string, error) { return parseKind(strings.ToLower(text)) }),
		"paths":    setList(&c.Paths, scalar(parsePath)),
		"optional": set(&c.Optional, parseBool),
		"enabled":  set(&enabled, parseBool),
	})
	if err == nil && (c.Group == "" || c.Kind == "") {
		err = n.errorf("add both `group` and `kind`, as `kubectl api-resources` shows them")
	}
	return c, enabled, err
}

func (p *Policy) mergeCustomResource(n node, c CustomResource, enabled bool) error {
	if c.Resource == "" {
		c.Resource = plural(c.Kind)
	}
	at := slices.IndexFunc(p.CustomResources, func(known CustomResource) bool { return known.Group == c.Group && known.Kind == c.Kind })
	if at >= 0 {
		known := p.CustomResources[at]
		c.Paths, c.Optional = append(c.Paths, known.Paths...), c.Optional || known.Optional
		p.CustomResources = slices.Delete(p.CustomResources, at, at+1)
	}
	switch {
	case len(c.Paths) == 0:
		return n.errorf("%s of %s is not built in: check the spelling, or add the `paths` that name a claim", c.Kind, c.Group)
	case slices.ContainsFunc(p.CustomResources, func(known CustomResource) bool { return known.Name() == c.Name() }):
		return n.errorf("another kind is %s already: check the spelling of `kind`", c.Name())
	case enabled:
		c.Paths = slices.Compact(slices.Sorted(slices.Values(c.Paths)))
		p.CustomResources = append(p.CustomResources, c)
	}
	return nil
}

// customResourceChanges lists how the kinds differ from the built-in ones, for the digest.
func (p *Policy) customResourceChanges() []string {
	var lines []string
	for _, c := range p.CustomResources {
		lines = append(lines, "custom "+c.Fingerprint())
	}
	for _, c := range builtInCustomResources() {
		if at := slices.Index(lines, "custom "+c.Fingerprint()); at >= 0 {
			lines = slices.Delete(lines, at, at+1)
		} else {
			lines = append(lines, fmt.Sprintf("not built-in %q %q", c.Group, c.Kind))
		}
	}
	return lines
}

func parseGroup(text string) (string, error) {
	if len(validation.IsDNS1123Subdomain(text)) > 0 {
		return "", fmt.Errorf("%q is not an API group: write one without its version, like kubevirt.io", text)
	}
	return text, nil
}

func parseKind(text string) (string, error) {
	if len(validation.IsDNS1035Label(strings.ToLower(text))) > 0 {
		return "", fmt.Errorf("%q is not a name of a kind: write it as `kubectl api-resources` shows it", text)
	}
	return text, nil
}

// client-go's parser goes one call deeper for each step of a path.
const maxPath = 1024

// parsePath takes a path as kubectl's custom columns do. It reads jq's `[]` as every item, where
// client-go would silently take the first.
func parsePath(text string) (string, error) {
	if len(text) > maxPath {
		return "", fmt.Errorf("this is no JSONPath: it is longer than %d bytes", maxPath)
	}
	inner := strings.TrimPrefix(strings.TrimSuffix(strings.TrimPrefix(text, "{"), "}"), "$")
	path := "{." + strings.ReplaceAll(strings.TrimPrefix(inner, "."), "[]", "[*]") + "}"
	parsed, err := jsonpath.Parse("", path)
	if err == nil && (inner == "" || strings.ContainsAny(inner, "{}") || !strings.Contains(inner, "?") && strings.ContainsAny(inner, " ,")) {
		err = errors.New("it must be one expression")
	} else if err == nil && !leadsToField(parsed.Root) {
		err = errors.New("each step must be a key without quotes, or be in brackets with no dot before them and no range in them")
	}
	if err != nil {
		return "", fmt.Errorf("%q is not a JSONPath (%w): write one like \".spec.volumes[*].claimName\"", text, err)
	}
	return path, nil
}

// leadsToField is false for what client-go parses, but finds no claim with: a constant, or the key
// that it makes of jq's `.[0]` and `."key"`. Such a path would silently pass for "no users".
func leadsToField(step jsonpath.Node) bool {
	switch step := step.(type) {
	case *jsonpath.ListNode:
		return !slices.ContainsFunc(step.Nodes, func(next jsonpath.Node) bool { return !leadsToField(next) })
	case *jsonpath.FieldNode:
		return step.Value != "" && !strings.ContainsAny(step.Value, `"'`)
	case *jsonpath.ArrayNode:
		// At a range that selects nothing in one list, client-go skips all later lists.
		from, to := step.Params[0], step.Params[1]
		return to.Derived || !from.Known && !to.Known
	case *jsonpath.FilterNode, *jsonpath.WildcardNode, *jsonpath.RecursiveNode:
		return true
	}
	return false
}
