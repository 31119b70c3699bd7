// Package wallflood counts the walls that a route must enter, and ignores length.
// It is 0-1 BFS on 64 cells at a time.
//
// A cell's depth is the fewest walls that a route from the source enters to reach
// it, the cell's own included. Depth 0 is the floor that the source leads to. Depth
// n is the walls beside depth n-1 and all the floor that they lead to, so it is made
// by one step into the walls and one flood.
//
// It has three uses. As an engine it answers Reachable, when nothing can be spent or
// every wall has the same price. Package cheapest builds on the depths of a [Race].
// And a [Probe] runs beside other engines, to notice early that a goal is sealed.
//
// Diagonal moves add nothing unless they may cut any corner, since under the other
// corner rules one of the two cells that a diagonal passes between is floor.
package wallflood

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine. It takes no link, so it gives up if a route may need one.
var Spec = &engine.Spec{
	Name:              "wallflood",
	Handles:           model.LengthsAlone | model.Diagonals | model.Breaks | model.AnyLinks | model.SeveralGoals,
	Fits:              func(_ *run.Run, p *engine.Problem) bool { return p.Question == engine.Reachable },
	NoticesSealedEnds: true,
	New:               func() engine.Engine { return new(reacher) },
}

type reacher struct{ race Race }

func (e *reacher) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	if e.race.Run(r, p) == nil {
		return p.Features&model.AnyLinks == 0
	}
	answer.Add(0, 0, 0)
	return true
}

// A Race floods from both ends, so that its time depends on the more enclosed one.
type Race struct{ fromGoals, fromStart Flood }

// Run returns the flood that has met the other end, or nil if there is no route
// within the budget. The flood from the goals gets most of the time.
func (race *Race) Run(r *run.Run, p *engine.Problem) *Flood {
	const visits = 64
	race.fromGoals.begin(r, p, false)
	for turn := 1; ; turn++ {
		switch race.fromGoals.advance(r, visits) {
		case met:
			return &race.fromGoals
		case sealed:
			return nil
		case undecided:
		}
		r.Worked(visits)
		if turn == 1 {
			race.fromStart.begin(r, p, true)
		}
		if turn&(turn-1) != 0 && turn%8 != 0 { // the other has turns 1, 2, 4 and every eighth
			continue
		}
		switch f, outcome := &race.fromStart, race.fromStart.advance(r, visits/4); {
		case outcome == sealed:
			return nil
		// Of several goals, the one met may be a wall that cannot be paid for, while another can.
		case outcome == met && len(p.Goals) == 1:
			if f.Walls() > f.deepest {
				return nil
			}
			return f
		}
	}
}
