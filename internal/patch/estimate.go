package patch

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A Ruler makes estimates of weights, as [shortcut.OpenGround] describes. They are consistent: no move
// changes one by more than the move's own weight. So with one of them, a search's keys never fall.
type Ruler[L kernel.Lane] struct {
	shortcut.OpenGround
	shortcut.Rates[L]
	layout   geom.Layout
	topology *geom.Topology
}

// A Term is an estimate as the kernel takes it, with the folds that a cell must be given in.
type Term[L kernel.Lane] struct {
	kernel.Term[L]
	Folds geom.Folds
	extra extraTerm[L]
}

// An extraTerm is what each column, row and floor adds on the way to a box. The kernel is given its sum for each cell of an edge.
type extraTerm[L kernel.Lane] struct {
	rates  [3]L
	folded geom.Box
	floors [2]int // the first and the last of the box
}

// NewRuler returns that of a query.
func NewRuler[L kernel.Lane](p *engine.Problem, weights *Weights[L]) Ruler[L] {
	w := p.World
	ruler := Ruler[L]{OpenGround: p.OpenGround(), layout: w.BoxLayout(), topology: &w.Topology}
	if w.FloorRows != 0 && w.FloorRows < pitch { // the kernel folds a patch only once
		return ruler
	}
	var moves [4]L
	for slant := range model.Slant(len(moves)) {
		factor, isDiagonal := w.FactorOf(slant)
		moves[slant] = weights.Times(weights.Move(w.LeastTerrainCost*factor, isDiagonal), ruler.Factor)
	}
	ruler.Rates = shortcut.NumericRates(w, &ruler.OpenGround, moves)
	const pastTheMap = 4 * pitch // that the edges of patches may reach, across and down together
	most := weights.Ceiling / L((w.Width+w.Height+pastTheMap)*(1+bit.If(ruler.HasExtras)))
	if p.Features.Has(model.Jumps) { // one covers several cells
		jump := weights.sum(ruler.PerLonger, weights.ofPrice(float64(w.Rules.JumpPrice/weights.Charge)))
		ruler.PerLonger, ruler.Extras[0], ruler.Extras[1] = min(ruler.PerLonger, jump/L(ruler.LongestJump)), 0, 0
	}
	ruler.PerLonger = min(ruler.PerLonger, most)
	ruler.PerShorter = min(ruler.PerShorter, ruler.PerLonger)
	for axis, extra := range ruler.Extras {
		ruler.Extras[axis] = min(extra, most)
	}
	return ruler
}

// RulerInCells returns one that counts cells, whatever the moves weigh. Its estimates are no bounds.
func RulerInCells(p *engine.Problem) Ruler[uint32] {
	return Ruler[uint32]{layout: p.World.BoxLayout(), topology: &p.World.Topology, Rates: shortcut.Rates[uint32]{PerLonger: 1, PerShorter: 1}}
}

// Halves returns two rulers whose estimates add up to this one's.
func (ruler *Ruler[L]) Halves() (first, second Ruler[L]) {
	first, second = *ruler, *ruler
	first.PerLonger, first.PerShorter = ruler.PerLonger/2, ruler.PerShorter/2
	second.PerLonger, second.PerShorter = ruler.PerLonger-first.PerLonger, ruler.PerShorter-first.PerShorter
	for axis, extra := range ruler.Extras {
		first.Extras[axis], second.Extras[axis] = extra/2, extra-extra/2
	}
	return first, second
}

// To returns the estimate from each cell to a box of goals.
func (ruler *Ruler[L]) To(goals geom.Box) Term[L] {
	return ruler.term(goals, ruler.Entries, ruler.Exits)
}

// From returns the estimate from a start to each cell.
func (ruler *Ruler[L]) From(start image.Point) Term[L] {
	return ruler.term(geom.BoxOf(ruler.layout, start), ruler.Exits, ruler.Entries)
}

