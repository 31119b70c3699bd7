package astar

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A field is the records of one search.
type field struct {
	world    *model.World
	cells    run.Pages[record]
	backward bool
}

type record struct {
	length model.Length // the least so far; Endless if the cell was not reached
	way    model.Way    // of the search's move to the cell; its action is Start at a root
	closed bool         // it was expanded at this length
}

func (f *field) at(p image.Point) *record { return f.cells.Read(int32(f.world.CellOf(p))) }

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
	steps := answer.BeginWalk(p)
	for way := f.at(p).way; way.Action != model.Start; way = f.at(p).way {
		p = p.Sub(model.Headings[way.Direction&7])
		steps = append(steps, model.Step{At: p, Action: model.Walk})
	}
	answer.AddWalk(f.world.Float(totals.Length), steps, !f.backward)
	return nil
}

func (f *field) Next(p image.Point, _ int64) (model.Step, int64, error) {
	switch here := f.at(p); {
	case here.length == model.Endless:
		return model.Step{}, 0, engine.ErrNoRoute
	case here.way.Action == model.Start:
		return model.Step{At: p, Action: model.Start}, 0, nil
	default:
		return model.Step{At: p.Sub(model.Headings[here.way.Direction]), Action: model.Walk}, 0, nil
	}
}

func (f *field) Touched(i int) (image.Point, bool) {
	cell, more := f.cells.Written(i)
	return f.world.PointOf(cell), more
}

func (f *field) Bytes() int64 { return f.cells.Bytes() }
