package run

import (
	"errors"
	"math"
	"unsafe"

	"github.com/sapper/sapper/internal/advice"
)

// ErrMemoryLimit aborts a search that would take [Run.Used] past [Run.Limit].
var ErrMemoryLimit = errors.New("the search needs more memory than its limit")

// PastLimit returns ErrMemoryLimit as a caller sees it: with the limit, and the option that raises that.
func PastLimit(limit int64, option advice.Option) error {
	size, units := float64(limit), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for size >= 1024 && len(units) > 1 {
		size, units = size/1024, units[1:]
	}
	return advice.Errorf("%w of %.4g %s; raise that with %v", ErrMemoryLimit, size, units[0], option)
}

// Free returns how many more bytes the limit allows.
func (r *Run) Free() int64 { return r.Limit - r.Used - r.reserved }

// Reserve counts memory that is not scratch, such as an answer's, until the search ends.
func (r *Run) Reserve(bytes int64) {
	if bytes > r.Free() {
		Abort(ErrMemoryLimit)
	}
	r.reserved += bytes
}

// SizeOf returns the bytes of a T.
func SizeOf[T any]() int64 { return int64(unsafe.Sizeof(*new(T))) }

// Bytes returns what a slice adds to [Run.Used].
func Bytes[T any](s []T) int64 { return int64(cap(s)) * SizeOf[T]() }

// New returns a new T.
func New[T any](r *Run) *T {
	if SizeOf[T]() > r.Free() {
		Abort(ErrMemoryLimit)
	}
	r.Used += SizeOf[T]()
	return new(T)
}

// Grow returns s with room for n more elements.
func Grow[T any](r *Run, s []T, n int) []T {
	if cap(s)-len(s) >= n {
		return s
	}
	return regrow(r, s, n, math.MaxInt32)
}

// Push appends one element.
func Push[T any](r *Run, s []T, element T) []T {
	if len(s) == cap(s) {
		s = regrow(r, s, 1, math.MaxInt32)
	}
	return append(s, element)
}

// Resize returns s with length n. Elements that it had are kept, and new ones are zero.
func Resize[T any](r *Run, s []T, n int) []T { return Grow(r, s, n-len(s))[:n] }

// GrowWithin returns s with room for one more element, and for at most so many in all.
func GrowWithin[T any](r *Run, s []T, most int) []T { return regrow(r, s, 1, most) }

func regrow[T any](r *Run, s []T, n, most int) []T {
	size, need := SizeOf[T](), int64(len(s))+int64(n)
	// The old memory is held while it is copied, and the engines index with int32.
	room := min(r.Free()/size, int64(most), math.MaxInt/2/size)
	if need > room {
		Abort(ErrMemoryLimit)
	}
	grown := make([]T, len(s), min(max(need, 2*int64(cap(s)), 64), room))
	copy(grown, s)
	r.Used += Bytes(grown) - Bytes(s)
	return grown
}
