package plainfields

import (
	"image"
	"slices"
	"sort"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// leastLeft returns the breaks of the field's own budget that a unit with a smaller one must leave.
func (f *field) leastLeft(budget int64) int {
	if budget >= int64(f.breaks)*f.price {
		return 0
	}
	return f.breaks - int(budget/f.price)
}

// A cursor is a cell of a route, with the state from which the route goes on toward the root.
type cursor struct {
	at      image.Point
	length  inverted
	left    int
	heading geom.Direction // of the last move
}

// shortestAt puts a cursor on the end of a cell's shortest route within a budget. Of several, that is the one which leaves the most.
// To return the cursor would take as long again, since a copy must wait for the writes before it.
func (f *field) shortestAt(p *cursor, at image.Point, budget int64) error {
	p.at, p.length, p.left, p.heading = at, 0, f.leastLeft(budget), kernel.FirstHeading
	e, cell := f.entryOf(at), bitgrid.Index(at)&63
	// A cell's length is its state's, but that a route to the goals does not pay for the cell that it starts on.
	stepsOff := f.backward && e.Floor>>cell&1 == 0
	for left := p.left; left <= f.breaks; left++ {
		length := e.Lengths[left][cell]
		if stepsOff {
			length = oneLonger(f.bestBeside(at, left))
		}
		if length < p.length || length == 0 {
			break
		}
		p.length, p.left = length, left
	}
	if p.length == 0 {
		return engine.ErrNoRoute
	}
	return nil
}

func (f *field) spentBy(p *cursor) int64 { return int64(f.breaks-p.left) * f.price }

// payFor returns the action that enters a cursor's cell, and adds a break that it takes to what is left.
func (f *field) payFor(p *cursor) model.Action {
	if f.entryOf(p.at).Floor&bitgrid.Bit(p.at) != 0 {
		return model.Walk
	}
	p.left++
	return model.Break
}

// goBack goes one move toward the root, straight on if it can.
func (f *field) goBack(p *cursor) model.Step {
	heading := p.heading
	for tried := 1; f.stateAt(p.at.Add(geom.Headings[heading&3]), p.left) != p.length+1; tried++ {
		heading = geom.NextToTry(p.heading, tried)
	}
	p.at, p.length, p.heading = p.at.Add(geom.Headings[heading&3]), p.length+1, heading
	return model.Step{At: p.at, Action: f.payFor(p)}
}

func (f *field) Totals(at image.Point, budget int64) (model.Totals, error) {
	var p cursor
	if err := f.shortestAt(&p, at, budget); err != nil {
		return model.Totals{}, err
	}
	return model.Totals{Length: f.lengthOf(int(^p.length)), Spent: f.spentBy(&p)}, nil
}

func (f *field) AddRoute(at image.Point, budget int64, answer *engine.Answer) error {
	var p cursor
	if err := f.shortestAt(&p, at, budget); err != nil {
		return err
	}
	steps := answer.Add(float64(^p.length), f.spentBy(&p), int(^p.length)+1)
	steps[0] = model.Step{At: at}
	if !f.backward {
		steps[0].Action = f.payFor(&p)
	}
	for i := 1; i < len(steps); i++ {
		steps[i] = f.goBack(&p)
	}
	if !f.backward {
		slices.Reverse(steps)
	}
	steps[0].Action = model.Start
	return nil
}

func (f *field) Next(at image.Point, budget int64) (model.Step, int64, error) {
	var p cursor
	switch err := f.shortestAt(&p, at, budget); {
	case err != nil:
		return model.Step{}, 0, err
	case p.length == atRoot:
		return model.Step{At: at, Action: model.Start}, 0, nil
	}
	if !f.backward {
		f.payFor(&p)
	}
	before := p.left
	step := f.goBack(&p)
	return step, int64(p.left-before) * f.price, nil
}

func (f *field) lengthOf(moves int) length.Length {
	return f.scale.Repeat(f.move, uint64(moves))
}

// movesIn returns the most moves, up to any route's, that are within a length.
func (f *field) movesIn(limit length.Length) int {
	return sort.Search(longest+1, func(moves int) bool { return limit.Less(f.lengthOf(moves + 1)) })
}

// Touched lists each entry's cells, and those round them.
func (f *field) Touched(i int) (cells image.Rectangle, more bool) {
	if i+1 >= len(f.Entries) {
		return cells, false
	}
	return image.Rect(-1, -1, 9, 9).Add(f.Entries[i+1].Origin()), true
}
