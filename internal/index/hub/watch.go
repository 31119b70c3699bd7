package hub

import (
	"context"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/parallel"
)

// A watch is some cells of a tile, and a corner that they watch.
type watch struct {
	cells        uint64
	tile, corner int32
}

// findWatchers lists, for each tile, the corners that its cells watch.
func (b *builder) findWatchers(ctx context.Context) error {
	g, spots := b.World.Grid, b.found.Corners
	corners := make([]uint64, len(g.Floor))
	for _, s := range spots {
		corners[g.Tile(s.Point())] |= bitgrid.Bit(s.Point())
	}
	byCorner, painted := make([][]watch, len(spots)), make([][]uint64, len(b.workers))
	err := parallel.For(ctx, len(b.workers), len(spots), func(worker, i int) error {
		if painted[worker] == nil {
			painted[worker] = make([]uint64, len(g.Floor))
		}
		at, cellsIn := spots[i].Point(), painted[worker]
		own := []watch{{tile: int32(g.Tile(at))}}
		cellsIn[g.Tile(at)] = bitgrid.Bit(at)
		b.found.Watchers(int32(i), func(tile int, cells uint64) {
			cells &^= corners[tile]
			if cells != 0 && cellsIn[tile] == 0 {
				own = append(own, watch{tile: int32(tile)})
			}
			cellsIn[tile] |= cells
		})
		for j, w := range own {
			own[j].cells, own[j].corner, cellsIn[w.tile] = cellsIn[w.tile], int32(i), 0
		}
		const bytesPerWatch = 12
		byCorner[i] = own
		return b.take(bytesPerWatch * len(own))
	})
	if err != nil {
		return err
	}
	return b.sortByTile(byCorner)
}

func (b *builder) sortByTile(byCorner [][]watch) error {
	ends := b.firstWatched // which count down to the beginnings
	for _, own := range byCorner {
		for _, w := range own {
			ends[w.tile]++
			if ends[w.tile] >= MostWatched {
				return ErrUnsuited
			}
		}
	}
	for tile := range len(ends) - 1 {
		ends[tile+1] += ends[tile]
	}
	b.watched, b.watchers = make([]int32, ends[len(ends)-1]), make([]uint64, ends[len(ends)-1])
	for _, own := range byCorner {
		for _, w := range own {
			ends[w.tile]--
			b.watched[ends[w.tile]], b.watchers[ends[w.tile]] = w.corner, w.cells
		}
	}
	return nil
}
