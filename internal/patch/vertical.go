package patch

import (
	"image"
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// This file gives the same vertical moves as model/moves.go, but for those that lead to another plane. The cells above or
// below a patch's own lie in the same columns of two other patches, so each is a fixed number of places further on in a part.
//
// These moves are too many to record, unless they lie on a plateau. A tracer finds them from the lengths.

// verticalUnits says what a cell adds to a vertical move, before the layer multiplies that.
type verticalUnits[L kernel.Lane] struct {
	uniform [1]kernel.Sheet[L] // of floor with the terrain 0
	byCode  [256]L
}

func (v *verticalUnits[L]) set(code uint8, units L) {
	v.byCode[code] = units
	for cell := 0; code == 0 && cell < len(v.uniform[0]); cell++ {
		v.uniform[0][cell] = units
	}
}

// A climb is the moves from some cells of a patch to one other patch, above or below it.
type climb struct {
	cells uint64
	row   int32 // of that patch's place
	down  int   // how many rows further down each cell lies in it
	apart int   // and how many in the map
}

// takeVertical takes those from some cells of a patch.
func (s *Search[L]) takeVertical(r *run.Run, p *record, cells uint64) {
	f, origin := s.lengths, p.origin()
	cells &= kernel.Owned & f.inMap(origin)
	if f.sense == Backward {
		cells &= p.floor | p.walls&s.mayBreak
	}
	var climbs [4]climb
	for i, apart := range [2]int{f.FloorRows, -f.FloorRows} {
		top := origin.Y + apart
		inMap := cells & bitgrid.RowsBefore(f.Height-top) &^ bitgrid.RowsBefore(-top)
		row, down := int32((top+pitch)/pitch-1), (top+pitch)%pitch
		upper := inMap & bitgrid.RowsBefore(pitch-down)
		climbs[2*i], climbs[2*i+1] = climb{upper, row, down, apart}, climb{inMap &^ upper, row + 1, down - pitch, apart}
	}
	// Most moves back would gain nothing even if they had no weight. All are tried first, so that the waits for memory overlap.
	own := f.plane.parts[f.ids[f.placeOf(p)]]
	for i := range climbs {
		if c := &climbs[i]; c.cells != 0 {
			ends := f.plane.parts[f.ids[int(c.row)*f.stride+int(p.column)]]
			c.cells = kernel.Undercuts(r.Instructions, c.cells, own, ends, c.down, &s.kernel.Sheets[0])
		}
	}
	for i := range climbs {
		if climbs[i].cells != 0 {
			s.takeClimb(r, p, &climbs[i])
		}
	}
}

func (s *Search[L]) takeClimb(r *run.Run, p *record, c *climb) {
	f, cells, down, apart := s.lengths, c.cells, c.down, c.apart
	id := s.patchAt(r, p.column, c.row)
	target, walls := &f.patches[id], p.walls
	if f.sense == Forward {
		cells &= bits.RotateLeft64(target.floor|target.walls&s.mayBreak, -8*down)
		walls = bits.RotateLeft64(target.walls, -8*down)
	}
	cells &^= bits.RotateLeft64(s.frozenIn(id), -8*down)
	if cells == 0 {
		return
	}
	own, ends := f.plane.parts[f.ids[f.placeOf(p)]], f.plane.parts[id]
	weights := &s.verticalWeights[0]
	f.weights.writeVertical(r.Instructions, &s.verticalWeights, cells, walls, f.CellOf(p.origin()), apart*f.Width, f.sense)
	var lowered, level uint64
	least, most, horizon := kernel.NoBound[L](), L(0), s.horizon
	for cells = kernel.Undercuts(r.Instructions, cells, own, ends, down, weights); cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		before, end := own[cell-cell/8], &ends[cell-cell/8+pitch*down]
		if offered := before + weights[cell]; offered <= horizon {
			*end, lowered, level = offered, lowered|1<<cell, level|uint64(bit.If(offered == before))<<cell
			least, most = min(least, offered), max(most, offered)
		}
	}
	if lowered == 0 {
		return
	}
	f.noteLength(most)
	s.recordVertical(r, p, level, walls, apart)
	lowered = bits.RotateLeft64(lowered, 8*down)
	if s.hasEstimate || s.raise != nil {
		least = kernel.NoBound[L]()
		for at := range bitgrid.Points(target.origin(), lowered) {
			least = min(least, s.withEstimate(at, ends[indexInPart(at)]))
		}
	}
	s.addSeeds(r, id, lowered, least)
}

// recordVertical is for the moves that takeClimb has just taken from some cells.
func (s *Search[L]) recordVertical(r *run.Run, p *record, cells, walls uint64, apart int) {
	f := s.lengths
	for ; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		from := p.pointOf(cell)
		to, action := from.Add(image.Pt(0, apart)), model.Walk+model.Action(walls>>cell&1)
		f.noteLeap(r, f.ownerOf(to), bitInOwner(to), leap[L]{weight: s.verticalWeights[0][cell], cell: int32(f.CellOf(to)), from: int32(f.CellOf(from)), action: action})
	}
}

// verticalBreakEnds returns the cells of a patch from which a search in one sense may have a vertical break.
func (s *Search[L]) verticalBreakEnds(p *record, sense Sense) (cells uint64) {
	if sense == Backward {
		return p.walls
	}
	g := s.problem.World.Grid
	for _, rows := range [2]int{s.lengths.FloorRows, -s.lengths.FloorRows} {
		if window := p.origin().Add(image.Pt(0, rows)); window.Y > -8 && window.Y < g.Height {
			cells |= g.Window(g.Wall, window)
		}
	}
	return cells
}

