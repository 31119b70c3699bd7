package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
)

// This file gives the same first steps as trace.go, for a patch at a time. The tracer serves the few cells
// that have no tight step from a lower one: the roots, and those that leap or lie on a plateau.

// descents holds, by direction, the cells of a patch to which the search has a tight step from a lower one.
type descents [8]uint64

// descentsOf returns those that a run of the kernel has found.
func descentsOf[L kernel.Lane](k *kernel.Support[L]) (fromLower descents) {
	for pair, equal := range &k.Equal {
		d, back := geom.Direction(2*pair), geom.Opposite(geom.Direction(2*pair))
		fromLower[d&7] = k.Tight[d&7] &^ equal
		fromLower[back&7] = k.Tight[back&7] &^ stepped(equal, back)
	}
	return fromLower
}

// A preference is a step of the search that some cells of a patch try to go back along.
type preference struct {
	direction geom.Direction
	cells     uint64
}

// preferences returns them in the order that a tracer tries, for the patches of one parity.
func (rules *stepRules) preferences(parity int) (order []preference) {
	origin, first := image.Pt(parity, parity), rules.firstToTry(geom.East)
	for tried := range len(geom.Headings) {
		heading := geom.NextToTry(first, tried)
		if rules.directions>>heading&1 == 0 {
			continue
		}
		var cells [8]uint64 // on hexagons the direction depends on the cell
		for cell := range 64 {
			cells[rules.directionOf(heading, origin.Add(bitgrid.OffsetOf(cell)))] |= 1 << cell
		}
		for d, some := range cells {
			if some != 0 {
				order = append(order, preference{geom.Direction(d), some})
			}
		}
	}
	return order
}

// A stepReader has scratch of its own, since a field has many readers.
type stepReader[L kernel.Lane] struct {
	*Lengths[L]
	steps   kernel.Steps[L]
	weights cellWeights[L]
	support kernel.Support[L]
}

// WriteNext writes what [Lengths.Next] gives for each cell whose weight is within a limit.
func (f *Lengths[L]) WriteNext(next *engine.NextCells, limit L) {
	next.Stay()
	s := &stepReader[L]{Lengths: f, weights: f.weights, support: kernel.Support[L]{Horizon: limit, Rounding: length.StepRounding}}
	s.weights.directed.spare = nil
	s.weights.writeFixedSheets(f.instructions, &s.steps, f.sense)
	orders := [2][]preference{f.preferences(0), f.preferences(1)}
	// A step onto a patch's first column or row may lie in a patch to its west or north. These begin with one that is not there.
	above, here := make([]descents, f.stride), make([]descents, f.stride)
	for first := 0; first+f.stride < len(f.ids); first += f.stride {
		above, here = here, above
		for column, id := range f.ids[first:][:f.stride-1] {
			own := &here[column+1]
			if id == 0 {
				*own = descents{}
				continue
			}
			p := &f.patches[id]
			origin, undecided := p.origin(), s.findDescents(p, own)
			for _, choice := range orders[f.Layout.Parity(origin)&1] {
				d := choice.direction & 7
				cells := own[d] | here[column][d]&bitgrid.EastEdge>>pitch | above[column+1][d]>>(8*pitch) | above[column][d]>>63
				cells &= choice.cells & undecided
				if cells != 0 {
					next.Move(origin, cells, geom.Headings[geom.Opposite(d)&7])
					undecided &^= cells
				}
			}
			for ; undecided != 0; undecided &= undecided - 1 {
				at := p.pointOf(bits.TrailingZeros64(undecided))
				next.Set(at, f.Next(at, f.At(at)).At)
			}
		}
	}
}

// findDescents writes those of a patch, and returns the cells that it owns whose lengths count.
func (s *stepReader[L]) findDescents(p *record, into *descents) uint64 {
	origin, place := p.origin(), s.placeOf(p)
	footing := s.stepsToTrace(&s.steps.Open, p.ground, origin, place)
	s.weights.writeSheetsOf(s.instructions, &s.steps, p, footing, s.sense)
	var parts kernel.Parts[L]
	s.findParts(&parts, place)
	s.support.Run(s.instructions, &s.steps, &parts)
	*into = descentsOf(&s.support)
	return s.support.Within & kernel.Owned & s.inMap(origin)
}
