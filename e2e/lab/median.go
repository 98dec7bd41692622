package lab

import (
	"cmp"
	"slices"
)

// Median returns the middle value, or the upper of the two.
func Median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }
