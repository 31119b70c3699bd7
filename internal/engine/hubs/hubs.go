// Package hubs answers a query from an index of hub labels, with no search. It serves one goal on
// squares that all cost the same, when nothing can be spent.
//
// If a wedge between the two ends is open, that is the route. Otherwise a shortest route passes a
// corner that the start watches, and then one that the goal does (package corner). The least sum over
// the hubs of those corners is its length (package hub).
//
// An index is used only while edits have opened no cell. They may have closed some, and then the
// route is still a shortest one if it is still legal. If it is not, the engine gives up.
package hubs

import (
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/index/corner"
	"github.com/sapper/sapper/internal/index/hub"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Spec describes the engine.
var Spec = &engine.Spec{
	Name:              "hubs",
	Handles:           hub.Knows | model.LengthLimit,
	Fits:              func(_ *run.Run, p *engine.Problem) bool { return p.Index.Labels != nil && p.World.Grid.IsFloor(p.From) },
	NoticesSealedEnds: true,
	New:               func() engine.Engine { return new(solver) },
}

type solver struct {
	matcher
	waypoints []corner.Spot
	moves     []geom.Direction
}

func (s *solver) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	l, from, to := p.Index.Labels, p.From, p.Goals[0]
	m, direct := meeting{units: l.Between(from, to)}, isOpenWedge(l.World, from, to)
	if !direct {
		var joined bool
		m, joined = s.meet(r, l, from, to)
		if !joined {
			return true
		}
	}
	if m.units > l.Gauge.Reach {
		return false
	}
	length, scale := l.Gauge.Length(m.units), &l.Gauge.Scale
	switch {
	case p.LimitIn(scale).Less(length):
		return true
	case !p.Steps && !p.Index.Edited:
		answer.Add(scale.Float(length), 0, 0)
		return true
	}
	s.waypoints = append(s.waypoints[:0], corner.SpotOf(from))
	if !direct {
		s.addCorners(l, m)
	}
	s.waypoints = append(s.waypoints, corner.SpotOf(to))
	s.moves = run.Grow(r, s.moves[:0], l.MostMoves(m.units)+movesAtOnce)
	moves := writeMoves(s.moves[:cap(s.moves)], s.waypoints, p.Features.Has(model.Diagonals))
	steps := answer.Add(scale.Float(length), 0, 1+len(moves))
	writeSteps(steps, from, moves)
	r.Worked(len(steps) / 16)
	if p.Index.Edited && !isLegal(p.World, steps) {
		answer.Reset()
		return false
	}
	if !p.Steps {
		answer.Routes[0].Steps = nil
	}
	answer.Unbow(p)
	return true
}

// addCorners appends those of a route to the waypoints.
func (s *solver) addCorners(l *hub.Labels, m meeting) {
	toHub := func(number int32) {
		s.waypoints = l.AppendTrail(s.waypoints, number, slices.IndexFunc(l.Of(number), func(e hub.Entry) bool { return e.Hub == m.hub }))
	}
	toHub(m.corners[0])
	pastHub := len(s.waypoints)
	toHub(m.corners[1])
	s.waypoints = s.waypoints[:len(s.waypoints)-1] // the hub again
	slices.Reverse(s.waypoints[pastHub:])
}
