package kube

import (
	"reflect"
	"slices"
)

type key struct{ namespace, name string }

// store keeps records in a slice, which is quick to copy, and in about the order in which they lie in memory.
type store[T any] struct {
	// records is nil at the positions in free.
	records   []*T
	free      []int32
	positions map[key]int32
}

func newStore[T any](size int) *store[T] {
	return &store[T]{records: make([]*T, 0, size), positions: make(map[key]int32, size)}
}

// set removes the key if record is nil.
func (s *store[T]) set(k key, record *T) {
	at, known := s.positions[k]
	switch last := len(s.free) - 1; {
	case record == nil && known:
		s.records[at], s.free = nil, append(s.free, at)
		delete(s.positions, k)
	case record == nil:
	case known:
		s.records[at] = record
	case last >= 0:
		at, s.free = s.free[last], s.free[:last]
		s.records[at], s.positions[k] = record, at
	default:
		s.records, s.positions[k] = append(s.records, record), int32(len(s.records))
	}
}

// shared returns the stored record if it equals the given one, so that a relist holds no second copy,
// and an event that changes nothing of interest shows as none.
func (s *store[T]) shared(k key, record *T) *T {
	if at, known := s.positions[k]; known && reflect.DeepEqual(s.records[at], record) {
		return s.records[at]
	}
	return record
}

func (s *store[T]) list() []*T {
	return slices.DeleteFunc(append([]*T{}, s.records...), func(record *T) bool { return record == nil })
}
