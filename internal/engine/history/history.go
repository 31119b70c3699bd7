// Package history keeps what each tile held at each level, so that a search which
// overwrites its state as it goes can still trace a route afterwards.
package history

import (
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A History holds records of type T. A tile's records form a chain, latest first.
// The slices are exported because the kernels append to them.
type History[T any] struct {
	Tiles   []kernel.TileState // by tile: the head of its chain
	Headers []kernel.Header    // by record; record 0 ends every chain, and has level -1
	Records []T

	shortened []oldHead
}

type oldHead struct{ tile, record int32 }

// Reset forgets the records. The caller clears the Tiles that it touched.
func (h *History[T]) Reset(r *run.Run, tiles int) {
	h.Tiles = run.Resize(r, h.Tiles, tiles)
	h.Headers, h.Records, h.shortened = run.Resize(r, h.Headers[:0], 1), run.Resize(r, h.Records[:0], 1), h.shortened[:0]
	h.Headers[0].Level = -1
}

// Add adds a record. A tile's levels must not fall.
func (h *History[T]) Add(r *run.Run, tile, level int, record T) {
	h.Records = run.Push(r, h.Records, record)
	h.Headers = run.Push(r, h.Headers, kernel.Header{Level: int32(level), Earlier: h.Tiles[tile].Latest})
	h.Tiles[tile].Latest = int32(len(h.Headers) - 1)
}

// At returns the tile's latest record of exactly this level, or 0.
//
// A route is traced down the levels, so that chains need not be walked from the top
// each time: records more than rise above the level are cut off until Rewind.
func (h *History[T]) At(r *run.Run, tile, level, rise int) int32 {
	id := h.Tiles[tile].Latest
	if int(h.Headers[id].Level) > level+rise {
		h.shortened = run.Push(r, h.shortened, oldHead{int32(tile), id})
		for int(h.Headers[id].Level) > level+rise {
			id = h.Headers[id].Earlier
		}
		h.Tiles[tile].Latest = id
	}
	for int(h.Headers[id].Level) > level {
		id = h.Headers[id].Earlier
	}
	if int(h.Headers[id].Level) != level {
		return 0
	}
	return id
}

// Before returns the same tile's record before this one, if it has the same level, or 0.
func (h *History[T]) Before(id int32) int32 {
	if earlier := h.Headers[id].Earlier; h.Headers[earlier].Level == h.Headers[id].Level {
		return earlier
	}
	return 0
}

// Rewind restores the chains, so that another route can be traced.
func (h *History[T]) Rewind() {
	for i := len(h.shortened) - 1; i >= 0; i-- {
		h.Tiles[h.shortened[i].tile].Latest = h.shortened[i].record
	}
	h.shortened = h.shortened[:0]
}
