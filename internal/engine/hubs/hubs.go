// Package hubs answers a query from an index of hub labels, with no search. It serves one goal on
// squares that all cost the same, when nothing can be spent.
//
// If the wedge between the two ends is open, that is the route. Otherwise a shortest route passes a
// corner that the start sees, and then one that the goal does (package corner). The least sum over the
// hubs of those corners is its length (package hub).
//
// An index is used only while edits have opened no cell. They may have closed some, and then the
// route is still a shortest one if it is still legal. If it is not, the engine gives up.
package hubs

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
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
	labels *hub.Labels
	ends   [2]corner.Scanner
	// By hub, the least units from one end, in the high half, and the entry that gives them. Between
	// queries all are none.
	best      []uint64
	waypoints []image.Point
}

const none = math.MaxUint64 >> 1 &^ math.MaxUint32

// A meeting is a shortest route, as the entry of each end for its hub.
type meeting struct {
	units   uint64
	entries [2]uint32
}

func (s *solver) Solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	s.use(r, p.Index.Labels)
	l, ends := s.labels, [2]image.Point{p.From, p.Goals[0]}
	m, direct := meeting{units: uint64(s.ends[0].Between(ends[0], ends[1]))}, l.Corners.Joins(ends[0], ends[1])
	if !direct {
		// On a vast open map a short way round is found sooner than all the corners in sight.
		mostWork := 1024 + 64*model.Manhattan(ends[0], ends[1])
		if !s.ends[0].FirstTurns(ends[0], mostWork) || !s.ends[1].FirstTurns(ends[1], mostWork) {
			return false
		}
		r.Worked((s.ends[0].Work+s.ends[1].Work)/16 + len(s.ends[0].Found) + len(s.ends[1].Found))
		var joined bool
		if m, joined = s.meet(); !joined {
			return true
		}
	}
	if m.units > l.Gauge.Reach {
		return false
	}
	length, frame := l.Gauge.Length(m.units), l.Gauge.Frame()
	switch {
	case p.LimitIn(frame).Less(length):
		return true
	case !p.Steps && !p.Index.Edited:
		answer.Add(frame.Float(length), 0, 0)
		return true
	}
	if s.waypoints = append(s.waypoints[:0], ends[0]); !direct {
		s.addCorners(m)
	}
	s.waypoints = append(s.waypoints, ends[1])
	return s.addRoute(p, frame.Float(length), answer)
}

func (s *solver) use(r *run.Run, l *hub.Labels) {
	if s.labels == l {
		return
	}
	s.labels, s.best = nil, run.Resize(r, s.best, l.Corners.Count())
	for i := range s.best {
		s.best[i] = none
	}
	for i := range s.ends {
		s.ends[i].Map, s.ends[i].Units = l.Corners, l.Units
	}
	s.labels = l
}

// meet finds the best hub that the two ends share, if they share one.
func (s *solver) meet() (m meeting, joined bool) {
	first := 0 // the end with fewer corners, whose labels are read twice
	if len(s.ends[1].Found) < len(s.ends[0].Found) {
		first = 1
	}
	l, best := s.labels, s.best
	for _, near := range s.ends[first].Found {
		entries, offset := l.Of(near.Corner)
		added := uint64(near.Units)<<32 | uint64(offset)
		for i, e := range entries {
			best[e.Hub()] = min(best[e.Hub()], uint64(e)&^math.MaxUint32+added+uint64(i))
		}
	}
	least := uint64(math.MaxUint64)
	for _, near := range s.ends[1-first].Found {
		entries, offset := l.Of(near.Corner)
		added := uint64(near.Units)<<32 | uint64(offset)
		for i, e := range entries {
			least = min(least, (best[e.Hub()]+uint64(e))&^math.MaxUint32+added+uint64(i))
		}
	}
	if joined = least < none; joined {
		m.units, m.entries[1-first] = least>>32, uint32(least)
		m.entries[first] = uint32(best[l.Entries[uint32(least)].Hub()])
	}
	for _, near := range s.ends[first].Found {
		entries, _ := l.Of(near.Corner)
		for _, e := range entries {
			best[e.Hub()] = none
		}
	}
	return m, joined
}

// addCorners appends those of a route to the waypoints.
func (s *solver) addCorners(m meeting) {
	s.waypoints = s.labels.AppendTrail(s.waypoints, s.ends[0].Found, m.entries[0])
	hubAt := len(s.waypoints)
	s.waypoints = s.labels.AppendTrail(s.waypoints, s.ends[1].Found, m.entries[1])
	s.waypoints = s.waypoints[:len(s.waypoints)-1] // the hub again
	slices.Reverse(s.waypoints[hubAt:])
}

// addRoute fills in the cells between the waypoints, and reports whether the route is still legal.
func (s *solver) addRoute(p *engine.Problem, length float64, answer *engine.Answer) bool {
	corners, moves := s.labels.Corners, 0
	for i, to := range s.waypoints[1:] {
		moves += corners.Moves(s.waypoints[i], to)
	}
	steps := answer.Add(length, 0, 1+moves)
	steps[0] = model.Step{At: p.From, Action: model.Start}
	rest, at, heading := steps[1:], p.From, image.Point{}
	for _, to := range s.waypoints[1:] {
		legs := corners.Legs(at, to)
		if legs[1].Heading == heading { // which saves a turn
			legs[0], legs[1] = legs[1], legs[0]
		}
		for _, leg := range &legs {
			for i := range rest[:leg.Moves] {
				at = at.Add(leg.Heading)
				rest[i] = model.Step{At: at, Action: model.Walk}
			}
			if rest = rest[leg.Moves:]; leg.Moves > 0 {
				heading = leg.Heading
			}
		}
	}
	for i := 1; p.Index.Edited && i < len(steps); i++ {
		if _, walks := p.World.Neighbours(steps[i-1].At); walks>>model.DirectionOf(steps[i].At.Sub(steps[i-1].At))&1 == 0 {
			answer.Reset()
			return false
		}
	}
	if !p.Steps {
		answer.Routes[0].Steps = nil
	}
	return true
}
