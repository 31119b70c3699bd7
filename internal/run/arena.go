package run

import "math"

const chunkRecords = 512

// An Arena is a list of records that grows a chunk at a time. Unlike a slice it
// never copies them, so it can fill nearly all of the memory limit.
type Arena[T any] struct {
	chunks []*[chunkRecords]T
	count  int32
}

// Reset empties the list, and keeps its memory.
func (a *Arena[T]) Reset() { a.count = 0 }

// Add returns a new record, which may hold old values, and its index.
func (a *Arena[T]) Add(r *Run) (int32, *T) {
	if int(a.count/chunkRecords) == len(a.chunks) {
		a.addChunk(r)
	}
	a.count++
	return a.count - 1, a.At(a.count - 1)
}

func (a *Arena[T]) addChunk(r *Run) {
	if a.count >= math.MaxInt32-chunkRecords {
		Abort(ErrMemoryLimit)
	}
	a.chunks = Grow(r, a.chunks, 1)
	a.chunks = append(a.chunks, New[[chunkRecords]T](r))
}

// Len returns how many records it has.
func (a *Arena[T]) Len() int { return int(a.count) }

// At returns a record.
func (a *Arena[T]) At(i int32) *T { return &a.chunks[uint32(i)/chunkRecords][uint32(i)%chunkRecords] }

// Bytes returns what the arena adds to [Run.Used].
func (a *Arena[T]) Bytes() int64 {
	return Bytes(a.chunks) + int64(len(a.chunks))*SizeOf[[chunkRecords]T]()
}
