package search

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A search takes time for each goal before it begins, though with many the nearest is seldom far. So such a query is first
// asked of only the goals in a window round its start, with a maximum length that is too short to leave the
// window. If that has a route, no other goal could have a better one. If not, the window grows.
//
// A farther goal could have a cheaper route. So where that matters, the one in the window must spend nothing.

const (
	// leastGoalCells is how many a query must have for that to pay.
	leastGoalCells = 48
	// The first window would hold about so many goals if they were spread evenly. Fewer would often miss the nearest.
	goalsInFirstWindow = 4
	// windowGrowth trades the searches that fail against the goals that the last one has in vain.
	windowGrowth = 2
)

// solveNear reports whether it has found the answer to a request, in a world that is ready for it.
func (s *Searcher) solveNear(w *model.World, request *engine.Request, answer *engine.Answer) bool {
	if cellsEach := 1 + math.Pi*request.GoalRadius*request.GoalRadius; len(request.Goals) < 8 || float64(len(request.Goals))*cellsEach < leastGoalCells {
		return false
	}
	s.problem.Pose(w, request)
	perCell := shortcut.LeastPerCell(w, s.problem.OpenGround())
	if perCell == 0 || mayAskRegions(request) {
		return false
	}
	near, radius := *request, int(min(request.GoalRadius, float64(w.Width+w.Height)))
	wantsCheap := (request.Question == engine.Cheapest || request.Question == engine.Tradeoffs) && s.problem.Features&model.AnyPrices != 0
	if wantsCheap {
		near.Budget = 0
	}
	reach := 2 + int(math.Sqrt(goalsInFirstWindow*float64(w.Cells())/float64(len(request.Goals)))/2)
	for ; ; reach *= windowGrowth {
		s.near = goalsWithin(&s.run, s.near, request.Goals, request.From, reach+radius)
		near.Goals, near.MaxLength = s.near, (float64(reach)+0.999)*perCell
		isLast := request.MaxLength != 0 && request.MaxLength <= near.MaxLength
		if isLast {
			near.MaxLength = request.MaxLength
		} else if 2*len(s.near) > len(request.Goals) && (radius == 0 || reach > 2*radius) {
			return false
		}
		window := image.Rect(-reach, -reach, reach+1, reach+1).Add(request.From).Intersect(w.Bounds())
		if !s.solveWithin(w, &near, window, answer) {
			if isLast {
				return !wantsCheap
			}
			continue
		}
		if wantsCheap && request.Question == engine.Tradeoffs {
			near.Budget = request.Budget
			s.solveWithin(w, &near, window, answer)
		}
		return true
	}
}

// solveWithin reports whether a request has a route to its goals in a window.
func (s *Searcher) solveWithin(w *model.World, request *engine.Request, window image.Rectangle, answer *engine.Answer) bool {
	answer.Reset()
	if len(request.Goals) > 0 {
		s.poseIn(w, request, window)
		s.run.Catch(engine.ErrNoRoute, func() { s.solve(answer) })
	}
	return len(answer.Routes) > 0
}

// goalsWithin overwrites a list with the goals that are at most so many columns and rows from a cell.
func goalsWithin(r *run.Run, near, goals []image.Point, centre image.Point, reach int) []image.Point {
	r.Worked(len(goals) / 32)
	near = run.Resize(r, near, len(goals))
	first, side, count := centre.Sub(image.Pt(reach, reach)), uint(2*reach), 0
	for _, goal := range goals {
		if max(uint(goal.X-first.X), uint(goal.Y-first.Y)) <= side { // one test, which seldom passes
			near[count] = goal
			count++
		}
	}
	return near[:count]
}
