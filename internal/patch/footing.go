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

// A large unit that steps to where it cannot stand breaks the walls that it newly covers, and those depend on the
// step's direction. They are a strip along its front or, on a diagonal, two strips that share a corner:
//
//	. . #      . . #
//	. . #      . . #
//	. . #      # # #
//
// So a patch with such cells has a footing, which says what each step onto them breaks. To the rest of the search they are walls.

// A footing holds a patch's steps by the direction of the unit's move, and by the cell that it enters.
type footing struct {
	legal, breaking [8]uint64
	strengths       [8][64]uint16 // summed, of the walls that a step breaks
}

const (
	// largestBreaker covers at most two tiles each way from a patch.
	largestBreaker = 9
	// unbreakable is more than any sum of strengths that a footing holds.
	unbreakable = 1 << 16
)

// HasFootings reports whether a problem's unit, if it is a large one that can break, is within those limits.
func HasFootings(p *engine.Problem) bool {
	w := p.World
	return !p.Features.Has(model.LargeBreaks) || w.Rules.Size <= largestBreaker && w.Strongest < unbreakable/(2*largestBreaker)
}

// footings holds those of one search, or of all its planes.
type footings struct {
	byPlace run.Pages[int32] // 1 more than an index, or 0
	all     []*footing
	count   int32
}

// ownFootings makes sure of a place for them, if the unit needs any.
func (f *Lengths[L]) ownFootings(r *run.Run) {
	if f.isLarge && f.footings == nil {
		f.footings = run.New[footings](r)
	}
}

func (f *Lengths[L]) forgetFootings(r *run.Run) {
	if f.isLarge {
		f.footings.byPlace.Reset(r, len(f.ids), 0)
		f.footings.count = 0
	}
}

func (s *footings) bytes() int64 {
	if s == nil {
		return 0
	}
	return run.SizeOf[footings]() + s.byPlace.Bytes() + run.Bytes(s.all) + int64(len(s.all))*run.SizeOf[footing]()
}

// footingAt returns that of a patch with some walls, or nil if it has none or the unit is small.
func (f *Lengths[L]) footingAt(place int, walls uint64) *footing {
	if !f.isLarge || walls == 0 {
		return nil
	}
	return f.footings.all[*f.footings.byPlace.Read(int32(place))-1]
}

// makeFooting works out that of a patch with some floor, and returns the other cells that a step may enter.
func (f *Lengths[L]) makeFooting(r *run.Run, p *engine.Problem, origin image.Point, floor uint64) (walls uint64) {
	cells := f.inMap(origin) &^ floor
	if cells == 0 {
		return 0
	}
	r.Worked(4 * workPerVisit)
	s := f.footings
	number := s.byPlace.Write(r, int32(origin.Y/pitch*f.stride+origin.X/pitch))
	if *number == 0 {
		if int(s.count) == len(s.all) {
			s.all = run.Grow(r, s.all, 1)
			s.all = append(s.all, run.New[footing](r))
		}
		s.count++
		*number = s.count
	}
	if w := p.World; w.Rules.Costs != nil {
		cells = cellsWhere(cells, origin, func(at image.Point) bool { return !w.LayerForbids(at) })
	}
	return s.all[*number-1].fill(p, origin, cells, floor)
}

// fill is given the cells where the unit cannot stand, but which it might enter. It returns those that it may.
func (t *footing) fill(p *engine.Problem, origin image.Point, cells, floor uint64) (walls uint64) {
	w, most := p.World, uint32(unbreakable-1)
	if price := w.Rules.BreakPrice; price > 0 {
		most = uint32(min(p.Budget/price, unbreakable-1))
	}
	var covered [16][16]uint32
	readStrengths(&covered, w, origin)
	// A strip is summed from its first cell, down a column or along a row.
	var down, along [16][16]uint32
	last := uint(w.Rules.Size - 1)
	for i := range 8 + last {
		var column, row uint32
		for j := range 8 + last {
			column, row = column+covered[j&15][i&15], row+covered[i&15][j&15]
			if first := (j - last) & 15; j >= last {
				down[first][i&15], along[i&15][first] = column, row
				column, row = column-covered[first][i&15], row-covered[i&15][first]
			}
		}
	}
	for d, heading := range geom.Headings[:4+4*bit.If(w.Rules.Moves != model.Four)] {
		// The front is so many columns, and rows, from the unit's first cell. A mask leaves out a strip that the step does not have.
		across, below := last*uint(bit.If(heading.X > 0)), last*uint(bit.If(heading.Y > 0))
		hasColumn, hasRow := -uint32(heading.X&1), -uint32(heading.Y&1)
		var legal, breaking uint64
		for cell := uint(63); cell < 64; cell-- {
			x, y := (cell&7+across)&15, (cell>>3+below)&15
			sum := down[cell>>3][x]&hasColumn + (along[y][cell&7]-covered[y][x]&hasColumn)&hasRow
			legal, breaking = 2*legal+uint64(bit.If(sum <= most)), 2*breaking+uint64(bit.If(sum > 0))
			t.strengths[d&7][cell] = uint16(sum)
		}
		t.legal[d&7], t.breaking[d&7] = floor|cells&legal, cells&legal&breaking
		walls |= cells & legal
	}
	return walls
}

