package collector

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Large writes cost far fewer system calls.
const flushAt = 256 << 10

// Write gives the same series as Encode, in the text format, and many times faster. It assesses the
// claims itself, so the view needs only assess.Prepare.
func (t *Text) Write(w io.Writer, v *View) error {
	table := families(v.Cluster.Policy)
	page := t.turnPage(v, table)
	out, unwritten := textWriter{w: w, pending: make([]byte, 0, 2*flushAt)}, page.cursors()
	series := &sink{write: out.add}
	for i := range table {
		f := &table[i]
		out.begin(f)
		switch {
		case out.err != nil:
			return out.err
		case f.ofClaim == nil:
			f.series(v, series)
		case f.ofTimes != nil:
			for _, e := range page.entries {
				out.identity = e.identity()
				f.ofTimes(v.Cluster.Snapshot.Taken, e.times, series)
			}
		case page.hasFamily[i]:
			for at := range unwritten {
				for c := &unwritten[at]; c.family == i; {
					out.identity = c.identity
					out.endLine(append(out.beginLine(), c.next()...))
				}
			}
		}
	}
	out.flush()
	return out.err
}

type textWriter struct {
	w       io.Writer
	pending []byte
	err     error

	// header waits for the family's first series.
	name, header, identity string
	labels                 []string
	first                  int
}

func (t *textWriter) begin(f *family) {
	t.name, t.labels, t.identity = prefix+f.name, f.ownLabels(), ""
	t.header = "# HELP " + t.name + " " + f.help + "\n# TYPE " + t.name + " " + strings.ToLower(f.kind().String()) + "\n"
}

func (t *textWriter) beginLine() []byte {
	line := append(append(t.pending, t.header...), t.name...)
	t.first = len(line)
	return append(line, t.identity...)
}

func (t *textWriter) add(value float64, labelValues []string) {
	t.endLine(appendSeries(t.beginLine(), t.labels, labelValues, value))
}

func (t *textWriter) endLine(line []byte) {
	if line[t.first] == ',' {
		line[t.first] = '{'
	} else {
		line = append(line[:t.first], line[t.first+1:]...)
	}
	if t.pending, t.header = line, ""; len(line) >= flushAt {
		t.flush()
	}
}

func (t *textWriter) flush() {
	if t.err == nil {
		_, t.err = t.w.Write(t.pending)
	}
	t.pending = t.pending[:0]
}

// appendSeries ends a line. endLine makes its first comma a brace, or drops the closing one.
func appendSeries(line []byte, names, values []string, value float64) []byte {
	line = append(appendLabels(line, names, values), "} "...)
	if whole := int64(value); float64(whole) == value {
		return append(strconv.AppendInt(line, whole, 10), '\n')
	}
	return append(strconv.AppendFloat(line, value, 'g', -1, 64), '\n')
}

func appendLabels(line []byte, names, values []string) []byte {
	for i, value := range values {
		line = append(append(append(line, ','), names[i]...), '=', '"')
		line = append(appendEscaped(line, value), '"')
	}
	return line
}

func appendEscaped(line []byte, value string) []byte {
	if isPlain(value) {
		return append(line, value...)
	}
	for _, c := range []byte(bounded(value)) {
		switch c {
		case '\n':
			line = append(line, `\n`...)
		case '"', '\\':
			line = append(line, '\\', c)
		default:
			line = append(line, c)
		}
	}
	return line
}

func isPlain(value string) bool {
	for _, c := range []byte(value) {
		if c <= '"' || c == '\\' || c >= utf8.RuneSelf {
			return false
		}
	}
	return len(value) <= maxLabelValue
}
