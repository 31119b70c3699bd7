package patch

import (
	"image"
	"iter"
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
	strengths       [8]cellSums // of the walls that a step breaks
	digits          int         // that those have
}

const (
	// largestBreaker covers at most two tiles each way from a patch.
	largestBreaker = 9
	// unbreakable is more than any sum of strengths that a footing holds.
	unbreakable = 1 << mostDigits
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
	if w := p.World; !w.Rules.Costs.IsBlank() {
		cells = cellsWhere(cells, origin, func(at image.Point) bool { return !w.LayerForbids(at) })
	}
	return s.all[*number-1].fill(p, origin, cells, floor)
}

// fill is given the cells where the unit cannot stand, but which it might enter. It returns those that it may.
func (t *footing) fill(p *engine.Problem, origin image.Point, cells, floor uint64) (walls uint64) {
	w, most := p.World, int64(unbreakable)
	if price := w.Rules.BreakPrice; price > 0 {
		most = p.Budget / price
	}
	var covered coveredCells
	covered.read(w, origin)
	last := w.Rules.Size - 1
	t.digits = bits.Len64(uint64(2*last+1) * uint64(w.Strongest))
	for d, heading := range geom.Headings[:4+4*bit.If(w.Rules.Moves != model.Four)] {
		legal, breaking, sums := cells, uint64(0), t.strengths[d&7][:t.digits]
		clear(sums)
		// cover counts the cell that lies so far from the first of the unit, for every step at once.
		cover := func(offset image.Point) {
			legal &= covered.enterable.window(offset)
			for i := range covered.digits {
				walls := covered.strengths[i].window(offset)
				breaking |= walls
				increment(sums[i:], walls)
			}
		}
		front := image.Pt(last*bit.If(heading.X > 0), last*bit.If(heading.Y > 0))
		for i := range last + 1 {
			if heading.X != 0 {
				cover(image.Pt(front.X, i))
			}
			if heading.Y != 0 && (heading.X == 0 || i != front.X) {
				cover(image.Pt(i, front.Y))
			}
		}
		legal &^= above(sums, most)
		t.legal[d&7], t.breaking[d&7] = floor|legal, legal&breaking
		walls |= legal
	}
	return walls
}

// byStrength yields the cells that the unit enters by a break in one direction, grouped by the strength of what it breaks.
func (t *footing) byStrength(d geom.Direction) iter.Seq2[int64, uint64] {
	return func(yield func(int64, uint64) bool) {
		for cells := t.breaking[d&7]; cells != 0; {
			strength, alike := numberAt(t.strengths[d&7][:t.digits], bits.TrailingZeros64(cells))
			if !yield(strength, cells&alike) {
				return
			}
			cells &^= alike
		}
	}
}

// coveredCells is the 16×16 that the unit may cover from a patch.
type coveredCells struct {
	enterable fourTiles             // floor or wall
	strengths [mostDigits]fourTiles // by binary digit; 0 but for a wall
	digits    int
}

func (c *coveredCells) read(w *model.World, origin image.Point) {
	reach := image.Rect(0, 0, 7+w.Rules.Size, 7+w.Rules.Size)
	c.digits = bits.Len64(uint64(w.Strongest))
	for tile, corner := range [4]image.Point{{0, 0}, {8, 0}, {0, 8}, {8, 8}} {
		floor, walls := w.KindsFrom(origin.Add(corner))
		c.enterable[tile] = floor | walls
		if w.Strongest == 1 {
			c.strengths[0][tile] = walls
			continue
		}
		for walls &= bitgrid.CellsIn(reach.Sub(corner)); walls != 0; walls &= walls - 1 {
			at := origin.Add(corner).Add(bitgrid.OffsetOf(bits.TrailingZeros64(walls)))
			strength := uint64(w.TerrainAt(w.CellOf(at)).Strength)
			for i := range c.strengths[:c.digits] {
				c.strengths[i][tile] |= walls & -walls & -(strength >> i & 1)
			}
		}
	}
}

// fourTiles is a set of 16×16 cells, as tiles in reading order.
type fourTiles [4]uint64

// window returns the 8×8 from one on, which is at most 8 across and down.
func (t *fourTiles) window(first image.Point) uint64 {
	right, down := uint(first.X), 8*uint(first.Y)
	west, east := t[0]>>down|t[2]<<(64-down), t[1]>>down|t[3]<<(64-down)
	fromWest := 0xff >> (right & 15) * bitgrid.WestEdge
	return west>>(right&15)&fromWest | east<<((8-right)&15)&^fromWest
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
	strength, _ := numberAt(t.strengths[d][:t.digits], entered)
	return strength * int64(t.breaking[d]>>(entered&63)&1)
}

// addBreaks gives each direction a sheet of its own, with what its breaks add. The others must have been written for floor alone.
func (c *cellWeights[L]) addBreaks(steps *kernel.Steps[L], t *footing, sense Sense) {
	directions := geom.SouthEast // the straight ones come first
	if c.slants.of(geom.SouthEast) != 0 {
		directions = geom.Direction(len(geom.Headings))
	}
	for d := range directions {
		_, usual := steps.SheetsOf(int(d))
		own, behind := &steps.Sheets[kernel.OwnSheets+int(d)], kernel.CellSteps[d&7]*int(sense)
		*own = *usual
		for strength, entered := range t.byStrength(d ^ geom.Direction(sense)) {
			added := c.ofStrength(strength)
			for cells := bits.RotateLeft64(entered, behind); cells != 0; cells &= cells - 1 {
				cell := bits.TrailingZeros64(cells) & 63
				own[cell] = c.sum(own[cell], added)
			}
		}
	}
	steps.EnterOwnSheets()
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
	for d := range geom.Direction(len(t.breaking)) {
		for strength, alike := range t.byStrength(d) {
			listed := tolls.add(r, first, s.breakingToll(price*strength, alike))
			if listed.entered == 0 {
				listed.entered, tolls.entered = int32(len(tolls.entered)), run.Push(r, tolls.entered, [8]uint64{})
			}
			tolls.entered[listed.entered][d] = alike
		}
	}
}
