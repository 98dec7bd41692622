package review

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/util/validation"

	"pvc-reclaim-exporter/internal/limit"
)

// File is a review, with the text that it was read from.
type File struct {
	Review
	Path string

	raw  []byte
	text string
	// entries has the node of each claim.
	entries []*yaml.Node
}

// maxClaims is more than fit when filled in. An empty claim takes three bytes, but a kilobyte of memory.
const maxClaims = 5000

func limits() limit.Limits {
	return limit.Limits{MiB: 4, Values: 500_000, Keys: 100, TooLarge: "split its claims over several review files", Twice: "keep one of the two"}
}

// Open reads a review file. An error names the line and the cause of every mistake.
func Open(path string) (*File, error) {
	raw, err := limits().ReadFile(path)
	if err != nil {
		return nil, err
	}
	f, err := parse(path, raw)
	return f, limit.Brief(err)
}

func parse(path string, raw []byte) (*File, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f := &File{Path: path, raw: raw, text: string(text)}
	parser := limit.Parser{Limits: limits(), File: path}
	roots, err := parser.Parse(text)
	root := &yaml.Node{}
	switch {
	case err != nil:
		return nil, explain(path, err)
	case len(roots) > 1:
		return nil, fmt.Errorf("%s:%d: a second YAML document: keep one review in a file", path, roots[1].Line)
	case len(roots) == 1:
		root = roots[0]
	}
	var outline struct {
		Version int         `yaml:"version"`
		Claims  []yaml.Node `yaml:"claims"`
	}
	if err := root.Decode(&outline); err != nil {
		return nil, explain(path, err)
	}
	if outline.Version == 0 {
		return nil, fmt.Errorf("%s is empty or has no `version`: `plan --write` drafts a review file", path)
	} else if outline.Version != Version {
		return nil, fmt.Errorf("%s: this program reads review files with `version: %d`, which `plan --write` makes; this one has version %d", path, Version, outline.Version)
	}
	if len(outline.Claims) > maxClaims {
		return nil, fmt.Errorf("%s has more than %d claims: %s", path, maxClaims, limits().TooLarge)
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	// Empty documents may come first.
	for f.Version == 0 {
		if err := decoder.Decode(&f.Review); err != nil {
			return nil, explain(path, err)
		}
	}
	for i := range outline.Claims {
		f.entries = append(f.entries, &outline.Claims[i])
	}
	return f, errors.Join(f.checkNames(), f.checkCutValues(root))
}

// checkCutValues finds text like `see issue #12`, whose end YAML takes for a comment.
func (f *File) checkCutValues(node *yaml.Node) error {
	var errs []error
	if comment := node.LineComment; node.ShortTag() == "!!str" && node.Style == 0 && len(comment) > 1 && '0' <= comment[1] && comment[1] <= '9' {
		errs = append(errs, fmt.Errorf("%s:%d: %s is a comment, not part of the value: put quotes around the whole value", f.Path, node.Line, comment))
	}
	for i, child := range node.Content {
		if node.Kind != yaml.MappingNode || i%2 == 1 {
			errs = append(errs, f.checkCutValues(child))
		}
	}
	return errors.Join(errs...)
}

func (f *File) checkNames() error {
	if len(f.Claims) == 0 || len(f.Claims) != len(f.entries) {
		return fmt.Errorf("%s: `claims` is empty, or has an empty item", f.Path)
	}
	var errs []error
	lines := map[string]int{}
	for i, e := range f.Claims {
		line, key := f.entries[i].Line, e.Key()
		if len(validation.IsDNS1123Label(key.Namespace)) > 0 || len(validation.IsDNS1123Subdomain(key.Name)) > 0 {
			errs = append(errs, fmt.Errorf("%s:%d: %q is no claim: write NAMESPACE/NAME", f.Path, line, e.Claim))
		} else if first, again := lines[e.Claim]; again {
			errs = append(errs, fmt.Errorf("%s:%d: %s is on line %d already: keep one of the two", f.Path, line, e.Claim, first))
		}
		lines[e.Claim] = line
	}
	return errors.Join(errs...)
}

// explain puts the decoder's messages in the file's terms instead of Go's.
func explain(path string, err error) error {
	if _, refused := errors.AsType[*limit.Error](err); refused {
		return err
	}
	messages := []string{strings.TrimPrefix(err.Error(), "yaml: ") + ": save as UTF-8, indent with spaces, and put quotes around text that has `: ` or begins with a sign"}
	if mistakes, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = mistakes.Errors[:min(len(mistakes.Errors), limit.Mistakes+1)]
	}
	errs := make([]error, len(messages))
	for i, message := range messages {
		for _, rewrite := range [][2]string{
			{`field (.*) not found in type .*`, "unknown key `$1`: check its spelling and indentation"},
			{`cannot unmarshal \S+ ?(.*) into bool`, "write true or false, not $1"},
			{`cannot unmarshal .* into int\d*$`, "write a whole number here"},
			{`cannot unmarshal .* into string`, "write one text here, in quotes if it has brackets or `: `"},
			{`cannot unmarshal .* into \[\].*`, "write a list here, each item after `- `"},
			{`cannot unmarshal .* into .*`, "write keys and values here, as `plan --write` drafts them"},
		} {
			message = regexp.MustCompile(rewrite[0]).ReplaceAllString(message, rewrite[1])
		}
		if rest, hasLine := strings.CutPrefix(message, "line "); hasLine {
			errs[i] = fmt.Errorf("%s:%s", path, rest)
		} else {
			errs[i] = fmt.Errorf("%s: %s", path, message)
		}
	}
	return errors.Join(errs...)
}

// Namespaces lists those of the batch, with repeats.
func (r *Review) Namespaces() (namespaces []string) {
	for _, e := range r.Claims {
		namespaces = append(namespaces, e.Key().Namespace)
	}
	return namespaces
}
