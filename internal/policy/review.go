package policy

import (
	"fmt"
	"strconv"
)

const defaultMaxBatch = 10

// Review holds the keys under `review`.
type Review struct {
	MaxBatch        int
	AllowDisposable bool
}

func (r *Review) read(n node) error {
	return n.fields(fields{
		"max_batch":        set(&r.MaxBatch, parseBatchSize),
		"allow_disposable": set(&r.AllowDisposable, parseBool),
	})
}

func parseBatchSize(text string) (int, error) {
	size, err := strconv.Atoi(text)
	if err != nil || size < 1 {
		return 0, fmt.Errorf("%q is not a number of claims: write a whole number from 1, like 10", text)
	}
	return size, nil
}

// changes lists what differs from the defaults, for the digest.
func (r Review) changes() (lines []string) {
	if r.MaxBatch != defaultMaxBatch {
		lines = append(lines, fmt.Sprintf("review max_batch %d", r.MaxBatch))
	}
	if r.AllowDisposable {
		lines = append(lines, "review allow_disposable")
	}
	return lines
}
