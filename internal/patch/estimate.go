package patch

import (
	"image"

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
	layout                geom.Layout
	perLonger, perShorter L // what each cell of the longer and of the shorter gap adds
}

// A Term is an estimate as the kernel takes it, with the folds that a cell must be given in.
type Term[L kernel.Lane] struct {
	kernel.Term[L]
	Folds geom.Folds
}

// NewRuler returns that of a query.
func NewRuler[L kernel.Lane](p *engine.Problem, weights *Weights[L]) Ruler[L] {
	w := p.World
	ruler := Ruler[L]{OpenGround: p.OpenGround(), layout: w.Layout}
	straight := weights.Times(weights.Move(w.LeastTerrainCost, 0), ruler.Factor)
	diagonal := weights.Times(weights.Move(w.LeastTerrainCost, 1), ruler.Factor)
	const pastTheMap = 4 * pitch // that the edges of patches may reach, across and down together
	ruler.perLonger = min(straight, weights.Ceiling/L(w.Width+w.Height+pastTheMap))
	if p.Features.Has(model.Jumps) { // one covers several cells
		jump := weights.sum(straight, weights.ofPrice(float64(w.Rules.JumpPrice/weights.Charge)))
		ruler.perLonger = min(ruler.perLonger, jump/L(ruler.LongestJump))
	}
	ruler.perShorter = min(diagonal-straight, ruler.perLonger)
	return ruler
}

// RulerInCells returns one that counts cells, whatever the moves weigh. Its estimates are no bounds.
func RulerInCells(p *engine.Problem) Ruler[uint32] {
	return Ruler[uint32]{layout: p.World.Layout, perLonger: 1, perShorter: 1}
}

// Halves returns two rulers whose estimates add up to this one's.
func (ruler *Ruler[L]) Halves() (first, second Ruler[L]) {
	first, second = *ruler, *ruler
	first.perLonger, first.perShorter = ruler.perLonger/2, ruler.perShorter/2
	second.perLonger, second.perShorter = ruler.perLonger-first.perLonger, ruler.perShorter-first.perShorter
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
	if ruler.perLonger == 0 {
		return t
	}
	t.Distances[0], t.Count = ruler.distanceTo(end), 1
	t.Folds = ruler.Folds
	for axis, fold := range ruler.Folds {
		t.Periods[axis], t.Rings[axis] = int32(fold.Period), kernel.NoRing
		if fold.IsRing && fold.Period != 0 {
			t.Rings[axis] = int32(fold.Period)
		}
	}
	if ruler.HasBypasses {
		longer, shorter := ruler.Folds.Gaps(ruler.layout, far, end)
		t.Distances[1], t.Count = ruler.distanceTo(near), 2
		t.Distances[1].Base = L(ruler.perLonger*L(longer)) + L(t.Distances[1].PerShorter*L(shorter))
	}
	return t
}

func (ruler *Ruler[L]) distanceTo(box geom.Box) kernel.Distance[L] {
	axes := func(p image.Point) [3]int32 { return [3]int32{int32(p.X), int32(p.Y), int32(p.X + p.Y)} }
	box = ruler.Folds.Box(box)
	d := kernel.Distance[L]{First: axes(box.First), Last: axes(box.Last), PerLonger: ruler.perLonger}
	if ruler.layout == geom.Squares {
		d.PerShorter = ruler.perShorter
	}
	return d
}

// EstimateAt returns the search's estimate at a cell.
func (s *Search[L]) EstimateAt(at image.Point) L {
	at = s.lengths.Layout.Axial(at)
	if s.folds.Any() {
		at = s.folds.Cell(at)
	}
	return s.kernel.Estimate.At(int32(at.X), int32(at.Y))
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
