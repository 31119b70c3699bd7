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

// tracesJumps is the features under which a tracer can find them.
const tracesJumps = model.Diagonals | model.DiagonalFactor | model.Costs | model.CostLayer | model.LayerBedrock | model.MeanCosts | model.ZeroLengths |
	model.Breaks | model.BreakLengths | model.Strengths | model.Jumps | model.LongJumps | model.AnyLinks |
	model.SeveralStarts | model.Handicaps | model.SeveralGoals | model.LengthLimit | model.Directed | model.Shaped

// jumpRules is what a tracer needs to find the jumps that were not recorded.
type jumpRules struct {
	grid  *bitgrid.Grid // nil if they all were
	span  int
	price int64 // as in a leap
}

// jumpRulesOf returns those of a search in which a jump leads to the plane so much below, or for 0 stays in its own. A field can read only the caller's own map,
// which is not the unit's view if cells are avoided or blocked. And to repair a plane, the jumps within it must be known.
func jumpRulesOf(p *engine.Problem, price int64) jumpRules {
	if w := p.World; p.Features.Has(model.Jumps) && p.Features.Within(tracesJumps) && (p.Extent == engine.OneQuery || price > 0 && w.Grid == p.Terrain) {
		return jumpRules{w.Grid, w.Rules.JumpSpan, price}
	}
	return jumpRules{}
}

// A takeoff is the patch that jumps are being taken from.
type takeoff[L kernel.Lane] struct {
	origin  image.Point
	lengths *kernel.Part[L]
	price   uint32 // as in a leap
}

// A landing is the cells that jumps have lowered in the patch that owns them, and their least bound.
type landing[L kernel.Lane] struct {
	cells uint64
	bound L
	id    int32
}

// takeJumps takes those from some of the cells that a patch owns, which have the lengths in a part.
func (s *Search[L]) takeJumps(r *run.Run, p *record, lengths *kernel.Part[L], cells uint64, price uint32) {
	w, from := s.problem.World, takeoff[L]{p.origin(), lengths, price}
	if s.lengths.sense == Backward {
		cells &= p.floor
	}
	cells &= kernel.Owned
	if cells == 0 {
		return
	}
	s.landings = s.landings[:0]
	if w.Layout == geom.Squares {
		g := w.Grid
		own, before := g.Window(g.Wall, from.origin), g.Window(g.Wall, from.origin.Sub(geom.Headings[geom.SouthEast]))
		for d, walls := range [4]uint64{geom.East: own >> 1, geom.West: before >> 8, geom.South: own >> 8, geom.North: before >> 1} {
			if cells&walls != 0 {
				s.jumpAlong(r, &from, from.origin, geom.Direction(d), cells&walls)
			}
		}
	} else {
		s.jumpOnHexagons(r, &from, cells)
	}
	for i := range s.landings {
		s.addSeeds(r, s.landings[i].id, s.landings[i].cells, s.landings[i].bound)
	}
}

// jumpOnHexagons takes every other line of cells by itself, since their neighbours lie in other columns, or rows.
func (s *Search[L]) jumpOnHexagons(r *run.Run, from *takeoff[L], cells uint64) {
	w, line, next := s.problem.World, uint64(0x00ff00ff00ff00ff), geom.Headings[geom.South]
	if !w.Layout.ShiftsRows() {
		line, next = 0x55*bitgrid.WestEdge, geom.Headings[geom.East]
	}
	for _, like := range [2]image.Point{from.origin, from.origin.Add(next)} {
		for open := w.Straight; open != 0 && cells&line != 0; open &= open - 1 {
			d := geom.FirstOf(open)
			window := from.origin.Add(w.Onward(like, d).Sub(like))
			if window.X >= w.Width || window.Y >= w.Height {
				continue
			}
			if walls := w.Grid.Window(w.Grid.Wall, window); cells&line&walls != 0 {
				s.jumpAlong(r, from, like, d, cells&line&walls)
			}
		}
		line = ^line
	}
}

// jumpAlong takes the jumps in one direction from some cells that have a wall there. Their ways have the same shape as that from one cell.
func (s *Search[L]) jumpAlong(r *run.Run, from *takeoff[L], like image.Point, d geom.Direction, jumping uint64) {
	w, g, shift := s.problem.World, s.problem.World.Grid, from.origin.Sub(like)
	wall := w.Onward(like, d)
	if s.lengths.fences != nil {
		jumping &^= s.fencedBetween(from.origin, wall.Add(shift))
	}
	for cleared := 1; jumping != 0; cleared++ {
		end := w.Onward(wall, d)
		window := end.Add(shift)
		if window.X >= g.Width || window.Y >= g.Height {
			return
		}
		if w.FloorRows != 0 && end.Y != like.Y {
			jumping &= s.lengths.keepingToFloor(from.origin, end.Y-like.Y)
		}
		if s.lengths.fences != nil {
			jumping &^= s.fencedBetween(wall.Add(shift), window)
		}
		if s.lengths.sense == Backward && s.mayJumpOffWalls {
			s.land(r, from, window, jumping&bitgrid.CellsIn(w.Bounds().Sub(window)))
		} else {
			s.land(r, from, window, jumping&g.Window(g.Floor, window))
		}
		if cleared == w.Rules.JumpSpan {
			return
		}
		jumping, wall = jumping&g.Window(g.Wall, window), end
	}
}

