package patch

import (
	"context"
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/parallel"
)

// This file gives the same first steps as trace.go, for a patch at a time. Of the cells that have no tight step
// from a lower one, the tracer serves the roots and those that leap, and plateaumap.go the rest.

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
	heading, direction geom.Direction // which differ on hexagons
	cells              uint64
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
				order = append(order, preference{heading, geom.Direction(d), some})
			}
		}
	}
	return order
}

// tightSteps are those of a patch.
type tightSteps struct{ fromLower, fromEqual descents }

// onto returns the cells that a patch owns, and that have one of some steps. A step onto its first column or row may lie in a patch to its west or north.
func onto(own, west, north, northWest uint64) uint64 {
	return own | west&bitgrid.EastEdge>>pitch | north>>(8*pitch) | northWest>>63
}

// A stepReader has scratch of its own, since a field has many readers.
type stepReader[L kernel.Lane] struct {
	*Lengths[L]
	steps    kernel.Steps[L]
	weights  cellWeights[L]
	support  kernel.Support[L]
	plateaus *plateauMap
}

// leastSharedRows of patches go to each worker that reads a field, so that a small one takes no goroutine.
const leastSharedRows = 32

// WriteNext writes what [Lengths.Next] gives for each cell whose weight is within a limit. The search's workers share that.
func (f *Lengths[L]) WriteNext(next engine.FirstSteps, limit L) {
	next.Clear()
	rows := f.places().Dy() - 1
	plateaus := newPlateauMaps(&f.Topology, max(min(f.workers, rows/leastSharedRows), 1))
	parts := len(plateaus)
	_ = parallel.For(context.Background(), parts, parts, func(_, part int) error { // which nothing stops
		s := &stepReader[L]{Lengths: f, weights: f.weights, plateaus: &plateaus[part]}
		s.support = kernel.Support[L]{Horizon: limit, Rounding: length.StepRounding}
		s.weights.ownScratch()
		s.weights.writeFixedSheets(f.instructions, &s.steps, f.sense)
		s.writeRows(next, rows*part/parts, rows*(part+1)/parts)
		return nil
	})
	joinedMap(plateaus).write(next, func(at image.Point) image.Point { return f.Next(at, f.At(at)).At })
}

// writeRows writes some rows of patches, but for their cells on plateaus.
func (s *stepReader[L]) writeRows(next engine.FirstSteps, first, end int) {
	f := s.Lengths
	orders := [2][]preference{f.preferences(0), f.preferences(1)}
	// Two rows of patches, which begin with one that is not there.
	above, here := make([]tightSteps, f.stride), make([]tightSteps, f.stride)
	for row := max(first-1, 0); row < end; row++ {
		above, here = here, above
		for column, id := range f.ids[row*f.stride:][:f.stride-1] {
			own, west, north, northWest := &here[column+1], &here[column], &above[column+1], &above[column]
			if id == 0 {
				*own = tightSteps{}
				continue
			}
			p := &f.patches[id]
			origin, undecided := p.origin(), s.findTightSteps(p, own)
			if row < first {
				continue
			}
			order := orders[f.Layout.Parity(origin)&1]
			for _, choice := range order {
				d := choice.direction & 7
				cells := onto(own.fromLower[d], west.fromLower[d], north.fromLower[d], northWest.fromLower[d]) & choice.cells & undecided
				if cells != 0 {
					next.Move(origin, cells, geom.Headings[geom.Opposite(d)&7])
					undecided &^= cells
				}
			}
			undecided = s.writeLeaps(next, p, undecided)
			for i := 0; undecided != 0 && i < len(order); i++ {
				d := order[i].direction & 7
				cells := onto(own.fromEqual[d], west.fromEqual[d], north.fromEqual[d], northWest.fromEqual[d])
				s.plateaus.addSteps(origin, cells&order[i].cells&undecided, order[i].heading, d)
			}
			s.plateaus.addCells(origin, undecided)
		}
	}
}

// findTightSteps writes those of a patch, and returns the cells that it owns whose lengths count.
func (s *stepReader[L]) findTightSteps(p *record, into *tightSteps) uint64 {
	origin, place := p.origin(), s.placeOf(p)
	footing := s.stepsToTrace(&s.steps.Open, p.ground, origin, place)
	s.weights.writeSheetsOf(s.instructions, &s.steps, p, footing, s.sense)
	var parts kernel.Parts[L]
	s.findParts(&parts, place)
	s.support.Run(s.instructions, &s.steps, &parts)
	into.fromLower = descentsOf(&s.support)
	for d, tight := range &s.support.Tight {
		into.fromEqual[d] = tight &^ into.fromLower[d]
	}
	return s.support.Within & kernel.Owned & s.inMap(origin)
}

// writeLeaps writes those of some cells that are roots, or have leapt from a lower one. It returns the others, which lie on plateaus.
func (s *stepReader[L]) writeLeaps(next engine.FirstSteps, p *record, cells uint64) (rest uint64) {
	if cells == 0 || p.lastLeap == 0 && s.weights.directed.verticalFactor == 0 {
		return cells
	}
	for ; cells != 0; cells &= cells - 1 {
		at, t := p.pointOf(bits.TrailingZeros64(cells)), tracer[L]{Lengths: s.Lengths}
		t.standOn(model.Step{At: at})
		if t.descend() || t.isOnRoot() {
			next.Set(at, t.step().At)
			continue
		}
		rest |= cells & -cells
		s.plateaus.hasLeaps = s.plateaus.hasLeaps || t.goBackBy(byLeap)
	}
	return rest
}
