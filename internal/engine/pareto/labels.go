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
	backward bool
	cheapest bool // it answers with a cell's cheapest label, and not its shortest
}

// none is the index of no label.
const none int32 = 0

type label struct {
	length  length.Length
	spent   int64
	cell    int32
	parent  int32     // the label that this one extends
	earlier int32     // once it is settled, the one settled before it at its cell
	way     model.Way // of the move between it and its parent
}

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
	f.cells.Reset(r, p.World.Cells(), blankCell)
	f.labels.Reset()
	f.labels.Add(r) // takes the index none
}

// worseThanBest is for a search in which only one count matters. It reports whether the
// cell has a label that is better on that count.
func (f *field) worseThanBest(c *cell, t model.Totals) bool {
	if f.keep == engine.KeepCheapest {
		return c.best.Spent < t.Spent
	}
	return f.scale.Shorter(c.best.Length, t.Length)
}
