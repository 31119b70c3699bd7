package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// This file gives the same jumps as model/moves.go. It finds them for all of a patch's cells at once, by
// sliding a window of the map away from the patch: a cell jumps on while the window shows a wall in its place.

const jumpMasksKnow = model.Diagonals | model.DiagonalFactor | model.Costs | model.CostLayer | model.MeanCosts | model.ZeroLengths |
	model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps | model.AnyLinks |
	model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit

func jumpsHaveMasks(p *engine.Problem) bool {
	return p.Features.Within(jumpMasksKnow) && p.World.Rules.Size == 1
}

// A volley is the jumps of one direction and one distance, from some cells of a patch.
type volley[L kernel.Lane] struct {
	from, to image.Point // the patch's first cell, and where a jump from that would end
	cells    uint64
	lengths  *kernel.Part[L]
	price    uint32 // as in a leap
}

// takeJumps takes those from some of the cells that a patch owns, which have the lengths in a part.
func (s *Search[L]) takeJumps(r *run.Run, p *record, lengths *kernel.Part[L], cells uint64, price uint32) {
	w, backward := s.problem.World, s.lengths.sense == Backward
	if backward {
		cells &= p.floor
	}
	cells &= kernel.Owned
	v := volley[L]{from: p.origin(), lengths: lengths, price: price}
	for d := geom.East; cells != 0 && d <= geom.North; d++ {
		v.to = v.from.Add(geom.Headings[d])
		jumping := cells & window(w.Grid, w.Grid.Wall, v.to)
		for cleared := 1; jumping != 0 && cleared <= w.Rules.JumpSpan; cleared++ {
			v.to = v.to.Add(geom.Headings[d])
			ends := window(w.Grid, w.Grid.Floor, v.to)
			if backward && s.mayJumpOffWalls {
				ends = cellsOf(w.Bounds().Sub(v.to))
			}
			v.cells = jumping & ends
			s.takeVolley(r, &v)
			jumping &= window(w.Grid, w.Grid.Wall, v.to)
		}
	}
}

// window is [bitgrid.Tiling.Window] for a point that may also lie past the map.
func window(g *bitgrid.Grid, bitmap []uint64, origin image.Point) uint64 {
	if origin.X >= g.Width || origin.Y >= g.Height {
		return 0
	}
	return g.Window(bitmap, origin)
}

func (s *Search[L]) takeVolley(r *run.Run, v *volley[L]) {
	f := s.lengths
	for cells := v.cells; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		from, to := v.from.Add(bitgrid.OffsetOf(cell)), v.to.Add(bitgrid.OffsetOf(cell))
		left, landing := f.CellOf(from), f.CellOf(to)
		if f.sense == Backward {
			left, landing = landing, left
		}
		weight := f.weights.ofJump(left, landing)
		if units := v.lengths[cell-cell/8] + weight; units < f.At(to) && s.lower(r, to, units) {
			f.noteLeap(r, to, leap[L]{weight: weight, cell: int32(f.CellOf(to)), from: int32(f.CellOf(from)), price: v.price, action: model.Jump})
		}
	}
}
