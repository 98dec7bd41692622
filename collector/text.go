package collector

import (
	"io"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Large writes cost far fewer system calls.
const flushAt = 256 << 10

// WriteText writes the metrics of one view in the text format, as Encode would but several times faster.
func WriteText(w io.Writer, v *View) error {
	t := textWriter{w: w, pending: make([]byte, 0, flushAt+4096)}
	// Every family repeats these, so they are escaped once.
	claims := v.Cluster.Claims
	identities, ends, names := make([]byte, 0, 128*len(claims)), make([]int, len(claims)+1), claimIdentity()
	for i, c := range claims {
		identities = appendLabels(identities, names, []string{c.Namespace, c.Name, c.UID})
		ends[i+1] = len(identities)
	}
	for _, f := range families(v.Cluster.Policy) {
		t.begin(&f)
		add := t.add
		if f.ofClaim == nil {
			f.series(v, add)
			continue
		}
		t.labels = t.labels[len(names):]
		for i := 0; i < len(claims) && t.err == nil; i++ {
			t.identity = identities[ends[i]:ends[i+1]]
			f.ofClaim(v, &claims[i], add)
		}
	}
	t.flush()
	return t.err
}

type textWriter struct {
	w       io.Writer
	pending []byte
	err     error

	// header waits for the family's first series.
	name, header string
	labels       []string
	identity     []byte
}

func (t *textWriter) begin(f *family) {
	t.name, t.labels, t.identity = prefix+f.name, f.labels, nil
	t.header = "# HELP " + t.name + " " + f.help + "\n# TYPE " + t.name + " " + strings.ToLower(f.kind().String()) + "\n"
}

func (t *textWriter) add(value float64, labelValues ...string) {
	line := append(append(t.pending, t.header...), t.name...)
	first := len(line)
	if line = appendLabels(append(line, t.identity...), t.labels, labelValues); len(line) > first {
		line[first], line = '{', append(line, '}')
	}
	if line = append(line, ' '); value == float64(int64(value)) {
		line = strconv.AppendInt(line, int64(value), 10)
	} else {
		line = strconv.AppendFloat(line, value, 'g', -1, 64)
	}
	if t.pending, t.header = append(line, '\n'), ""; len(t.pending) >= flushAt {
		t.flush()
	}
}

func (t *textWriter) flush() {
	if t.err == nil {
		_, t.err = t.w.Write(t.pending)
	}
	t.pending = t.pending[:0]
}

// appendLabels puts a comma before each.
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