// fencedBetween returns the cells of a window from which the search may not cross to those of the next.
func (s *Search[L]) fencedBetween(window, next image.Point) uint64 {
	if s.lengths.sense == Backward {
		window, next = next, window
	}
	if window.X >= s.lengths.Width || window.Y >= s.lengths.Height {
		return 0
	}
	return s.lengths.fences.Window(window, geom.DirectionOf(next.Sub(window)))
}

// land takes the jumps from some cells to the same cells of a window. It splits them among the patches that own those.
func (s *Search[L]) land(r *run.Run, from *takeoff[L], window image.Point, cells uint64) {
	const beforeTheMap = 2 // patches, in which a window may begin
	if cells == 0 {
		return
	}
	column, row := int(uint(window.X+beforeTheMap*pitch)/pitch)-beforeTheMap, int(uint(window.Y+beforeTheMap*pitch)/pitch)-beforeTheMap
	west := (uint64(1)<<((pitch*(column+1)-window.X)&7) - 1) * bitgrid.WestEdge
	north := uint64(1)<<(8*(pitch*(row+1)-window.Y)&63) - 1
	for i, owned := range [4]uint64{west & north, north &^ west, west &^ north, ^(west | north)} {
		if cells&owned != 0 {
			s.landIn(r, from, window, cells&owned, column+i&1, row+i>>1)
		}
	}
}

// landIn is land for jumps whose ends one patch owns. Most gain nothing, so it first sifts those out, without a branch.
func (s *Search[L]) landIn(r *run.Run, from *takeoff[L], window image.Point, cells uint64, column, row int) {
	f, shift := s.lengths, window.Sub(image.Pt(pitch*column, pitch*row))
	id, cellShift, indexShift := f.ids[row*f.stride+column], 8*shift.Y+shift.X, pitch*shift.Y+shift.X
	lengths, ends, least, horizon := from.lengths, f.plane.parts[id], f.weights.leastJump, s.horizon
	var gaining uint64
	for ; cells != 0; cells &= cells - 1 {
		cell := uint(bits.TrailingZeros64(cells)) & 63
		index := int(cell - cell/8)
		offered := lengths[index] + least
		gaining |= uint64(bit.If(offered < ends[index+indexShift])&bit.If(offered <= horizon)) << cell
	}
	if gaining == 0 {
		return
	}
	if id == 0 {
		id = s.addPatch(r, int32(column), int32(row))
		ends = f.plane.parts[id]
	}
	lowered, bound := uint64(0), kernel.NoBound[L]()
	for gaining &^= bits.RotateLeft64(s.frozenIn(id), -cellShift); gaining != 0; gaining &= gaining - 1 {
		cell := bits.TrailingZeros64(gaining) & 63
		left, to, index := from.origin.Add(bitgrid.OffsetOf(cell)), window.Add(bitgrid.OffsetOf(cell)), cell-cell/8
		before, weight := lengths[index], least
		if !f.weights.jumpsAreAlike {
			weight = f.jumpWeight(left, to)
		}
		length, end := before+weight, uint64(1)<<((cell+cellShift)&63)
		if length >= ends[index+indexShift] {
			continue
		}
		ends[index+indexShift], lowered = length, lowered|end
		f.noteLength(length)
		if own := s.boundAt(to, length); own < bound {
			bound = own
		}
		if s.recordsJumps || length == before && from.price == 0 { // a plateau is crossed by records alone
			f.noteLeap(r, id, end, leap[L]{weight: weight, cell: int32(f.CellOf(to)), from: int32(f.CellOf(left)), price: from.price, action: model.Jump})
		}
	}
	if lowered != 0 {
		s.noteLanding(r, landing[L]{lowered, bound, id})
	}
}

// noteLanding adds one to any other in its patch, so that the patch is queued only once.
func (s *Search[L]) noteLanding(r *run.Run, more landing[L]) {
	for i := range s.landings {
		if l := &s.landings[i]; l.id == more.id {
			l.cells, l.bound = l.cells|more.cells, min(l.bound, more.bound)
			return
		}
	}
	s.landings = run.Push(r, s.landings, more)
}

// jumpWeight returns that of a jump which the search takes from one cell to another.
func (f *Lengths[L]) jumpWeight(from, to image.Point) L {
	c, left, landing := &f.weights, f.CellOf(from), f.CellOf(to)
	if c.jumpsAreAlike {
		return c.leastJump
	}
	if f.sense == Backward {
		left, landing = landing, left
	}
	var d geom.Direction // which otherwise bears on no weight
	if c.directed.isOn || c.slants.isOblong() {
		d = geom.DirectionOf(geom.Toward(image.Point{}, f.Layout.Heading(from, to))) ^ geom.Direction(f.sense)
	}
	if c.directed.isOn {
		return c.sumUnlessBarred(c.ofDirected(left, landing, d, f.Layout.Steps(from, to)), c.perJump)
	}
	units := c.ofFloor(landing, c.slants.of(d))
	if c.mean {
		units = c.sum(units, c.ofFloor(c.meanPartner(left, landing), c.slants.of(d)))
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
			if !other.In(t.FloorAt(at)) || !rules.grid.IsFloor(landing) {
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
