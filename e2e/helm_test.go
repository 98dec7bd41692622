package e2e_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"
)

const (
	chartDir       = "../deploy/chart"
	chartName      = "pvc-reclaim-exporter"
	chartNamespace = "pvc-reclaim"
)

// clusterTool runs helm or kubectl, away from the user's own clusters and settings.
type clusterTool struct {
	t          *testing.T
	path, home string
	kubeconfig string
}

func newClusterTool(t *testing.T, name string) clusterTool {
	t.Helper()
	return clusterTool{t: t, path: optionalProgram(t, name), home: t.TempDir(), kubeconfig: os.DevNull}
}

func (c clusterTool) with(kubeconfig string) clusterTool {
	c.kubeconfig = kubeconfig
	return c
}

func (c clusterTool) try(args ...string) (string, error) {
	cmd := exec.CommandContext(c.t.Context(), c.path, args...)
	var stderr strings.Builder
	cmd.Env, cmd.Stderr = []string{"HOME=" + c.home, "KUBECONFIG=" + c.kubeconfig}, &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("%w: %s", err, &stderr)
	}
	return string(out), err
}

func (c clusterTool) run(args ...string) string {
	c.t.Helper()
	out, err := c.try(args...)
	require.NoError(c.t, err, "%s", out)
	return out
}

// release returns Helm's arguments for the documented release: the required values, and then these.
func (c clusterTool) release(values string) []string {
	c.t.Helper()
	args := []string{chartName, chartDir, "--namespace=" + chartNamespace}
	for _, content := range []string{"{image: {repository: " + chartName + "}, prometheusOperator: {labels: {}}}", values} {
		path := filepath.Join(c.t.TempDir(), "values.yaml")
		require.NoError(c.t, os.WriteFile(path, []byte(content), 0o600))
		args = append(args, "--values="+path)
	}
	return args
}

func (c clusterTool) template(values string, flags ...string) (string, error) {
	return c.try(slices.Concat([]string{"template", "--kube-version=1.37.0"}, c.release(values), flags)...)
}

func (c clusterTool) render(values string, flags ...string) manifests {
	c.t.Helper()
	out, err := c.template(values, flags...)
	require.NoError(c.t, err)
	return regexp.MustCompile(`(?m)^---\n`).Split(out, -1)[1:]
}

// manifests are YAML documents.
type manifests []string

// ofKind refuses a field that T lacks, unless T is a map.
func ofKind[T any](t *testing.T, documents manifests, kind string) []T {
	t.Helper()
	var objects []T
	for _, document := range documents {
		var head struct{ Kind string }
		require.NoError(t, yaml.Unmarshal([]byte(document), &head))
		if head.Kind == kind {
			var object T
			require.NoError(t, yaml.UnmarshalStrict([]byte(document), &object))
			objects = append(objects, object)
		}
	}
	return objects
}

func kubectlList[T any](kubectl clusterTool, args ...string) []T {
	kubectl.t.Helper()
	var list struct{ Items []T }
	require.NoError(kubectl.t, json.Unmarshal([]byte(kubectl.run(append([]string{"get", "--output=json"}, args...)...)), &list))
	return list.Items
}
