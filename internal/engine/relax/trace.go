package relax

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// A route is traced from the lengths alone, toward the root that the search began at. A
// neighbour comes next if its length and the step's add up to the cell's.

// A position is a cell on a route, with its length.
type position[L kernel.Lane] struct {
	at     image.Point
	length L
}

// A way is the move between a position and the next.
type way[L kernel.Lane] struct {
	next    position[L]
	action  model.Action
	price   int64     // of a leap
	patch   *patch[L] // that holds a step
	heading geom.Direction
}

// locate returns a cell's position, and whether it has a route within the limit.
func (f *Lengths[L]) locate(at image.Point) (_ position[L], length model.Length, ok bool) {
	p := f.ownerOf(at)
	here := position[L]{at, kernel.Unreached[L]()}
	if p.loaded {
		here.length = p.Lengths[p.cellOf(at)]
	}
	// A cell that cannot be entered has no length of its own.
	for d := range geom.Direction(8) {
		if !f.backward || p.Wanted>>p.cellOf(at)&1 != 0 {
			break
		}
		for bias := range 2 {
			if holder, cell := f.stepOnto(at, d, bias); holder != nil {
				here.length = min(here.length, f.offeredTo(holder, cell, d))
			}
		}
	}
	units := uint64(here.length - kernel.Origin[L]())
	if units > f.Gauge.Reach {
		return here, length, false
	}
	length = f.Gauge.Length(units)
	return here, length, !f.limit.Less(length)
}

// stepOnto returns a patch that holds the search's step onto a cell in direction d, and the cell's
// number there. It is nil if there is no such step. Two patches hold a step along their edge,
// and a bias of 1 takes the earlier.
func (f *Lengths[L]) stepOnto(at image.Point, d geom.Direction, bias int) (*patch[L], int) {
	heading := &geom.Headings[d&7]
	corner := image.Pt(at.X-max(heading.X, bias&^heading.X), at.Y-max(heading.Y, bias&^heading.Y))
	if corner.X|corner.Y < 0 {
		return nil, 0
	}
	p := f.ownerOf(corner)
	if cell := p.cellOf(at); p.Open[d&7]>>cell&1 != 0 {
		return p, cell
	}
	return nil, 0
}

// offeredTo returns the length that such a step offers the cell.
func (f *Lengths[L]) offeredTo(p *patch[L], cell int, d geom.Direction) L {
	before := (cell - kernel.CellSteps[d&7]) & 63
	return p.Lengths[before] + f.sheets.all[p.Leaving.For(d)][before] + f.sheets.all[p.Entering.For(d)][cell&63]
}

// leadsTo reports whether such a step has units, and gives the cell exactly this length.
func (f *Lengths[L]) leadsTo(p *patch[L], cell int, d geom.Direction, length L) bool {
	return p.Lengths[(cell-kernel.CellSteps[d&7])&63] < length && f.offeredTo(p, cell, d) == length
}

// actionOf returns that of the search's step between two cells of a patch.
func (f *Lengths[L]) actionOf(p *patch[L], before, entered int) model.Action {
	if f.backward {
		entered = before
	}
	return model.Walk + model.Action(p.walls>>(entered&63)&1)
}

// wayFrom returns the way on from a position, and false at a root. It tries first to keep
// to a heading, which on hexagons is an axial one.
func (f *Lengths[L]) wayFrom(here position[L], straightOn geom.Direction) (way[L], bool) {
	for i := range geom.Direction(2 * 8) {
		heading := straightOn ^ i&7
		d := heading
		if layout := f.frame.Layout; layout != geom.Squares {
			if heading == geom.SouthEast || heading == geom.NorthWest {
				continue
			}
			d = geom.DirectionOf(here.at.Sub(layout.Moved(here.at, geom.Headings[geom.Opposite(heading)&7])))
		}
		p, cell := f.stepOnto(here.at, d, int(i/8))
		if before := (cell - kernel.CellSteps[d&7]) & 63; p != nil && f.leadsTo(p, cell, d, here.length) {
			return way[L]{next: position[L]{p.pointOf(before), p.Lengths[before]}, action: f.actionOf(p, before, cell), patch: p, heading: heading}, true
		}
	}
	for i := f.ownerOf(here.at).lastLeap; i != 0; i = f.leaps[i].earlier {
		if l := &f.leaps[i]; l.length == here.length && int(l.cell) == f.frame.CellOf(here.at) {
			return way[L]{next: position[L]{f.frame.PointOf(int(l.from)), l.before}, action: l.action, price: l.price}, true
		}
	}
	return way[L]{}, false
}

