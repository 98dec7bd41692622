package assess

import (
	"slices"
	"strings"

	"pvc-reclaim-exporter/internal/snapshot"
)

func (v *view) indexTemplate(template *snapshot.Template) {
	for _, name := range template.Claims {
		key := snapshot.Key{Namespace: template.Namespace, Name: name}
		if namespace, claim, qualified := strings.Cut(name, "/"); qualified {
			key = snapshot.Key{Namespace: namespace, Name: claim}
		}
		index(v.templates, key, template)
	}
	if template.Unreadable {
		index(v.unreadable, template.Namespace, template)
	}
	if template.Set != nil {
		for _, name := range template.Set.Templates {
			index(v.sets, snapshot.Key{Namespace: template.Namespace, Name: name + "-" + template.Name}, template)
		}
	}
}

// templateHolds counts a custom resource without a namespace in every namespace.
func templateHolds(v *view, a *Claim) (holds []Hold) {
	for _, template := range slices.Concat(v.templates[a.Key], v.templates[snapshot.Key{Name: a.Name}]) {
		hold := Hold{Reason: WorkloadTemplate, By: template.String(), Detail: "it names the claim"}
		if template.Custom {
			hold.Reason = CustomResource
		}
		holds = append(holds, hold)
	}
	for _, template := range slices.Concat(v.unreadable[a.Namespace], v.unreadable[""]) {
		holds = append(holds, Hold{Reason: CustomResource, By: template.String() + " (unreadable)", Detail: "a path in the policy doesn't lead to names in it, so it may name any claim"})
	}
	return holds
}
