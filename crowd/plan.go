package crowd

import (
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// This file is PIBT. A unit claims a cell before it asks the one that stands there to leave, so that one cannot stay,
// nor take the first one's cell. If it can go nowhere else it takes its own cell back, and the first tries its next choice.
// A unit that fails has moved no other, and each decides once a step.
//
// Two units are alike if they have the same field and the same budget, and are otherwise strangers.

// nobody is the index of no unit.
const nobody int32 = -1

func (c *Crowd) standingAt(p image.Point) int32 { return c.cellAt(p).standing - 1 }

// lead plans for a unit that nobody pushes.
func (c *Crowd) lead(i int32) {
	c.metStranger = false
	c.plan(i, nobody, false)
	if c.metStranger {
		c.roster.records[i].inVain++
	}
}

// plan decides a unit's move, and reports whether it leaves its cell. The pusher, if there is one, has claimed that cell.
// byStranger says that a stranger is among those that push.
func (c *Crowd) plan(i, pusher int32, byStranger bool) bool {
	a := &c.agents[i]
	c.metStranger = c.metStranger || byStranger
	if pusher == nobody && a.status != Underway {
		return c.stay(i)
	}
	if partner := c.swapPartner(i, pusher); partner != nobody {
		return c.backOut(i, partner)
	}
	if c.maySkipRanking(i) && c.try(i, &a.wish, byStranger) {
		return true
	}
	if !byStranger && c.isStillQueued(i) {
		a.status = Queued
		return c.stay(i)
	}
	first := len(c.choices)
	forward := c.rank(i, pusher)
	defer c.dropChoices(first)
	if c.tryEach(i, first, first+forward, byStranger) {
		return true
	}
	if !byStranger && c.isQueued(i, c.choices[first:][:forward]) {
		if a.status == Underway {
			a.status = Queued
		}
		return c.stay(i)
	}
	if pusher == nobody {
		if !c.shouldGoRound(i) {
			return c.stay(i)
		}
		c.agents[i].stepsAside = true
	}
	return c.tryEach(i, first+forward, len(c.choices), byStranger) || c.stay(i)
}

// maySkipRanking reports whether a unit may try its wish before it lists its other moves, which takes several times as long.
// One of those may be as good, and disturb no stranger.
func (c *Crowd) maySkipRanking(i int32) bool {
	r := &c.roster.records[i]
	if c.agents[i].status != Underway || r.steppedAside || r.stalled > 1 && c.isTimeToLookRound(i) {
		return false
	}
	other := c.standingAt(c.agents[i].wish.to)
	return other == nobody || c.agents[other].decided || c.areAlike(i, other)
}

// lookRoundOdds trades the time of a step against how soon a unit that is not getting on finds another way.
const lookRoundOdds = 4

// isTimeToLookRound is true now and then, by chance, so that no unit repeats one mistake for ever.
func (c *Crowd) isTimeToLookRound(i int32) bool { return c.chance(c.units[i].ID)%lookRoundOdds == 0 }

// isStillQueued spares a unit that was queued the look at all its ways, on most steps.
func (c *Crowd) isStillQueued(i int32) bool {
	return c.roster.records[i].wasQueued && c.agents[i].status == Underway && c.isHeldByItsOwn(i, c.agents[i].wish.to) && !c.isTimeToLookRound(i)
}

// areAlike reports whether two units would do the same on any cell, so that nothing is gained if one passes the other.
func (c *Crowd) areAlike(i, j int32) bool {
	return c.units[i].Field == c.units[j].Field && c.units[i].Budget == c.units[j].Budget
}

// tryEach is given a range of the choices, which may move in memory meanwhile.
func (c *Crowd) tryEach(i int32, first, end int, byStranger bool) bool {
	for k := first; k < end; k++ {
		if c.try(i, &c.choices[k].move, byStranger) {
			return true
		}
	}
	return false
}

// try makes a move the unit's if it collides with none so far, and any unit in the way can leave.
func (c *Crowd) try(i int32, m *move, byStranger bool) bool {
	if c.collides(i, m) {
		return false
	}
	c.decide(i, *m)
	other := c.standingAt(m.to)
	return other == nobody || c.agents[other].decided || c.plan(other, i, byStranger || !c.areAlike(i, other))
}

func (c *Crowd) decide(i int32, m move) {
	c.agents[i].move, c.agents[i].decided = m, true
	c.cellAt(m.to).coming = i + 1
}

// stay returns false, as plan does for a unit that stays.
func (c *Crowd) stay(i int32) bool {
	c.decide(i, c.units[i].staying())
	return false
}

// collides reports whether a unit's move would meet one that is decided: on its last cell, head on, or across a diagonal.
func (c *Crowd) collides(i int32, m *move) bool {
	from := c.units[i].At
	if c.cellAt(m.to).coming != 0 || c.moveBetween(m.to, from) != nil {
		return true
	}
	if from.X == m.to.X || from.Y == m.to.Y || m.action > sapper.Break {
		return false
	}
	a, b := image.Pt(from.X, m.to.Y), image.Pt(m.to.X, from.Y)
	isStep := func(m *move) bool { return m != nil && m.action <= sapper.Break }
	return isStep(c.moveBetween(a, b)) || isStep(c.moveBetween(b, a))
}

// moveBetween returns the decided move from one cell to another, or nil.
func (c *Crowd) moveBetween(from, to image.Point) *move {
	i := c.standingAt(from)
	if i == nobody || c.cellAt(to).coming != i+1 {
		return nil
	}
	return &c.agents[i].move
}

// isQueued reports whether a unit is on its goal, or each of its ways forward is held by one like it that is, or that is queued.
// Such units do not make way for each other, so a crowd comes to rest round a goal that cannot hold it.
func (c *Crowd) isQueued(i int32, forward []choice) bool {
	isOpen := func(way choice) bool { return !c.isHeldByItsOwn(i, way.to) }
	return c.agents[i].status == Arrived || len(forward) > 0 && !slices.ContainsFunc(forward, isOpen)
}

// isHeldByItsOwn reports whether a unit like another is to stay on a cell, since it has arrived or is queued.
func (c *Crowd) isHeldByItsOwn(i int32, at image.Point) bool {
	other := c.standingAt(at)
	return other != nobody && c.areAlike(i, other) && c.agents[other].status != Underway && c.cellAt(at).coming == other+1
}

// shouldGoRound reports whether a unit that cannot get on should step aside. Its field knows nothing of one that stands fast.
func (c *Crowd) shouldGoRound(i int32) bool {
	other := c.standingAt(c.agents[i].wish.to)
	return other != nobody && c.agents[other].status == StandingFast
}
