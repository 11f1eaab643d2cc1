// Package reuse refills slices in the memory that they have, for frames and ticks, which must not allocate.
package reuse

import "slices"

// Copy is a copy of src in the memory of dst. It has src's spare room too, so a later copy need not grow.
func Copy[S ~[]E, E any](dst, src S) S {
	if dst == nil || cap(dst) < cap(src) {
		dst = make(S, 0, cap(src))
	}
	return append(dst[:0], src...)
}

// Sized is s at a length. What it holds is left over from before.
func Sized[E any](s []E, length int) []E { return slices.Grow(s[:0], length)[:length] }

// Fill sets every element of s.
func Fill[E any](s []E, value E) {
	for i := range s {
		s[i] = value
	}
}
