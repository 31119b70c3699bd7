package crowd

import (
	"image"

	"github.com/sapper/sapper"
)

// This file is PIBT. A unit claims a cell before it asks the one that stands there to leave, so that one cannot stay,
// nor take the first one's cell. If it can go nowhere else it takes its own cell back, and the first tries its next choice.
// A unit that fails has moved no other, and each decides once a step.
//
// Two units are alike if they have the same field and the same budget, and are otherwise strangers.

// nobody is the index of no unit.
const nobody int32 = -1

// A push is the planning for one unit that nobody pushes, and for all who must make way for it.
type push struct {
	leader      int32
	metStranger bool
	cornered    int32 // the first stranger that is underway, and could not make way; or nobody
}

func (c *Crowd) standingAt(p image.Point) int32 { return c.claims.at(p).standing - 1 }

// areAlike reports whether two units would do the same on any cell, so that nothing is gained if one passes the other.
func (c *Crowd) areAlike(i, j int32) bool {
	return c.units[i].Field == c.units[j].Field && c.units[i].Budget == c.units[j].Budget
}

// lead plans a push. If that fails against a stranger with nowhere to go, as in a full room, the stranger goes first from now on.
func (c *Crowd) lead(i int32) {
	c.push = push{leader: i, cornered: nobody}
	moves := c.plan(i, nobody)
	if c.push.metStranger {
		c.roster.records[i].inVain++
	}
	if !moves && c.push.cornered != nobody {
		c.roster.putBefore(c.push.cornered, i)
	}
}

// plan decides a unit's move, and reports whether it leaves its cell. The pusher, if there is one, has claimed that cell.
func (c *Crowd) plan(i, pusher int32) bool {
	a := &c.agents[i]
	if pusher == nobody && a.status != Underway {
		return c.stay(i)
	}
	if partner := c.swapPartner(i, pusher); partner != nobody {
		return c.backOut(i, partner)
	}
	if c.maySkipRanking(i) && c.try(i, &a.wish) {
		return true
	}
	if c.staysQueued(i) || pusher == nobody && a.isOnDetour {
		return c.stay(i)
	}
	first := len(c.choices)
	forward := c.rank(i, pusher, pusher != nobody)
	defer c.dropChoices(first)
	switch {
	case c.tryEach(i, first, first+forward):
		return true
	case c.holdsItsPlace(i, c.choices[first:][:forward]):
		return c.stay(i)
	}
	return c.tryEach(i, first+forward, len(c.choices)) || c.stay(i)
}

// maySkipRanking reports whether a unit may try its wish before it lists its other moves, which takes several times as long.
// One of those may be as good, and disturb no stranger.
func (c *Crowd) maySkipRanking(i int32) bool {
	a := &c.agents[i]
	if a.isOnDetour {
		return true
	}
	if a.status != Underway || c.roster.records[i].stalled > 1 && c.isTimeToLookRound(i) {
		return false
	}
	other := c.standingAt(a.wish.to)
	return other == nobody || c.agents[other].decided || c.areAlike(i, other)
}

// lookRoundOdds trades the time of a step against how soon a unit that is not getting on finds another way.
const lookRoundOdds = 4

// isTimeToLookRound is true now and then, by chance, so that no unit repeats one mistake for ever.
func (c *Crowd) isTimeToLookRound(i int32) bool { return c.chance(c.units[i].ID)%lookRoundOdds == 0 }

// tryEach is given a range of the choices, which may move in memory meanwhile.
func (c *Crowd) tryEach(i int32, first, end int) bool {
	for k := first; k < end; k++ {
		if c.try(i, &c.choices[k].move) {
			return true
		}
	}
	return false
}

// try makes a move the unit's if it collides with none so far, and any unit in the way can leave.
func (c *Crowd) try(i int32, m *move) bool {
	if c.collides(i, m) {
		return false
	}
	c.decide(i, *m)
	other := c.standingAt(m.to)
	if other == nobody || c.agents[other].decided {
		return true
	}
	isStranger, cornered := !c.areAlike(other, c.push.leader), c.push.cornered
	c.push.metStranger = c.push.metStranger || isStranger
	leaves := c.plan(other, i)
	if !leaves && isStranger && cornered == nobody && c.agents[other].status == Underway {
		c.push.cornered = other
	}
	return leaves
}

func (c *Crowd) decide(i int32, m move) {
	c.agents[i].move, c.agents[i].decided = m, true
	c.claims.toWrite(m.to).coming = i + 1
}

// stay returns false, as plan does for a unit that stays.
func (c *Crowd) stay(i int32) bool {
	c.decide(i, c.units[i].staying())
	return false
}

// collides reports whether a unit's move would meet one that is decided: on its last cell, head on, or across a diagonal.
func (c *Crowd) collides(i int32, m *move) bool {
	from := c.units[i].At
	if c.claims.at(m.to).coming != 0 || c.moveBetween(m.to, from) != nil {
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
	if i == nobody || c.claims.at(to).coming != i+1 {
		return nil
	}
	return &c.agents[i].move
}
