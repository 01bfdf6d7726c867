// Package slab allocates small values many at a time, in memory that the next script uses again.
package slab

import "slices"

const (
	firstArray   = 8
	largestArray = 128
	largestKept  = 4096 // between scripts
)

// Slab hands out zero values from arrays that double in size, so a small script wastes little.
type Slab[T any] struct {
	array []T   // as long as the part that was handed out
	full  [][]T // those before it, of which Reset keeps the first few
	spare [][]T // kept from earlier scripts, to be taken from the end
	total int   // the size of the full ones
}

// Take returns n values, with no room for more.
func (s *Slab[T]) Take(n int) []T {
	if cap(s.array)-len(s.array) < n {
		s.nextArray(n)
	}
	start := len(s.array)
	s.array = s.array[:start+n]
	return s.array[start : start+n : start+n]
}

func (s *Slab[T]) nextArray(n int) {
	s.retire()
	if last := len(s.spare) - 1; last >= 0 {
		s.array, s.spare[last], s.spare = s.spare[last], nil, s.spare[:last]
	}
	if cap(s.array) < n {
		s.array = make([]T, 0, max(min(s.total, largestArray), firstArray, n))
	}
}

func (s *Slab[T]) retire() {
	if s.total += cap(s.array); s.array != nil && s.total <= largestKept {
		s.full = append(s.full, s.array)
	}
	s.array = nil
}

// New returns one value.
func (s *Slab[T]) New() *T { return &s.Take(1)[0] }

// Copy returns a copy of value.
func (s *Slab[T]) Copy(value T) *T {
	place := s.New()
	*place = value
	return place
}

// Append is append, with the room for a short list taken from s.
func (s *Slab[T]) Append(list []T, item T) []T {
	if len(list) == cap(list) && len(list) < largestArray/2 {
		list = append(s.Take(max(2*len(list), 2))[:0], list...)
	}
	return append(list, item)
}

// Reset takes back every value.
func (s *Slab[T]) Reset() {
	s.retire()
	for _, array := range slices.Backward(s.full) {
		clear(array)
		s.spare = append(s.spare, array[:0])
	}
	clear(s.full)
	s.full, s.total = s.full[:0], 0
}
