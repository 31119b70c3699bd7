package plainfields

import (
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// slabs hands out a field's tiles of lengths. They never move, and the first slabs are small, since a game may keep a field for each unit.
type slabs struct {
	all   [][]kernel.LengthTile
	used  int                 // of those
	spare []kernel.LengthTile // in the last that is used
	bytes int64
}

// The first slab has room for the tiles of any entry. Each of the next few has twice as many as the one before.
const (
	firstSlab     = 2 * (mostBreaks + 1)
	mostDoublings = 3
)

// reset keeps the memory.
func (s *slabs) reset() { s.used, s.spare = 0, nil }

// take returns so many tiles, which may hold old lengths.
func (s *slabs) take(r *run.Run, count int) (tiles []kernel.LengthTile) {
	if len(s.spare) < count {
		if s.used == len(s.all) {
			s.all = run.Grow(r, s.all, 1)
			s.all = append(s.all, run.Resize[kernel.LengthTile](r, nil, firstSlab<<min(s.used, mostDoublings)))
			s.bytes += run.Bytes(s.all[s.used])
		}
		s.spare, s.used = s.all[s.used], s.used+1
	}
	tiles, s.spare = s.spare[:count], s.spare[count:]
	return tiles
}

// Bytes returns what the slabs add to [run.Run.Used].
func (s *slabs) Bytes() int64 { return run.Bytes(s.all) + s.bytes }
