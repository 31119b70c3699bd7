package astar

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A field is the records of one search.
type field struct {
	frame    model.Frame
	cells    run.Pages[record]
	backward bool
}

type record struct {
	length model.Length // the least so far; Endless if the cell was not reached
	parent int32        // the cell that the search came from
	way    model.Way    // of that move; its action is Start at a root
	closed bool         // it was expanded at this length
}

var unreached = record{length: model.Endless}

func (r *record) hasParent() bool { return r.way.Action != model.Start }

func (f *field) at(p image.Point) *record { return f.cells.Read(int32(f.frame.CellOf(p))) }

func (f *field) Totals(p image.Point, _ int64) (model.Totals, error) {
	if length := f.at(p).length; length != model.Endless {
		return model.Totals{Length: length}, nil
	}
	return model.Totals{}, engine.ErrNoRoute
}

func (f *field) AddRoute(p image.Point, budget int64, answer *engine.Answer) error {
	totals, err := f.Totals(p, budget)
	if err != nil {
		return err
	}
	// Backward, a record's move is the one into its parent, and otherwise into its own cell.
	steps := answer.BeginWalk(p)
	for here := f.at(p); here.hasParent(); here = f.cells.Read(here.parent) {
		if !f.backward {
			steps[len(steps)-1].Action = here.way.Action
		}
		steps = append(steps, model.Step{At: f.frame.PointOf(int(here.parent)), Action: here.way.Action})
	}
	answer.AddWalk(f.frame.Float(totals.Length), steps, !f.backward)
	return nil
}

func (f *field) Next(p image.Point, _ int64) (model.Step, int64, error) {
	switch here := f.at(p); {
	case here.length == model.Endless:
		return model.Step{}, 0, engine.ErrNoRoute
	case !here.hasParent():
		return model.Step{At: p, Action: model.Start}, 0, nil
	default:
		return model.Step{At: f.frame.PointOf(int(here.parent)), Action: here.way.Action}, 0, nil
	}
}

func (f *field) Touched(i int) (image.Point, bool) {
	cell, more := f.cells.Written(i)
	return f.frame.PointOf(cell), more
}

func (f *field) Bytes() int64 { return f.cells.Bytes() }
