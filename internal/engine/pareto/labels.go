package pareto

import (
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A field is the labels of one search.
type field struct {
	geom.Topology
	scale    length.Scale
	labels   run.Arena[label]
	cells    run.Pages[cell]
	keep     engine.Keeping // with KeepCheapest, labels leave the queue in order of spent
	turning  engine.Turning
	backward bool
	cheapest bool // it answers with a cell's cheapest label, and not its shortest
}

// none is the index of no label.
const none int32 = 0

type label struct {
	length  length.Length
	spent   int64
	cell    int32
	parent  int32       // the label that this one extends
	earlier int32       // once it is settled, the one settled before it at its cell
	way     model.Way   // of the move between it and its parent
	facing  geom.Facing // any, unless turning costs
}

func (l *label) totals() model.Totals { return model.Totals{Length: l.length, Spent: l.spent} }

type cell struct {
	settledSpent uint64 // by the latest label settled here; more than any budget if there is none
	settled      int32  // that label
	bestLabel    int32  // the label whose totals are best, below
	// Of the labels queued here, the best for the search's order and the latest
	// other one. They turn most dominated labels away before those reach the queue.
	best, latest model.Totals
}

var (
	noTotals  = model.Totals{Length: length.Endless, Spent: math.MaxInt64}
	blankCell = cell{math.MaxUint64, none, none, noTotals, noTotals}
)

func (f *field) reset(r *run.Run, p *engine.Problem) {
	f.Topology, f.scale = p.World.Topology, p.World.Scale
	f.backward, f.cheapest = p.Extent == engine.FieldToGoals, p.Question == engine.Cheapest
	f.keep = p.Keeping()
	f.turning.Reset(p)
	f.cells.Reset(r, p.World.Cells(), blankCell)
	f.labels.Reset()
	f.labels.Add(r) // takes the index none
}

// isBeaten reports whether a route that has come to a cell is of no use, beside those that are settled or queued there.
func (f *field) isBeaten(c *cell, t model.Totals, facing geom.Facing) bool {
	if !f.turning.IsOn {
		return uint64(t.Spent) >= c.settledSpent || f.keep != engine.KeepCurve && f.isWorse(t, c.best)
	}
	padded := model.Totals{Length: f.scale.Padded(t.Length), Spent: t.Spent}
	for id := c.settled; id != none; id = f.labels.At(id).earlier {
		l := f.labels.At(id)
		turned := model.Totals{Length: f.scale.Add(l.length, f.turning.ToStandFor(l.facing, facing)), Spent: l.spent}
		if turned.Dominates(padded) != 0 || f.keep != engine.KeepCurve && f.isWorse(t, turned) {
			return true
		}
	}
	return false
}

// isWorse is for a search in which only one count matters. It compares two routes on that count.
func (f *field) isWorse(t, other model.Totals) bool {
	if f.keep == engine.KeepCheapest {
		return other.Spent < t.Spent
	}
	return f.scale.Shorter(other.Length, t.Length)
}
