package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// This file gives the same jumps as model/moves.go. It finds them for all of a patch's cells at once, by
// sliding a window of the map away from the patch: a cell jumps on while the window shows a wall in its place.
//
// Jumps are too many to record, so where a tracer can read the map as the search saw it, it finds them there.

const jumpMasksKnow = model.Diagonals | model.DiagonalFactor | model.Costs | model.CostLayer | model.MeanCosts | model.ZeroLengths |
	model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps | model.AnyLinks |
	model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit

func jumpsHaveMasks(p *engine.Problem) bool {
	return p.Features.Within(jumpMasksKnow) && p.World.Rules.Size == 1
}

// jumpRules is what a tracer needs to find the jumps that were not recorded.
type jumpRules struct {
	grid  *bitgrid.Grid // nil if they all were
	span  int
	price int64 // as in a leap
}

// jumpRulesOf returns those of a search in which a jump leads to the plane so much below, or for 0 stays in its own. A field can read only the caller's own map,
// which is not the unit's view if cells are avoided or blocked. And to repair a plane, the jumps within it must be known.
func jumpRulesOf(p *engine.Problem, price int64) jumpRules {
	if w := p.World; p.Features.Has(model.Jumps) && jumpsHaveMasks(p) && (p.Extent == engine.OneQuery || price > 0 && w.Grid == p.Terrain) {
		return jumpRules{w.Grid, w.Rules.JumpSpan, price}
	}
	return jumpRules{}
}

// A jumpSet is the jumps of one direction and one distance, from some cells of a patch.
type jumpSet[L kernel.Lane] struct {
	origin, offset image.Point // the patch's first cell; and from each jump's cell to its other end
	lengths        *kernel.Part[L]
	price          uint32 // as in a leap
}

// takeJumps takes those from some of the cells that a patch owns, which have the lengths in a part.
func (s *Search[L]) takeJumps(r *run.Run, p *record, lengths *kernel.Part[L], cells uint64, price uint32) {
	w, backward := s.problem.World, s.lengths.sense == Backward
	if backward {
		cells &= p.floor
	}
	cells &= kernel.Owned
	if cells == 0 {
		return
	}
	g, v := w.Grid, jumpSet[L]{origin: p.origin(), lengths: lengths, price: price}
	own, before := g.Window(g.Wall, v.origin), g.Window(g.Wall, v.origin.Sub(geom.Headings[geom.SouthEast]))
	for d, walls := range [4]uint64{geom.East: own >> 1, geom.West: before >> 8, geom.South: own >> 8, geom.North: before >> 1} {
		v.offset = geom.Headings[d]
		for jumping, cleared := cells&walls, 1; jumping != 0; cleared++ {
			v.offset = v.offset.Add(geom.Headings[d])
			to := v.origin.Add(v.offset)
			if to.X >= g.Width || to.Y >= g.Height {
				break
			}
			if backward && s.mayJumpOffWalls {
				s.takeJumpSet(r, &v, jumping&bitgrid.CellsIn(w.Bounds().Sub(to)))
			} else {
				s.takeJumpSet(r, &v, jumping&g.Window(g.Floor, to))
			}
			if cleared == w.Rules.JumpSpan {
				break
			}
			jumping &= g.Window(g.Wall, to)
		}
	}
}

// takeJumpSet splits the jumps between the two patches that own their other ends.
func (s *Search[L]) takeJumpSet(r *run.Run, v *jumpSet[L], cells uint64) {
	const beforeTheMap = 2 // patches, in which a window may begin
	to := v.origin.Add(v.offset)
	column, row := int32(uint(to.X+beforeTheMap*pitch)/pitch)-beforeTheMap, int32(uint(to.Y+beforeTheMap*pitch)/pitch)-beforeTheMap
	inFirst := bitgrid.ColumnsBefore(pitch*int(column+1)-to.X) & bitgrid.RowsBefore(pitch*int(row+1)-to.Y)
	if cells&inFirst != 0 {
		s.land(r, v, cells&inFirst, column, row)
	}
	if cells&^inFirst != 0 {
		s.land(r, v, cells&^inFirst, column+int32(bit.If(v.offset.X != 0)), row+int32(bit.If(v.offset.Y != 0)))
	}
}

// land takes the jumps of a jumpSet whose other ends one patch owns. Most gain nothing, so it first sifts those out, without a branch.
func (s *Search[L]) land(r *run.Run, v *jumpSet[L], cells uint64, column, row int32) {
	f, id := s.lengths, s.patchAt(r, column, row)
	shift := v.origin.Add(v.offset).Sub(f.patches[id].origin())
	cellShift, indexShift, ends := 8*shift.Y+shift.X, pitch*shift.Y+shift.X, f.plane.parts[id]
	cells &^= bits.RotateLeft64(s.frozenIn(id), -cellShift)
	var gaining uint64
	for ; cells != 0; cells &= cells - 1 {
		cell := uint(bits.TrailingZeros64(cells)) & 63
		index := int(cell - cell/8)
		gaining |= uint64(bit.If(v.lengths[index]+f.weights.leastJump < ends[index+indexShift])) << cell
	}
	lowered, bound := uint64(0), kernel.NoBound[L]()
	for ; gaining != 0; gaining &= gaining - 1 {
		cell := bits.TrailingZeros64(gaining) & 63
		from, index := v.origin.Add(bitgrid.OffsetOf(cell)), cell-cell/8
		to, before := from.Add(v.offset), v.lengths[index]
		weight := f.jumpWeight(from, to)
		if before+weight >= ends[index+indexShift] {
			continue
		}
		ends[index+indexShift], lowered, bound = before+weight, lowered|1<<(cell&63), min(bound, s.boundAt(to, before+weight))
		f.noteLength(before + weight)
		if s.recordsJumps || before+weight == before && v.price == 0 { // a plateau is crossed by records alone
			f.noteLeap(r, to, leap[L]{weight: weight, cell: int32(f.CellOf(to)), from: int32(f.CellOf(from)), price: v.price, action: model.Jump})
		}
	}
	if lowered != 0 {
		s.addSeeds(r, id, bits.RotateLeft64(lowered, cellShift), bound)
	}
}

// jumpWeight returns that of a jump which the search takes from one cell to another.
func (f *Lengths[L]) jumpWeight(from, to image.Point) L {
	c, left, landing := &f.weights, f.CellOf(from), f.CellOf(to)
	if c.floorIsAlike() {
		return c.leastJump
	}
	if f.sense == Backward {
		left, landing = landing, left
	}
	units := c.ofFloor(landing, 0)
	if c.mean {
		units = c.sum(units, c.ofFloor(left, 0))
	}
	return c.sum(units, c.perJump)
}

// jumpBack goes back along a tight jump that was not recorded, if there is one.
func (t *tracer[L]) jumpBack() bool {
	at, rules := t.step().At, &t.jumps
	for _, heading := range geom.Headings[:4] {
		for other, cleared := at.Add(heading), 0; cleared < rules.span && rules.grid.IsWall(other); cleared++ {
			other = other.Add(heading)
			landing := [2]image.Point{Forward: at, Backward: other}[t.sense&1]
			if !t.Has(other) || !rules.grid.IsFloor(landing) {
				continue
			}
			earlier := t.lengthBelow(other, rules.price)
			if (earlier < t.length || rules.price > 0) && earlier+t.jumpWeight(other, at) <= t.length {
				t.pay(rules.price, model.Step{At: other, Action: model.Jump})
				return true
			}
		}
	}
	return false
}
