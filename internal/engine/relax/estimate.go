package relax

import (
	"image"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// An estimate is made of distances over open ground at the least cost. It is consistent: no move
// lowers it by more than the move's own length. So a search's keys never fall.

// distanceFrom returns the greatest such distance from a cell. It is 0 if there are links, which
// may be shorter than any.
func (s *Search[L]) distanceFrom(at image.Point) kernel.Distance[L] {
	p, weights := s.problem, &s.field.Weights
	w, centre := p.World, p.World.Layout.Axial(at)
	if p.Features&(model.FreeLinks|model.PricedLinks) != 0 {
		return kernel.Distance[L]{}
	}
	least := func(slant int) uint64 {
		units := weights.Gauge.Units(w.LeastCost()*s.sheets.share, slant)
		if !weights.Gauge.Exact { // a sheet's product may round the other way
			units = max(units, 1) - 1
		}
		return units * uint64(1/s.sheets.share)
	}
	longer, shorter := least(0), min(least(1)-least(0), least(0))
	if p.Features.Has(model.Jumps) { // one covers several cells
		covered := uint64(min(w.Rules.JumpSpan, max(w.Width, w.Height)) + 1)
		longer = min(longer, (longer+weights.penaltyOf(w.Rules.JumpPrice))/covered)
		shorter = min(shorter, longer)
	}
	if w.Layout != geom.Squares {
		shorter = 0
	}
	return kernel.Distance[L]{X: int32(centre.X), Y: int32(centre.Y), PerLonger: L(longer), PerShorter: L(shorter)}
}

// estimateBy makes the estimate one distance less another.
func (s *Search[L]) estimateBy(added, subtracted kernel.Distance[L]) {
	subtracted.PerLonger, subtracted.PerShorter = -subtracted.PerLonger, -subtracted.PerShorter
	for _, d := range [...]kernel.Distance[L]{added, subtracted} {
		if k := &s.kernel; d.PerLonger != 0 {
			k.Distances[k.DistanceCount] = d
			k.DistanceCount++
		}
	}
}

func (s *Search[L]) estimateAt(at image.Point) L {
	at = s.field.frame.Layout.Axial(at)
	return s.kernel.Estimate(int32(at.X), int32(at.Y))
}

// placeEdgeCells tells the kernel where the cells of an edge lie.
func placeEdgeCells[L kernel.Lane](k *kernel.Relax[L], layout geom.Layout) {
	if layout != geom.Squares {
		k.OnHexagons = ^L(0)
	}
	for parity := range k.EdgeCells {
		first := image.Pt(parity, parity)
		for i := range 4 * 8 {
			cell, offsets := kernel.EdgeCell(i/8, i%8), &k.EdgeCells[parity][i/8]
			heading := layout.Heading(first, first.Add(image.Pt(cell&7, cell>>3)))
			offsets[0][i%8], offsets[1][i%8] = L(uint32(heading.X)), L(uint32(heading.Y))
		}
	}
}