// term is given the box of the bypasses that is on the side of the cells, and then that on the side of the end.
func (ruler *Ruler[L]) term(end, near, far geom.Box) (t Term[L]) {
	if ruler.PerLonger == 0 {
		return t
	}
	t.Distances[0], t.Count = ruler.distanceTo(end), 1
	t.Folds = ruler.Folds
	if ruler.HasExtras {
		t.extra = extraTerm[L]{ruler.Extras, ruler.Folds.Box(end), [2]int{ruler.topology.FloorOf(end.First.Y), ruler.topology.FloorOf(end.Last.Y)}}
	}
	for axis, fold := range ruler.Folds {
		t.Periods[axis], t.Rings[axis] = int32(fold.Period), kernel.NoRing
		if fold.IsRing && fold.Period != 0 {
			t.Rings[axis] = int32(fold.Period)
		}
	}
	if ruler.HasBypasses {
		longer, shorter := ruler.Folds.Gaps(ruler.layout, far, end)
		t.Distances[1], t.Count = ruler.distanceTo(near), 2
		t.Distances[1].Base = L(ruler.PerLonger*L(longer)) + L(t.Distances[1].PerShorter*L(shorter))
	}
	return t
}

func (ruler *Ruler[L]) distanceTo(box geom.Box) kernel.Distance[L] {
	axes := func(p image.Point) [3]int32 { return [3]int32{int32(p.X), int32(p.Y), int32(p.X + p.Y)} }
	box = ruler.Folds.Box(box)
	d := kernel.Distance[L]{First: axes(box.First), Last: axes(box.Last), PerLonger: ruler.PerLonger}
	if ruler.layout == geom.Squares {
		d.PerShorter = ruler.PerShorter
	}
	return d
}

// EstimateAt returns the search's estimate at a cell.
func (s *Search[L]) EstimateAt(at image.Point) L {
	var extra L
	if s.hasExtras {
		floor := s.lengths.FloorOf(at.Y)
		extra = s.extraOfColumn(at.X) + s.extraOfRow(at.Y-floor*s.lengths.FloorRows, floor)
	}
	at = s.lengths.BoxLayout().Axial(at)
	if s.folds.Any() {
		at = s.folds.Cell(at)
	}
	return s.kernel.Estimate.At(int32(at.X), int32(at.Y)) + extra
}

func (s *Search[L]) extraOfColumn(x int) L {
	of := func(t *extraTerm[L]) L {
		return L(t.rates[0] * L(s.folds[0].Gap(x-t.folded.Last.X, x-t.folded.First.X)))
	}
	return of(&s.extras[0]) - of(&s.extras[1])
}

// extraOfRow is given the row's number in its floor.
func (s *Search[L]) extraOfRow(y, floor int) L {
	of := func(t *extraTerm[L]) L {
		rows, floors := s.folds[1].Gap(y-t.folded.Last.Y, y-t.folded.First.Y), max(t.floors[0]-floor, floor-t.floors[1], 0)
		return L(t.rates[1]*L(rows)) + L(t.rates[2]*L(floors))
	}
	return of(&s.extras[0]) - of(&s.extras[1])
}

// writeExtras gives the kernel those of a patch's edges.
func (s *Search[L]) writeExtras(origin image.Point) {
	var columns, rows [8]L
	for i := 0; i < 8 && s.extras[0].rates[0]+s.extras[1].rates[0] != 0; i++ {
		columns[i] = s.extraOfColumn(origin.X + i)
	}
	floor, floorRows := s.lengths.FloorOf(origin.Y), s.lengths.FloorRows
	for i, y := 0, origin.Y-floor*floorRows; i < 8; i, y = i+1, y+1 {
		if y == floorRows && floorRows != 0 {
			y, floor = 0, floor+1
		}
		rows[i] = s.extraOfRow(y, floor)
	}
	known := &s.kernel.Known
	for i := range 8 {
		known[geom.East][i], known[geom.West][i] = rows[i]+columns[7], rows[i]+columns[0]
		known[geom.South][i], known[geom.North][i] = columns[i]+rows[7], columns[i]+rows[0]
	}
}

// placeEdgeCells tells the kernel where the cells of an edge lie, on hexagons.
func placeEdgeCells[L kernel.Lane](k *kernel.Relax[L], layout geom.Layout) {
	for parity := range k.EdgeCells {
		first := image.Pt(parity, parity)
		for i := range 4 * 8 {
			cell, offsets := kernel.EdgeCell(i/8, i%8), &k.EdgeCells[parity][i/8]
			heading := layout.Heading(first, first.Add(image.Pt(cell&7, cell>>3)))
			offsets[0][i%8], offsets[1][i%8] = int32(heading.X), int32(heading.Y)
		}
	}
}
