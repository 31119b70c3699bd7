package patch

import (
	"encoding/binary"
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
	strengths       [8]cellSums // of the walls that a step breaks
}

// cellSums has a number of 16 bits for each cell of a patch, four to a word, so that one addition serves four cells.
type cellSums [16]uint64

func (s *cellSums) at(cell int) int64 { return int64(uint16(s[cell>>2&15] >> (cell & 3 * 16))) }

// above returns the cells whose numbers are greater than one. All must be below unbreakable.
func (s *cellSums) above(most uint64) (cells uint64) {
	for i, four := range s {
		carried := (four + (unbreakable-1-most)*inEachSum) / unbreakable & inEachSum
		cells |= carried * sumsToBits >> 48 & 0xf << (4 * i)
	}
	return cells
}

const (
	inEachSum = 0x0001_0001_0001_0001
	// Multiplying by these moves the lowest bits of four sums to bits 48 to 51, and four bits to their sums.
	sumsToBits = 1<<48 | 1<<33 | 1<<18 | 1<<3
	bitsToSums = 1<<45 | 1<<30 | 1<<15 | 1
)

const (
	// largestBreaker covers at most two tiles each way from a patch.
	largestBreaker = 9
	// unbreakable is more than any sum of strengths that a footing holds.
	unbreakable = 1 << 15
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
	w, most := p.World, int64(unbreakable)
	if price := w.Rules.BreakPrice; price > 0 {
		most = p.Budget / price
	}
	var covered coveredStrengths
	covered.read(w, origin)
	last := w.Rules.Size - 1
	for d, heading := range geom.Headings[:4+4*bit.If(w.Rules.Moves != model.Four)] {
		legal, breaking, sums := cells, uint64(0), &t.strengths[d&7]
		*sums = cellSums{}
		// cover counts the cell that lies so far from the first of the unit, for every step at once.
		cover := func(offset image.Point) {
			floor, walls := w.KindsFrom(origin.Add(offset))
			legal, breaking = legal&(floor|walls), breaking|walls
			covered.addTo(sums, offset)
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
		if most < unbreakable {
			legal &^= sums.above(uint64(most))
		}
		t.legal[d&7], t.breaking[d&7] = floor|legal, legal&breaking
		walls |= legal
	}
	return walls
}

// coveredStrengths has two bytes for each of the 16×16 cells that the unit may cover from a patch. They are 0 but for a wall.
type coveredStrengths [16][2 * 16]byte

func (c *coveredStrengths) read(w *model.World, origin image.Point) {
	reach := image.Rect(0, 0, 7+w.Rules.Size, 7+w.Rules.Size)
	for _, corner := range [4]image.Point{{0, 0}, {8, 0}, {0, 8}, {8, 8}} {
		_, walls := w.KindsFrom(origin.Add(corner))
		walls &= bitgrid.CellsIn(reach.Sub(corner))
		for walls != 0 {
			first := bits.TrailingZeros64(walls)
			if w.Strongest > 1 {
				at := corner.Add(bitgrid.OffsetOf(first))
				binary.LittleEndian.PutUint16(c[at.Y&15][2*at.X:], uint16(w.TerrainAt(w.CellOf(origin.Add(at))).Strength))
				walls &= walls - 1
				continue
			}
			first &^= 3 // four cells at once
			at := corner.Add(bitgrid.OffsetOf(first))
			binary.LittleEndian.PutUint64(c[at.Y&15][2*at.X:], walls>>(first&63)&0xf*bitsToSums&inEachSum)
			walls &^= 0xf << (first & 63)
		}
	}
}

// addTo adds those of the 8×8 cells from one on.
func (c *coveredStrengths) addTo(sums *cellSums, first image.Point) {
	for y := range 8 {
		row := (*[16]byte)(c[(first.Y+y)&15][2*first.X:])
		sums[2*y] += binary.LittleEndian.Uint64(row[:8])
		sums[2*y+1] += binary.LittleEndian.Uint64(row[8:])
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
	return t.strengths[d].at(entered) * int64(t.breaking[d]>>(entered&63)&1)
}

// addBreaks gives each direction a sheet of its own, with what its breaks add. The others must have been written for floor alone.
func (c *cellWeights[L]) addBreaks(steps *kernel.Steps[L], t *footing, sense Sense) {
	for d := range geom.Direction(4 * c.slants) {
		_, usual := steps.SheetsOf(int(d))
		own, strengths, behind := &steps.Sheets[kernel.OwnSheets+int(d)], &t.strengths[(d^geom.Direction(sense))&7], kernel.CellSteps[d&7]*int(sense)
		*own = *usual
		for cells := asSearched(&t.breaking, d, sense); cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros64(cells) & 63
			own[cell] = c.sum(own[cell], c.ofStrength(strengths.at(cell-behind)))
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
			strength := t.strengths[d].at(bits.TrailingZeros64(cells))
			alike := cells & t.strengths[d].above(uint64(strength-1)) &^ t.strengths[d].above(uint64(strength))
			cells &^= alike
			listed := tolls.add(r, first, s.breakingToll(price*strength, alike))
			if listed.entered == 0 {
				listed.entered, tolls.entered = int32(len(tolls.entered)), run.Push(r, tolls.entered, [8]uint64{})
			}
			tolls.entered[listed.entered][d] = alike
		}
	}
}