// trace appends the steps from a cell to its root, each with the action of the move between it and
// the step before. It also returns what the leaps among them spend. If it comes to steps that
// have no units, it fails, with nil, or stops short of the root.
func (f *Lengths[L]) trace(steps []model.Step, here position[L]) (_ []model.Step, leapsSpent int64) {
	for heading := geom.East; ; {
		w, more := f.wayFrom(here, heading)
		if !more {
			if here.length != kernel.Origin[L]() && !f.handicapped {
				return nil, 0
			}
			return steps, leapsSpent
		}
		steps, leapsSpent = append(steps, model.Step{At: w.next.at, Action: w.action}), leapsSpent+w.price
		if here, heading = w.next, w.heading; w.patch != nil && f.frame.Layout == geom.Squares {
			steps, here, heading = f.follow(steps, w.patch, here, heading)
		}
	}
}

// follow is a quick part of trace, on squares. It takes steps for as long as it finds them straight
// on, or in the patch that it has come to.
func (f *Lengths[L]) follow(steps []model.Step, p *patch[L], here position[L], d geom.Direction) ([]model.Step, position[L], geom.Direction) {
	for cell := p.cellOf(here.at); ; {
		leaving, entering, open := f.sheets.all[p.Leaving.For(d)], f.sheets.all[p.Entering.For(d)], p.Open[d&7]
		for step, heading := kernel.CellSteps[d&7], geom.Headings[d&7]; open>>(cell&63)&1 != 0; {
			before := (cell - step) & 63
			length := p.Lengths[before]
			if length+leaving[before]+entering[cell&63] != here.length || length == here.length {
				break
			}
			here = position[L]{here.at.Sub(heading), length}
			steps, cell = append(steps, model.Step{At: here.at, Action: f.actionOf(p, before, cell)}), before
		}
		if enteredFromOutside[d&7]>>(cell&63)&1 != 0 {
			if next, there := f.stepOnto(here.at, d, 0); next != nil && f.leadsTo(next, there, d, here.length) {
				p, cell = next, there
				continue
			}
		}
		turn := geom.Direction(2) // 1 would be to turn back
		for turn < 8 && (p.Open[(d^turn)&7]>>(cell&63)&1 == 0 || !f.leadsTo(p, cell, d^turn, here.length)) {
			turn++
		}
		if turn == 8 {
			return steps, here, d
		}
		d ^= turn
	}
}

// enteredFromOutside holds, by direction, the cells onto which a step that way comes from another patch.
var enteredFromOutside = func() [8]uint64 {
	const east, west, south, north = bitgrid.WestEdge, bitgrid.EastEdge, bitgrid.NorthEdge, bitgrid.SouthEdge
	return [8]uint64{east, west, south, north, south | east, north | west, south | west, north | east}
}()

// Totals is that of [engine.Field], as are the methods that follow.
func (f *Lengths[L]) Totals(at image.Point, _ int64) (model.Totals, error) {
	if _, length, ok := f.locate(at); ok {
		return model.Totals{Length: length}, nil
	}
	return model.Totals{}, engine.ErrNoRoute
}

// AddRoute adds the route for a cell.
func (f *Lengths[L]) AddRoute(at image.Point, _ int64, answer *engine.Answer) error {
	here, length, ok := f.locate(at)
	if !ok {
		return engine.ErrNoRoute
	}
	steps, _ := f.trace(answer.BeginWalk(at), here)
	if !f.backward {
		turnRound(steps)
	}
	answer.AddWalk(f.frame.Float(length), steps, false)
	return nil
}

// turnRound makes a route of the steps that were traced in a forward search, where each
// move leads to the step before.
func turnRound(steps []model.Step) {
	for i := 1; i < len(steps); i++ {
		steps[i-1].Action = steps[i].Action
	}
	slices.Reverse(steps)
}

// Next returns the step after a cell.
func (f *Lengths[L]) Next(at image.Point, _ int64) (model.Step, int64, error) {
	here, _, ok := f.locate(at)
	if !ok {
		return model.Step{}, 0, engine.ErrNoRoute
	}
	if w, more := f.wayFrom(here, geom.East); more {
		return model.Step{At: w.next.at, Action: w.action}, 0, nil
	}
	return model.Step{At: at, Action: model.Start}, 0, nil
}
