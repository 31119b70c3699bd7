package crowd

import (
	"image"
	"math"
)

// A field knows nothing of a unit that stands fast. So one that comes up against it looks for a detour: the fewest free moves, past
// no such unit, to a cell that is nearer its goal than where it was stopped. It looks again at each step, since it may have been pushed.

// widestDetour is how many cells that look covers. It trades the time of a step against the rows of such units that are passed.
const widestDetour = 256

// A detourSearch is the scratch of that breadth-first search.
type detourSearch struct {
	queue []detour
	seen  map[image.Point]bool
}

// A detour is a cell that it has come to, with the move that begins the way there.
type detour struct {
	to    image.Point
	first move
}

func (c *Crowd) standsFastAt(p image.Point) bool {
	other := c.standingAt(p)
	return other != nobody && c.agents[other].status == StandingFast
}

// steerRound changes a unit's wish if it is on a detour, or should begin one.
func (c *Crowd) steerRound(i int32) {
	u, a, r := &c.units[i], &c.agents[i], &c.roster.records[i]
	isStopped := c.standsFastAt(a.wish.to) && (r.stalled == 0 || c.isTimeToLookRound(i))
	if !r.isOnDetour && !isStopped || a.status != Underway {
		return
	}
	if !r.isOnDetour || u.rest(u.At) < u.rest(r.stoppedAt) {
		r.stoppedAt = u.At
		if !c.standsFastAt(a.wish.to) {
			return
		}
	}
	if first, found := c.findDetour(u, u.rest(r.stoppedAt)); found {
		a.wish, a.isOnDetour = first, true
	}
}

// findDetour returns the first move toward the nearest cell that has less than some length to go.
func (c *Crowd) findDetour(u *Unit, rest float64) (first move, found bool) {
	s := &c.detours
	if s.seen == nil {
		s.seen = make(map[image.Point]bool, widestDetour)
	}
	clear(s.seen)
	s.queue, s.seen[u.At] = append(s.queue[:0], detour{to: u.At}), true
	for next := 0; next < len(s.queue) && len(s.queue) < widestDetour; next++ {
		for _, m := range c.legalMoves(u, s.queue[next].to) {
			to := m.Step.At
			if s.seen[to] || !isFree(&m) || math.IsInf(m.RestLength, 1) || c.standsFastAt(to) {
				continue
			}
			first = s.queue[next].first
			if next == 0 {
				first = moveOf(&m)
			}
			if u.rest(to) < rest {
				return first, true
			}
			s.queue, s.seen[to] = append(s.queue, detour{to, first}), true
		}
	}
	return first, false
}
