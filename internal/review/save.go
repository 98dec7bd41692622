package review

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/moby/sys/atomicwriter"
	"go.yaml.in/yaml/v3"
)

// Save writes the blocks that are the tool's, in one step. It edits the text rather than encoding the
// review again, so every other line stays as it was typed.
func (f *File) Save() error {
	text, err := f.edited()
	if err != nil || text == f.text {
		return err
	}
	target, err := filepath.EvalSymlinks(f.Path)
	if err != nil {
		return err
	}
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	if now, err := os.ReadFile(target); err != nil || !bytes.Equal(now, f.raw) {
		return fmt.Errorf("%s changed while it was being checked, and is left as it is: run this again", f.Path)
	}
	return atomicwriter.WriteFile(target, []byte(text), info.Mode().Perm())
}

func (e *Entry) toolBlocks() map[string]*yaml.Node {
	return map[string]*yaml.Node{"facts": encode(e.Facts), "dry_run": encode(e.DryRun), "evidence": encode(e.Evidence), "observed": encode(e.Observed)}
}

func (f *File) edited() (string, error) {
	current, err := parse(f.Path, []byte(f.text))
	if err != nil {
		return "", err
	}
	for i := range f.Claims {
		blocks, stored := f.Claims[i].toolBlocks(), current.Claims[i].toolBlocks()
		for _, key := range slices.Sorted(maps.Keys(blocks)) {
			if render(key, blocks[key], 0) == render(key, stored[key], 0) {
				continue
			}
			current, err = parse(f.Path, []byte(splice(current.text, current.entries[i], key, blocks[key])))
			if err != nil || len(current.Claims) != len(f.Claims) {
				return "", f.notEditable()
			}
		}
	}
	if !maps.Equal(flatten(current.Review), flatten(f.Review)) {
		return "", f.notEditable()
	}
	return current.text, nil
}

func (f *File) notEditable() error {
	return fmt.Errorf("%s: the result can't be stored, and the file is left as it is: write claims with one key a line, LF or CRLF line ends, and no anchors in the tool's blocks", f.Path)
}

// splice replaces one key of an entry, or adds it at the end. Comments in the old value move above it.
func splice(text string, entry *yaml.Node, key string, value *yaml.Node) string {
	if entry.Kind != yaml.MappingNode || entry.Style == yaml.FlowStyle {
		return text
	}
	newline := "\n"
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if !strings.HasSuffix(text, "\n") {
		text += newline
	}
	lines := slices.Collect(strings.Lines(text))
	indent := entry.Content[0].Column - 1
	block := render(key, value, indent)
	from := blockEnd(lines, entry.Content[len(entry.Content)-2].Line, indent)
	to := from
	for pair := range slices.Chunk(entry.Content, 2) {
		if pair[0].Value != key {
			continue
		}
		from, to = min(pair[0].Line, len(lines))-1, blockEnd(lines, pair[0].Line, indent)
		// The key may share its line with the dash of the list.
		block = lines[from][:min(indent, len(lines[from]))] + block[indent:]
		for _, line := range slices.Backward(lines[from:to]) {
			if comment := commentOn(line); comment != "" {
				block = strings.Repeat(" ", indent) + comment + "\n" + block
			}
		}
	}
	return strings.Join(slices.Replace(lines, from, to, strings.ReplaceAll(block, "\n", newline)), "")
}

// blockEnd returns the number of the last line of the value whose key is on the given line.
func blockEnd(lines []string, keyLine, indent int) int {
	end := min(keyLine, len(lines))
	for i := end; i < len(lines); i++ {
		content, depth := strings.TrimSpace(lines[i]), len(lines[i])-len(strings.TrimLeft(lines[i], " "))
		switch {
		case content == "" || content[0] == '#':
		case depth > indent || depth == indent && content[0] == '-':
			end = i + 1
		default:
			return end
		}
	}
	return end
}

// commentOn asks the parser, since a # within quotes begins no comment.
func commentOn(line string) string {
	line = strings.TrimSpace(line)
	if strings.HasPrefix(line, "#") {
		return line
	}
	var node yaml.Node
	if yaml.Unmarshal([]byte(line), &node) != nil {
		return ""
	}
	for nodes := []*yaml.Node{&node}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Content...) {
		if nodes[0].LineComment != "" {
			return nodes[0].LineComment
		}
	}
	return ""
}

// render gives each value one line, which keeps diffs small and lets commentOn read line by line.
func render(key string, value *yaml.Node, indent int) string {
	for nodes := []*yaml.Node{value}; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Content...) {
		if strings.ContainsFunc(nodes[0].Value, func(r rune) bool { return r < ' ' || r > '~' }) {
			nodes[0].Style = yaml.DoubleQuotedStyle
		}
		for _, item := range nodes[0].Content {
			if nodes[0].Kind == yaml.SequenceNode && item.Kind == yaml.MappingNode {
				item.Style = yaml.FlowStyle
			}
		}
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(map[string]*yaml.Node{key: value}); err != nil {
		panic(err) // The node was made by the same library.
	}
	var block strings.Builder
	for line := range strings.Lines(out.String()) {
		block.WriteString(strings.Repeat(" ", indent) + line)
	}
	return block.String()
}
