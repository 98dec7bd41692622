// Package report shapes what pvc-reclaim prints. The JSON keys and CSV columns are a promise: within
// one version they are only ever added to.
package report

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"sigs.k8s.io/yaml"
)

// Version is that of the JSON, YAML and CSV output.
const Version = 1

// Formats lists the values of -o.
func Formats() []string { return []string{"table", "json", "yaml", "csv"} }

// Report is the result of a subcommand.
type Report interface {
	head() *Header
	text(*page)
	// rows begins with the names of the columns.
	rows() [][]string
}

// Header begins every report.
type Header struct {
	Version int       `json:"version"`
	Kind    string    `json:"kind"`
	Checked time.Time `json:"checked,omitzero"`
	// Notes are for people, and their wording may change.
	Notes []string `json:"notes"`
}

func header(kind string, checked time.Time) Header {
	return Header{Version: Version, Kind: kind, Checked: checked, Notes: []string{}}
}

func (h *Header) head() *Header { return h }

// Write prints a report, with further notes. Where the output is for a program, people get them on errOut.
func Write(out, errOut io.Writer, format string, r Report, notes []string) error {
	h := r.head()
	h.Notes = append(append([]string{}, notes...), h.Notes...)
	var p page
	if format == "table" {
		r.text(&p)
		if len(h.Notes) > 0 {
			p.gap()
		}
		errOut = out
	}
	for _, note := range h.Notes {
		p.line("Note: %s", note)
	}
	if _, err := io.WriteString(errOut, p.String()); err != nil {
		return err
	}
	switch format {
	case "json":
		encoder := json.NewEncoder(out)
		encoder.SetIndent("", "  ")
		return encoder.Encode(r)
	case "yaml":
		content, err := yaml.Marshal(r)
		if err == nil {
			_, err = out.Write(content)
		}
		return err
	case "csv":
		return writeCSV(out, r.rows())
	}
	return nil
}

// writeCSV puts an apostrophe before what a spreadsheet would take for a formula.
func writeCSV(out io.Writer, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			cell = Plain(cell)
			if start := strings.TrimSpace(cell); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
				cell = "'" + cell
			}
			row[i] = cell
		}
	}
	return csv.NewWriter(out).WriteAll(rows)
}

// Plain spells out the characters that a terminal would act on or hide.
func Plain(text string) string {
	var plain strings.Builder
	for _, r := range text {
		if unicode.IsPrint(r) {
			plain.WriteRune(r)
		} else {
			plain.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return plain.String()
}

// page is text for a terminal. All of it goes through Plain.
type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) {
	p.WriteString(strings.TrimRight(Plain(fmt.Sprintf(format, args...)), " ") + "\n")
}

// gap leaves one empty line, but not at the top.
func (p *page) gap() {
	if p.Len() > 0 {
		p.line("")
	}
}

// field prints a label and its values, one a line; nothing without values.
func (p *page) field(label string, values ...string) {
	for _, value := range values {
		if value != "" {
			p.line("  %-12s%s", label, value)
			label = ""
		}
	}
}

func (p *page) table(rows [][]string) {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 3, ' ', 0)
	for _, row := range rows {
		for i := range row {
			row[i] = Plain(row[i])
		}
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_ = table.Flush() // A Builder doesn't fail.
	for line := range strings.Lines(aligned.String()) {
		p.line("%s", strings.TrimSuffix(line, "\n"))
	}
}

// size writes bytes as Kubernetes does, to one decimal.
func size(bytes int64) string {
	value, unit := float64(bytes), ""
	for _, next := range []string{"Ki", "Mi", "Gi", "Ti", "Pi"} {
		if value >= 1024 {
			value, unit = value/1024, next
		}
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + unit
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

func orNone(values []string, none string) []string {
	if len(values) == 0 {
		return []string{none}
	}
	return values
}
