package policy

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// node is a value in the file, with what an error about it must name.
type node struct {
	yaml *yaml.Node
	file string
	key  string
}

// fields says how to read each key of a mapping.
type fields map[string]func(node) error

func (n node) errorf(format string, args ...any) error {
	place := fmt.Sprintf("%s:%d", n.file, n.yaml.Line)
	if n.key != "" {
		place += ": " + n.key
	}
	return fmt.Errorf("%s: %w", place, fmt.Errorf(format, args...))
}

func (n node) child(value *yaml.Node, key string) node {
	if value.Kind == yaml.AliasNode {
		value = value.Alias
	}
	return node{yaml: value, file: n.file, key: strings.TrimPrefix(n.key+key, ".")}
}

func (n node) isNull() bool {
	return n.yaml.Kind == yaml.ScalarNode && n.yaml.ShortTag() == "!!null"
}

// entries calls read for each key of a mapping, and reports all errors at once.
func (n node) entries(read func(key, value node) error) error {
	if n.isNull() {
		return nil
	}
	if n.yaml.Kind != yaml.MappingNode {
		return n.errorf("write keys and values here, as `key: value`")
	}
	var errs []error
	for pair := range slices.Chunk(n.yaml.Content, 2) {
		name := "." + n.child(pair[0], "").yaml.Value
		errs = append(errs, read(n.child(pair[0], name), n.child(pair[1], name)))
	}
	return errors.Join(errs...)
}

func (n node) fields(known fields) error {
	return n.entries(func(key, value node) error {
		read, ok := known[key.yaml.Value]
		if !ok {
			return key.errorf("unknown key: use one of %s", strings.Join(slices.Sorted(maps.Keys(known)), ", "))
		}
		return read(value)
	})
}

// set returns a reader that stores a single value.
func set[T any](target *T, parse func(string) (T, error)) func(node) error {
	return func(n node) error {
		value, err := scalar(parse)(n)
		*target = value
		return err
	}
}

func scalar[T any](parse func(string) (T, error)) func(node) (T, error) {
	return func(n node) (value T, err error) {
		switch {
		case n.isNull():
			return value, n.errorf("the value is missing: write one, or remove the line")
		case n.yaml.Kind != yaml.ScalarNode:
			return value, n.errorf("write a single value here, not a list or `key: value`")
		case !strings.HasPrefix(n.yaml.ShortTag(), "!!"):
			// YAML would take the `!legacy` of an unquoted selector for a tag, and drop it.
			return value, n.errorf("put quotes around a value that begins with `!`")
		}
		if value, err = parse(strings.TrimSpace(n.yaml.Value)); err != nil {
			return value, n.errorf("%w", err)
		}
		return value, nil
	}
}

// setList returns a reader that stores a list. One value counts as a list of one, and a key whose
// items are all commented out keeps its default.
func setList[T any](target *[]T, read func(node) (T, error)) func(node) error {
	return func(n node) error {
		if n.isNull() {
			return nil
		}
		items := n.yaml.Content
		if n.yaml.Kind != yaml.SequenceNode {
			items = []*yaml.Node{n.yaml}
		}
		*target = make([]T, len(items))
		errs := make([]error, len(items))
		for i, item := range items {
			(*target)[i], errs[i] = read(n.child(item, fmt.Sprintf("[%d]", i)))
		}
		return errors.Join(errs...)
	}
}
