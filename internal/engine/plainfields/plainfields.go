// Package plainfields makes and repairs the fields with one root and a small budget of breaks, or none, in four
// directions on plain cells. There floods of bits or bytes are about three times as fast as patches.
//
// A state is a cell and a number of breaks. Its length is that of the shortest route between the cell and the root that leaves
// at least so many, if every wall on it is paid for, the cell's own too. The root is floor, so that is the same in both
// directions, and one search serves both kinds of field. For any other cell:
//
//	length(cell, left) = 1 + the least length(neighbour, left + 1 if the cell is a wall, or else left)
//
// The field stores every state's length, and traces a route from those alone. So all the ways to fill it give the same routes.
//
//	field.go      the lengths, in slabs.go; read.go makes totals and routes of them, and bulk.go reads many at once
//	wavefront.go  filling them where there are no breaks
//	sweep.go      filling them by the kernel of package breakbytes, where there are vector instructions
//	flood.go      filling them by a breadth-first search, where there are none
//	repair.go     catching up with edits
package plainfields

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine for a budget that pays for a break. It gives up if a length needs more than 16 bits.
var Spec = &engine.Spec{Name: "plainfields", Needs: model.Breaks, Fits: fits, New: newFiller, NewField: newField}

// WithoutBreaks describes it for a unit that can break nothing. Patches make such a field more slowly, but repair
// a large change several times as fast.
var WithoutBreaks = &engine.Spec{Name: "plainfields", Fits: fits, YieldsRepairs: true, New: newFiller, NewField: newField}

func newFiller() engine.Engine { return new(filler) }
func newField() engine.Field   { return new(field) }

// A state takes two bytes, whether or not a break gains anything there. So the budget must be tiny, or small on a map that is not vast.
const (
	fewBreaks, mostBreaks = 3, 31
	mostStates            = 1 << 27
)

func fits(_ *run.Run, p *engine.Problem) bool {
	if p.Extent == engine.OneQuery {
		return false
	}
	w, breaks := p.World, breaksOf(p)
	if breaks > 0 && (p.Question == engine.Cheapest || p.Keeping() != engine.KeepCurve) {
		return false
	}
	isSmall := breaks <= fewBreaks || breaks <= mostBreaks && (breaks+1)*int64(w.Cells()) <= mostStates
	return isSmall && w.Grid.IsFloor(rootOf(p)) && w.Width+w.Height <= math.MaxInt16
}

func breaksOf(p *engine.Problem) int64 {
	if !p.Features.Has(model.Breaks) {
		return 0
	}
	return p.Budget / p.World.Rules.BreakPrice
}

func rootOf(p *engine.Problem) image.Point {
	if p.Extent == engine.FieldToGoals {
		return p.Goals[0]
	}
	return p.From
}

type filler struct {
	wavefront wavefront
	sweep     sweep
	flood     flood
	repair    repair
}

// Solve gives up, since the engine takes no query.
func (*filler) Solve(*run.Run, *engine.Problem, *engine.Answer) bool { return false }

func (e *filler) Fill(r *run.Run, p *engine.Problem, into engine.Field) bool {
	f := into.(*field)
	f.reset(r, p)
	if f.breaks == 0 {
		return e.wavefront.fill(r, p.World.Grid, rootOf(p), f)
	}
	if r.MayNeedVectors() {
		if e.sweep.fill(r, p.World.Grid, rootOf(p), f) {
			return true
		}
		f.reset(r, p) // only the flood can tell whether the lengths fit, and the choice of engine must not rest on the processor
	}
	return e.flood.fill(r, p.World.Grid, rootOf(p), f)
}

func (e *filler) Repair(r *run.Run, p *engine.Problem, into engine.Field, changes *engine.Changes) bool {
	f := into.(*field)
	f.setScale(&p.World.Scale) // which even a link that the unit cannot take may change
	return len(changes.Uprooted) == 0 && e.repair.run(r, p.World.Grid, f, changes.Affected)
}
