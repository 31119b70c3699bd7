package budget

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/hadlock"
	"github.com/sapper/sapper/internal/engine/history"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Arrivals is an engine's record of its search.
type Arrivals interface {
	// Has reports whether the search made this arrival. Until Rewind, it is asked only
	// about the neighbours of the cells of one route, from that route's end back.
	Has(r *run.Run, a Arrival) bool
	Rewind()
}

// AddRoutes adds the whole curve for Tradeoffs, and otherwise its last point.
func (c Curve) AddRoutes(r *run.Run, p *engine.Problem, arrivals Arrivals, answer *engine.Answer) {
	for i := len(c) - 1; i >= 0 && (p.Question == engine.Tradeoffs || i == len(c)-1); i-- {
		moves := movesAt(p, c[i].Level)
		engine.ReserveSteps(r, p.StepCount(moves))
		if steps := answer.Add(float64(moves), int64(c[i].Spent)*priceOf(p), p.StepCount(moves)); p.Steps {
			trace(r, p, arrivals, c[i], steps)
			arrivals.Rewind()
			answer.StraightenShort(p)
		}
	}
}

// trace fills in the route that ends in an arrival, from that end back. Every part of
// such a route is itself on the curve of its last cell, so it too is an arrival. It
// keeps straight on wherever it can.
func trace(r *run.Run, p *engine.Problem, arrivals Arrivals, here Arrival, steps []model.Step) {
	priced := model.Break
	if p.Features.Has(model.Jumps) {
		priced = model.Jump
	}
	for i, straight := len(steps)-1, geom.East; i > 0; i-- {
		for tried := 0; ; tried++ {
			d := geom.NextToTry(straight, tried)
			if before := stepBack(p, here, d); before.Level >= 0 && arrivals.Has(r, before) {
				steps[i] = model.Step{At: here.At, Action: model.Walk}
				if before.Spent != here.Spent {
					steps[i].Action = priced
				}
				here, straight = before, d
				break
			}
		}
	}
	steps[0] = model.Step{At: here.At, Action: model.Start}
}

// stepBack returns the arrival from which a move in direction d would have led here.
func stepBack(p *engine.Problem, here Arrival, d geom.Direction) Arrival {
	g, before := p.World.Grid, here.At.Sub(geom.Headings[d&3])
	switch {
	case !p.Features.Has(model.Jumps):
		return Arrival{before, here.Level - bit.If(hadlock.IsDetour(before, p.Goals[0], d)), here.Spent - bit.If(g.IsWall(here.At))}
	case g.IsWall(before) && before != p.From:
		return Arrival{before.Sub(geom.Headings[d&3]), here.Level - 1, here.Spent - 1}
	}
	return Arrival{before, here.Level - 1, here.Spent}
}

// A Reach is a record of the cells of a tile that a visit reached with one number of actions.
type Reach struct {
	Cells uint64
	Spent int
}

// HasReach is [Arrivals.Has] for an engine that records Reaches.
func HasReach(r *run.Run, h *history.History[Reach], g *bitgrid.Grid, a Arrival) bool {
	for id := h.At(r, g.Tile(a.At), a.Level, 1); id != 0; id = h.Before(id) {
		if reach := &h.Records[id]; reach.Cells&bitgrid.Bit(a.At) != 0 {
			return reach.Spent == a.Spent
		}
	}
	return false
}