// appendPricedVertical lists the vertical moves from a cell that lead to another plane.
func (s *Search[L]) appendPricedVertical(at image.Point, sense Sense, allowance uint64) {
	first := len(s.moves)
	s.moves = s.problem.World.AppendVertical(s.moves, at, allowance, sense == Backward)
	s.moves = s.moves[:first+len(slices.DeleteFunc(s.moves[first:], func(m model.Move) bool { return m.Price == 0 }))]
}

// writeVertical sets the weights of a search's moves from some cells of a patch, given the number of its first, to those whose numbers are greater by a shift.
func (c *cellWeights[L]) writeVertical(set kernel.InstructionSet, weights *[1]kernel.Sheet[L], cells, walls uint64, first, shift int, sense Sense) {
	switch entered := first + shift*int(sense.opposite()); {
	case !c.isUniform() || c.mean || c.directed.HasSlopes || entered < 0:
	case c.layer == nil:
		*weights, cells = c.directed.vertical.uniform, cells&walls&c.weighty
	default:
		c.multiply(set, weights[:], c.directed.vertical.uniform[:], entered)
		cells &= walls & c.weighty
	}
	for ; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		ends := [2]int{first + cell>>3*c.grid.Width + cell&7}
		ends[1] = ends[0] + shift
		weights[0][cell] = c.ofVertical(ends[sense&1], ends[^sense&1], walls>>cell&1 != 0)
	}
}

// ofVertical returns the weight of the unit's move between two cells.
func (c *cellWeights[L]) ofVertical(left, entered int, isBreak bool) L {
	weight := c.verticalShare(entered)
	if c.mean {
		weight = c.sum(weight, c.verticalShare(c.meanPartner(left, entered)))
	}
	if c.directed.HasSlopes {
		s := c.strideOf(left, entered)
		s.Cost = float64(weight)
		weight = c.directed.Weigh(s)
	}
	if isBreak {
		return c.sumUnlessBarred(weight, c.withBreak(0, entered))
	}
	return weight
}

// verticalShare is ofFloor for a vertical move.
func (c *cellWeights[L]) verticalShare(cell int) (units L) {
	switch x := &c.directed; {
	case !c.coded:
		units = c.ofCost(c.terrainNumbered(c.grid.TerrainOf(cell)).Cost*x.verticalFactor, 0)
	case c.codes == nil:
		units = x.vertical.byCode[0]
	default:
		units = x.vertical.byCode[c.codes[cell]]
	}
	if c.layer != nil {
		units = c.Times(units, c.layer[cell])
	}
	return units
}

// verticalMove returns the one that the search takes between two cells which have lengths, or false if there is none within the plane.
func (f *Lengths[L]) verticalMove(from, to image.Point, mayBreak bool) (weight L, _ model.Action, exists bool) {
	left, entered := from, to
	if f.sense == Backward {
		left, entered = to, from
	}
	owner, cell := &f.patches[f.ownerOf(entered)], bitInOwner(entered)
	isBreak := owner.walls&cell != 0
	if owner.floor&cell == 0 && (!isBreak || !mayBreak) {
		return 0, 0, false
	}
	return f.weights.ofVertical(f.CellOf(left), f.CellOf(entered), isBreak), model.Walk + model.Action(bit.If(isBreak)), true
}

// aboveAndBelow yields the cells of the map that a cell has vertical moves to, if the unit has any.
func (f *Lengths[L]) aboveAndBelow(at image.Point) func(yield func(image.Point) bool) {
	return func(yield func(image.Point) bool) {
		for d := geom.NextFloor; d <= geom.PreviousFloor && f.weights.directed.verticalFactor != 0; d++ {
			if other := f.Beside(at, d); f.Has(other) && !yield(other) {
				return
			}
		}
	}
}

// verticalBack goes back along a tight vertical move from a lower cell, if there is one.
func (t *tracer[L]) verticalBack() bool {
	at := t.step().At
	for other := range t.aboveAndBelow(at) {
		earlier := t.lengthBelow(other, 0)
		if earlier >= t.length {
			continue
		}
		if weight, action, exists := t.verticalMove(other, at, t.planes == nil || t.planes.breakPrice == 0); exists && isTight(earlier+weight, t.length) {
			t.standOn(model.Step{At: other, Action: action})
			return true
		}
	}
	return false
}

// supportsVertically reports whether a search has a tight vertical move from a lower cell to another, in a repair.
func (s *Repair[L]) supportsVertically(r *run.Run, from, to image.Point) bool {
	f := s.lengths
	s.knownOwner(r, from)
	s.knownOwner(r, to)
	before, own := f.At(from), f.At(to)
	if before >= own || own == kernel.Unreached[L]() {
		return false
	}
	weight, _, exists := f.verticalMove(from, to, s.mayBreak != 0)
	return exists && before+weight <= own
}

// reviewVertical returns those of some cells that a patch owns which have such support.
func (s *Repair[L]) reviewVertical(r *run.Run, p *record, cells uint64) uint64 {
	if s.leaping&verticalMoves == 0 {
		return 0
	}
	return cellsWhere(cells&kernel.Owned, p.origin(), func(at image.Point) (isSupported bool) {
		for other := range s.lengths.aboveAndBelow(at) {
			isSupported = isSupported || s.supportsVertically(r, other, at)
		}
		return isSupported
	})
}
