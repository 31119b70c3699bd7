package patch

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// A route is traced from the lengths alone, from a cell back to a root. A move is tight if the length of
// the cell that the search took it from, plus its weight, is at most that of the cell that it came to. Every cell
// with a length is a root or has a tight move, since lengths only ever fall. A tracer follows the tight
// moves that lead to lower cells, so it cannot go round in a loop. Where there is none, see plateau.go.

// A hop is a cell on a route, with its length and the action of the move between it and the cell before in the tracing.
type hop[L kernel.Lane] struct {
	model.Step
	length L
}

// A tracer remembers the steps of the patch that it last looked at.
type tracer[L kernel.Lane] struct {
	*Lengths[L]
	heading geom.Direction // of the search's last step that it went back along; on hexagons, an axial one
	holder  *record
	open    [8]uint64
}

func (f *Lengths[L]) newTracer() tracer[L] { return tracer[L]{Lengths: f} }

// AppendTrace appends the cells from one that has a length to its root, without that one. Each has the
// action of the move between it and the cell before. After a forward search, see [TurnRound].
func (f *Lengths[L]) AppendTrace(steps []model.Step, at image.Point) []model.Step {
	t, here := f.newTracer(), hop[L]{model.Step{At: at}, f.At(at)}
	for t.goBack(&here) {
		steps = append(steps, here.Step)
	}
	return steps
}

// Next returns the first step that AppendTrace would append or, at a root, the cell itself with the action Start.
func (f *Lengths[L]) Next(at image.Point) model.Step {
	t, here := f.newTracer(), hop[L]{model.Step{At: at, Action: model.Start}, f.At(at)}
	t.goBack(&here)
	return here.Step
}

// TurnRound makes a route of the steps that were traced after a forward search, where each
// move leads to the step before.
func TurnRound(steps []model.Step) {
	for i := 1; i < len(steps); i++ {
		steps[i-1].Action = steps[i].Action
	}
	slices.Reverse(steps)
}

// goBack moves a hop one move toward its root, and reports false if it is there.
func (t *tracer[L]) goBack(here *hop[L]) bool {
	switch {
	case t.descend(here):
	case t.isRoot(here):
		return false
	default:
		here.Step = t.crossPlateau(here)
	}
	return true
}

// descend moves a hop back along a tight move from a lower cell, if there is one. It would rather not turn.
func (t *tracer[L]) descend(here *hop[L]) bool {
	first := t.heading
	if t.favoured>>first&1 == 0 {
		first ^= 4 // so that the steps of the other slant come first
	}
	for i := range geom.Direction(8) {
		if earlier, tight := t.stepBack(here, first^i); tight && earlier.length < here.length {
			*here, t.heading = earlier, first^i
			return true
		}
	}
	if earlier, tight := t.leapBack(here); tight && earlier.length < here.length {
		*here = earlier
		return true
	}
	return false
}

func (t *tracer[L]) isRoot(here *hop[L]) bool {
	cell := int32(t.CellOf(here.At))
	for l := range t.leapsOf(&t.patches[t.ownerOf(here.At)]) {
		if l.cell == cell && l.isRoot() && l.weight == here.length {
			return true
		}
	}
	return false
}

// isTight forgives a real move the rounding of its sum, so that a route need not swerve for that.
func isTight[L kernel.Lane](offered, own L) bool {
	if kernel.IsReal[L]() {
		return float64(offered) <= float64(own)*(1+length.StepRounding)
	}
	return offered <= own
}

// leapBack returns the cell that the last leap onto a hop came from, and whether that leap is tight.
func (t *tracer[L]) leapBack(here *hop[L]) (earlier hop[L], tight bool) {
	l := t.leapOnto(here.At)
	if l == nil {
		return earlier, false
	}
	earlier.Step = model.Step{At: t.PointOf(int(l.from)), Action: l.action}
	earlier.length = t.At(earlier.At)
	return earlier, earlier.length+l.weight <= here.length
}

// stepBack returns the cell that a step of the search along a heading would have come from, and whether
// there is such a step and it is tight.
func (t *tracer[L]) stepBack(here *hop[L], heading geom.Direction) (earlier hop[L], tight bool) {
	d, slant := heading, int(heading/geom.SouthEast)
	earlier.At = here.At.Sub(geom.Headings[heading&7])
	switch {
	case t.moves == model.Four && slant == 1, t.Layout != geom.Squares && geom.HexDirections>>heading&1 == 0:
		return earlier, false
	case t.Layout != geom.Squares:
		earlier.At = t.Beside(here.At, geom.Opposite(heading))
		d, slant = geom.DirectionOf(here.At.Sub(earlier.At)), 0
	}
	if !t.Has(earlier.At) {
		return earlier, false
	}
	earlier.length = t.At(earlier.At)
	if earlier.length > here.length {
		return earlier, false
	}
	p := t.holderOf(here.At, earlier.At)
	if t.open[d&7]>>p.cellOf(here.At)&1 == 0 {
		return earlier, false
	}
	left, entered := earlier.At, here.At // by the unit
	if t.sense == Backward {
		left, entered = entered, left
	}
	weight := t.weights.ofFloor(t.CellOf(entered), slant)
	earlier.Action = model.Walk
	if p.walls>>p.cellOf(entered)&1 != 0 {
		weight, earlier.Action = t.weights.withBreak(weight, t.CellOf(entered)), model.Break
	}
	if t.weights.mean {
		weight += t.weights.ofFloor(t.CellOf(left), slant)
	}
	return earlier, isTight(earlier.length+weight, here.length)
}

// holderOf returns a patch that holds two neighbouring cells, and sets the open steps to its own.
func (t *tracer[L]) holderOf(a, b image.Point) *record {
	corner := image.Pt(min(a.X, b.X), min(a.Y, b.Y))
	if p := t.holder; p != nil && uint(corner.X-pitch*int(p.column)) < pitch && uint(corner.Y-pitch*int(p.row)) < pitch {
		return p
	}
	t.holder = &t.patches[t.ownerOf(corner)]
	t.openSteps(&t.open, t.holder.ground, t.holder.origin(), t.sense) // a step off the layer's bedrock weighs too much to be tight
	p := t.holder
	if p == &t.patches[0] { // it has no steps, and no place of its own
		t.holder = nil
	}
	return p
}
