package relax

import (
	"encoding/binary"
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A sheetWriter works out what each cell of a patch adds to a step, in units. A patch has a pair
// of sheets, for straight steps and for diagonal ones. With no diagonals they are the same.
type sheetWriter[L kernel.Lane] struct {
	problem *engine.Problem
	field   *Lengths[L]
	share   float64 // of a cell's cost: a half for a mean
	slanted bool
	shares  bool        // patches that are alike get the same sheets
	uniform kernel.Pair // the sheets of a patch with no costs and nothing to break; 0 if there are costs

	// Most maps need only a byte to say what a cell is: its terrain number, plus wallCode if a step
	// breaks it. These tables are by that code.
	coded     bool
	terrain   []uint8
	units     [2]kernel.LookUp[L]
	perNumber [2][256]float64 // the units for each 1 in a cost layer
	broken    [256]L
	alike     [256]kernel.Pair // the sheets of a patch that has only that code; 0 until one needs them
	codes     [64]uint8        // of the patch under way

	scale kernel.Scale[L]
}

const wallCode = 128

func (s *sheetWriter[L]) begin(r *run.Run, p *engine.Problem, f *Lengths[L]) {
	s.resume(p, f)
	_, zeros := f.sheets.take(r)
	*zeros, s.shares = kernel.Sheet[L]{}, true
	if !p.Features.Has(model.Costs) {
		straight, diagonal := s.take(r, &s.uniform)
		diagonal[0], straight[0] = L(f.Gauge.Units(1, 1)), L(f.Gauge.Units(1, 0))
		for cell := range 64 {
			diagonal[cell], straight[cell] = diagonal[0], straight[0]
		}
	}
}

// resume is begin for a field that has its sheets. It shares no new ones, since each repair would add more.
func (s *sheetWriter[L]) resume(p *engine.Problem, f *Lengths[L]) {
	s.problem, s.field, s.share, s.slanted, s.uniform, s.shares = p, f, 1, p.Features.Has(model.Diagonals), kernel.Pair{}, false
	if p.Features.Has(model.MeanCosts) {
		s.share = 0.5
	}
	s.makeTables()
}

func (s *sheetWriter[L]) makeTables() {
	w, f, gauge := s.problem.World, s.problem.Features, &s.field.Gauge
	var inUse *bitgrid.TerrainSet
	s.terrain, inUse, s.coded = w.TerrainBytes()
	breaks := f&(model.Breaks|model.BreakLengths) != 0
	if breaks && inUse[2]|inUse[3] != 0 || f.Has(model.MeanCosts|model.LayerBedrock) {
		s.coded = false
	}
	for word := 0; s.coded && word < 256/64; word++ {
		for numbers := inUse[word]; numbers != 0; numbers &= numbers - 1 {
			number := uint8(64*word + bits.TrailingZeros64(numbers))
			t := w.TerrainNumbered(int(number))
			enter := func(code uint8, broken L) {
				for slant := range 2 {
					s.units[slant].Set(code, L(gauge.Units(t.Cost*s.share, slant))+broken)
					s.perNumber[slant][code] = gauge.Scaled(t.Cost*s.share, slant)
				}
				s.broken[code], s.alike[code] = broken, kernel.Pair{}
			}
			if enter(number, 0); breaks {
				enter(number+wallCode, s.breaking(t))
			}
		}
	}
}

// breaking returns what a break adds to a step.
func (s *sheetWriter[L]) breaking(t *model.Terrain) L {
	rules, weights := &s.problem.World.Rules, &s.field.Weights
	units := weights.Gauge.Units(rules.BreakLength*float64(t.Strength), 0)
	if s.problem.Features.Has(model.Breaks) {
		units += weights.penaltyOf(rules.BreakPrice) * uint64(t.Strength)
	}
	return L(units)
}

// take returns the sheets of a pair, and first gives it some if it has none.
func (s *sheetWriter[L]) take(r *run.Run, pair *kernel.Pair) (straight, diagonal *kernel.Sheet[L]) {
	sheets := &s.field.sheets
	if pair.Straight != 0 {
		return sheets.all[pair.Straight], sheets.all[pair.Diagonal]
	}
	pair.Straight, straight = sheets.take(r)
	if pair.Diagonal, diagonal = pair.Straight, straight; s.slanted {
		pair.Diagonal, diagonal = sheets.take(r)
	}
	return straight, diagonal
}

// sheetsFor returns those for the cell that a move enters, and for the one that it leaves.
func (s *sheetWriter[L]) sheetsFor(r *run.Run, own *[2]kernel.Pair, origin image.Point, walls uint64) (entered, left kernel.Pair) {
	if entered = s.uniform; entered.Straight == 0 || walls != 0 {
		entered = s.write(r, &own[0], origin, walls)
	}
	switch {
	case s.share == 1:
		return entered, left
	case walls == 0:
		return entered, entered
	}
	return entered, s.write(r, &own[1], origin, 0)
}

// write may put nonsense in the cells that no step is open to.
func (s *sheetWriter[L]) write(r *run.Run, pair *kernel.Pair, origin image.Point, walls uint64) kernel.Pair {
	w := s.problem.World
	first := w.CellOf(origin)
	coded := s.coded && first+7*w.Width+8 <= w.Cells()
	if coded && !s.problem.Features.Has(model.CostLayer) {
		return s.writeTerrain(r, pair, first, walls)
	}
	straight, diagonal := s.take(r, pair)
	switch k := &s.scale; {
	case !coded:
		s.writeEach(straight, diagonal, origin, walls)
	case s.terrain == nil && walls == 0:
		k.Numbers, k.Width, k.Sheets[0], k.Sheets[1] = w.Rules.Costs.Numbers[first:], w.Width, straight, diagonal
		k.Factors[0], k.Factors[1] = s.perNumber[0][0], s.perNumber[1][0]
		k.Run(r.Instructions)
	default:
		s.readCodes(first, w.Width, walls)
		s.multiply(straight, diagonal, w.Rules.Costs.Numbers[first:], w.Width)
	}
	return *pair
}

func (s *sheetWriter[L]) writeTerrain(r *run.Run, pair *kernel.Pair, first int, walls uint64) kernel.Pair {
	alike, codeBits := s.readCodes(first, s.problem.World.Width, walls)
	if alike && s.shares {
		if pair = &s.alike[s.codes[0]]; pair.Straight != 0 {
			return *pair
		}
	}
	straight, diagonal := s.take(r, pair)
	if s.units[0].Run(r.Instructions, straight, &s.codes, codeBits); s.slanted {
		s.units[1].Run(r.Instructions, diagonal, &s.codes, codeBits)
	}
	return *pair
}

// readCodes reports whether they are all alike, and returns the bits that they have.
func (s *sheetWriter[L]) readCodes(first, width int, walls uint64) (alike bool, codeBits uint8) {
	terrain, some, all := s.terrain, uint64(0), ^uint64(0)
	if terrain == nil {
		terrain, first, width = noTerrain[:], 0, 0
	}
	for i := 0; i < 64-7; i, first, walls = i+8, first+width, walls>>8 {
		row := binary.LittleEndian.Uint64(terrain[first:first+8]) | wallCodes[uint8(walls)]
		binary.LittleEndian.PutUint64(s.codes[i:], row)
		some, all = some|row, all&row
	}
	alike = some == bits.RotateLeft64(all, 8) && some == all
	some |= some >> 32
	some |= some >> 16
	return alike, uint8(some | some>>8)
}

var noTerrain [8]uint8

// wallCodes holds, for each row of walls, wallCode in the byte of each.
var wallCodes = func() (codes [256]uint64) {
	for row := range codes {
		for x := range 8 {
			codes[row] |= uint64(row>>x&1) * wallCode << (8 * x)
		}
	}
	return codes
}()

func (s *sheetWriter[L]) multiply(straight, diagonal *kernel.Sheet[L], numbers []float64, width int) {
	for i, code := range &s.codes {
		number := numbers[i/8*width+i%8]
		diagonal[i] = L(int64(number*s.perNumber[1][code])) + s.broken[code]
		straight[i] = L(int64(number*s.perNumber[0][code])) + s.broken[code]
	}
}

// writeEach serves any map, and the patches at its end.
func (s *sheetWriter[L]) writeEach(straight, diagonal *kernel.Sheet[L], origin image.Point, walls uint64) {
	w, gauge := s.problem.World, &s.field.Gauge
	for y := range min(8, w.Height-origin.Y) {
		for x := range min(8, w.Width-origin.X) {
			cell, i := w.CellOf(origin)+y*w.Width+x, (8*y+x)&63
			t := w.TerrainAt(cell)
			cost, broken := t.Cost*s.share, L(0)
			if w.Rules.Costs != nil {
				cost *= w.Rules.Costs.Numbers[cell]
			}
			if costlayer.IsBedrock(cost) { // for a mean the kernel adds it to Unreached, which must not wrap round
				cost = 0
			}
			if walls>>i&1 != 0 {
				broken = s.breaking(t)
			}
			diagonal[i] = L(gauge.Units(cost, 1)) + broken
			straight[i] = L(gauge.Units(cost, 0)) + broken
		}
	}
}