// readStrengths writes those of the cells that the unit may cover from a patch: 0 for floor, and unbreakable for bedrock.
func readStrengths(covered *[16][16]uint32, w *model.World, origin image.Point) {
	reach := image.Rect(0, 0, 7+w.Rules.Size, 7+w.Rules.Size)
	for _, corner := range [4]image.Point{{0, 0}, {8, 0}, {0, 8}, {8, 8}} {
		floor, walls := w.KindsFrom(origin.Add(corner))
		for cells := bitgrid.CellsIn(reach.Sub(corner)) &^ floor; cells != 0; cells &= cells - 1 {
			at, strength := corner.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells))), uint32(unbreakable)
			if walls&cells&-cells != 0 {
				strength = 1
			}
			if strength == 1 && w.Strongest > 1 {
				strength = uint32(w.TerrainAt(w.CellOf(origin.Add(at))).Strength)
			}
			covered[at.Y&15][at.X&15] = strength
		}
	}
}

// asSearched turns the cells that the unit's moves enter, by direction, into those that a search in one sense comes to by its step d.
func asSearched(entered *[8]uint64, d geom.Direction, sense Sense) uint64 {
	if sense == Backward {
		return stepped(entered[geom.Opposite(d)&7], d)
	}
	return entered[d&7]
}

// narrow closes the steps that are not legal and, unless the unit may break, those that break.
func (t *footing) narrow(open *[8]uint64, sense Sense, mayBreak uint64) {
	for d := range geom.Direction(8) {
		open[d] &= asSearched(&t.legal, d, sense) &^ (asSearched(&t.breaking, d, sense) &^ mayBreak)
	}
}

// strengthOf returns that of the walls which a search's step d breaks, or 0. It is given the cell that the unit enters.
func (t *footing) strengthOf(d geom.Direction, entered int, sense Sense) int64 {
	d = (d ^ geom.Direction(sense)) & 7
	return int64(t.strengths[d][entered&63]) * int64(t.breaking[d]>>(entered&63)&1)
}

// addBreaks gives each direction a sheet of its own, with what its breaks add. The others must have been written for floor alone.
func (c *cellWeights[L]) addBreaks(steps *kernel.Steps[L], t *footing, sense Sense) {
	for d := range geom.Direction(4 * c.slants) {
		_, usual := steps.SheetsOf(int(d))
		own, strengths, behind := &steps.Sheets[kernel.OwnSheets+int(d)], &t.strengths[(d^geom.Direction(sense))&7], kernel.CellSteps[d&7]*int(sense)
		*own = *usual
		for cells := asSearched(&t.breaking, d, sense); cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells) & 63
			own[cell] = c.sum(own[cell], c.ofStrength(int64(strengths[(cell-behind)&63])))
		}
	}
	steps.Entering, steps.ByDirection = kernel.Pair{Straight: kernel.OwnSheets, Diagonal: kernel.OwnSheets}, 1
}

// ofStrength returns what breaking walls of some strength in all adds to a step.
func (c *cellWeights[L]) ofStrength(strength int64) L {
	if uint64(strength) < uint64(len(c.byStrength)) {
		return c.byStrength[strength]
	}
	return c.Times(c.byStrength[1], float64(strength))
}

// listLargeBreaks is listBreaks for a patch with a footing.
func (s *PlaneSearch[L]) listLargeBreaks(r *run.Run, t *footing, first int) {
	tolls, price := &s.tolls, s.search.problem.World.Rules.BreakPrice
	for d := range t.breaking {
		for cells := t.breaking[d]; cells != 0; {
			strength, alike := t.strengths[d][bits.TrailingZeros64(cells)&63], uint64(0)
			for rest := cells; rest != 0; rest &= rest - 1 {
				alike |= rest & -rest & -uint64(bit.If(t.strengths[d][bits.TrailingZeros64(rest)&63] == strength))
			}
			cells &^= alike
			listed := tolls.add(r, first, s.breakingToll(price*int64(strength), alike))
			if listed.entered == 0 {
				listed.entered, tolls.entered = int32(len(tolls.entered)), run.Push(r, tolls.entered, [8]uint64{})
			}
			tolls.entered[listed.entered][d] = alike
		}
	}
}
