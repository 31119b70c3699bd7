package engine

import (
	"image"

	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// An Answer is the routes that a search found, and the memory for their steps.
type Answer struct {
	Routes []model.Route
	steps  []model.Step
}

// Reset empties the answer, and keeps its memory.
func (a *Answer) Reset() { a.Routes, a.steps = a.Routes[:0], a.steps[:0] }

// Add appends a route, and returns its steps for the caller to fill. With a count
// of 0 they are nil.
func (a *Answer) Add(length float64, spent int64, stepCount int) []model.Step {
	var steps []model.Step
	if stepCount > 0 {
		if cap(a.steps)-len(a.steps) < stepCount {
			// The earlier routes keep the old memory, so nothing is copied.
			a.steps = make([]model.Step, len(a.steps), 2*len(a.steps)+stepCount+cap(a.steps)/2)
		}
		end := len(a.steps) + stepCount
		steps, a.steps = a.steps[len(a.steps):end:end], a.steps[:end]
	}
	a.Routes = append(a.Routes, model.Route{Length: length, Spent: spent, Steps: steps})
	return steps
}

// BeginTrace lends the answer's memory to a route whose number of steps is not known
// yet. The caller appends to the result, which holds p.
func (a *Answer) BeginTrace(p image.Point) []model.Step {
	return append(a.steps[len(a.steps):], model.Step{At: p, Action: model.Walk})
}

// AddTrace adds that route, whose steps must by then be in order.
func (a *Answer) AddTrace(length float64, spent int64, steps []model.Step) {
	steps[0].Action = model.Start
	if len(a.Routes) == 0 { // the steps may have outgrown the answer's memory, and the new is then kept
		a.steps = steps[:0]
	}
	copy(a.Add(length, spent, len(steps)), steps)
}

// AddFromField adds the route to a cell that a field from the start has reached,
// with its turns taken out.
func (a *Answer) AddFromField(p *Problem, field Field, end image.Point) {
	if !p.Steps {
		if totals, err := field.Totals(end, p.Budget); err == nil {
			a.Add(p.World.Scale.Float(totals.Length), totals.Spent, 0)
		}
	} else if field.AddRoute(end, p.Budget, a) == nil {
		a.Straighten(p)
	}
}

// Straighten takes needless turns and bows out of the last route.
func (a *Answer) Straighten(p *Problem) {
	shortcut.Straighten(p.World, p.Features, &a.Routes[len(a.Routes)-1])
	a.Unbow(p)
}

// StraightenShort is for a route that was traced straight on wherever it could be. A long one
// gains little, unless it may bow, and the passes would cost more than its search.
func (a *Answer) StraightenShort(p *Problem) {
	const mostSteps = 48
	if len(a.Routes[len(a.Routes)-1].Steps) <= mostSteps || p.Features.Has(model.DiagonalFactor) {
		a.Straighten(p)
	}
}

// Unbow takes only the bows out of the last route.
func (a *Answer) Unbow(p *Problem) {
	if p.Features.Has(model.DiagonalFactor) {
		shortcut.Unbow(p.World, p.Features, &a.Routes[len(a.Routes)-1])
	}
}

// StepCount returns the count to give [Answer.Add] for a route of so many moves.
func (p *Problem) StepCount(moves int) int {
	if !p.Steps {
		return 0
	}
	return moves + 1
}

// ReserveSteps counts the steps of one more point of a curve as work and as
// memory, because a long curve of long routes can outweigh its search.
func ReserveSteps(r *run.Run, count int) {
	r.Worked(count / 8)
	r.Reserve(int64(count) * run.SizeOf[model.Step]())
}
