package crowd

import (
	"cmp"
	"image"
	"slices"
)

// In a corridor one cell wide, a unit that pushes another may drive it into a dead end, or past its own goal, and
// neither gets on. They must change order instead. So the pusher backs out and draws the other after it, as far as a junction.
//
//	#######        ##A####        ##B####
//	..AB..#   →    ..B...#   →    ...A..#      A is bound for the far end, and B for the way out.
//	## ####        ## ####        ## ####

// These trade the time of a step against how soon units get out of a long dead end.
const (
	longestCorridor = 1 << 14 // that a unit looks along
	nearGoal        = 12      // moves
	farLookOdds     = 16
	swapMemory      = 4 // steps
)

// swapPartner returns the unit that one must change order with, or nobody.
func (c *Crowd) swapPartner(i, pusher int32) int32 {
	if c.agents[i].status != Underway {
		return nobody
	}
	at, ahead := c.units[i].At, c.agents[i].wish.to
	other := c.standingAt(ahead)
	switch {
	case other != nobody && !c.agents[other].decided && c.mayBlock(other, i) && c.mustPass(i, other, at, ahead) && c.canBackOut(i, ahead, at):
		return other
	// A unit that is pushed into a corridor which it would block steps aside, and lets the pusher go in first.
	case pusher != nobody && ahead != c.units[pusher].At && c.mayBlock(i, pusher) && c.mustPass(pusher, i, at, ahead) && c.canBackOut(i, ahead, at):
		return pusher
	}
	return nobody
}

// mayBlock rules out, with no look along the corridor, a unit that is getting on and leads away from the one behind it.
func (c *Crowd) mayBlock(front, behind int32) bool {
	a := &c.agents[front]
	return !c.areAlike(front, behind) && (a.status != Underway || a.wish.to == c.units[behind].At || c.roster.records[front].stalled > 0)
}

// mustPass reports whether to push a unit on along a corridor, from two cells in a row, would only leave it wanting to come back.
func (c *Crowd) mustPass(pusher, pushed int32, behind, front image.Point) bool {
	a, b := &c.units[pusher], &c.units[pushed]
	restBehind, restInFront := a.rest(behind), a.rest(front)
	if !c.isWorthALook(pusher, restInFront/(restBehind-restInFront)) {
		return false
	}
	for looked := 1; restInFront < restBehind; looked++ {
		onward, ways := c.waysOn(a, front, behind)
		switch {
		case ways == 0:
			return b.rest(behind) <= b.rest(front)
		case ways > 1 || looked == longestCorridor:
			return false
		}
		behind, front = front, onward.to
		restBehind, restInFront = restInFront, onward.rest
	}
	return a.isBoundFor(behind) && b.rest(behind) < b.rest(front)
}

// isWorthALook is given about how many moves a pusher has to go. Only a corridor that holds its goal can call for a swap, so
// one that is far from there looks only if it is in the middle of a swap, or now and then if it is stalled.
func (c *Crowd) isWorthALook(pusher int32, movesLeft float64) bool {
	r := &c.roster.records[pusher]
	return movesLeft <= nearGoal || c.steps < r.swapsUntil || r.stalled > 0 && c.chance(r.id)%farLookOdds == 0
}

// canBackOut reports whether a unit comes to a junction, if it goes from its own cell away from one ahead.
func (c *Crowd) canBackOut(i int32, ahead, at image.Point) bool {
	for first, looked := ahead, 0; at != first && looked < longestCorridor; looked++ {
		onward, ways := c.waysOn(&c.units[i], at, ahead)
		if ways != 1 {
			return ways > 1
		}
		ahead, at = at, onward.to
	}
	return false
}

// An exit is where a free move leads, with the length that is left from there.
type exit struct {
	to   image.Point
	rest float64
}

// waysOn counts the cells, up to two, to which a unit could make way from one, but for the one that it came from. It also returns one of them.
func (c *Crowd) waysOn(u *Unit, at, cameFrom image.Point) (onward exit, ways int) {
	var room [8]exit
	for _, e := range c.appendExits(room[:0], u, at) {
		if e.to == cameFrom || ways == 1 && e.to == onward.to || c.isTakenForGood(u, e.to) {
			continue
		}
		onward, ways = e, ways+1
		if ways == 2 {
			break
		}
	}
	return onward, ways
}

// appendExits appends a unit's from a cell, as far as the list has room.
func (c *Crowd) appendExits(exits []exit, u *Unit, at image.Point) []exit {
	moves := c.legalMoves(u, at)
	for k := range moves {
		if m := &moves[k]; isFree(m) && m.Step.At != at && len(exits) < cap(exits) {
			exits = append(exits, exit{m.Step.At, m.RestLength})
		}
	}
	return exits
}

// isTakenForGood reports whether a cell has a unit that stands fast, or is a dead end with one that has arrived.
func (c *Crowd) isTakenForGood(u *Unit, at image.Point) bool {
	other := c.standingAt(at)
	if other == nobody {
		return false
	}
	var room [2]exit
	status := c.agents[other].status
	return status == StandingFast || status == Arrived && len(c.appendExits(room[:0], u, at)) < 2
}

// backOut tries a unit's choices from the worst up. If it can take the worst, it draws its partner onto the cell that it leaves.
func (c *Crowd) backOut(i, partner int32) bool {
	c.roster.records[i].swapsUntil, c.roster.records[partner].swapsUntil = c.steps+swapMemory, c.steps+swapMemory
	c.push.metStranger = true
	first, own := len(c.choices), c.claims.toWrite(c.units[i].At)
	c.rank(i, nobody, true)
	defer c.dropChoices(first)
	slices.Reverse(c.choices[first:])
	claimed := own.coming
	own.coming = cmp.Or(claimed, i+1) // or those that it pushes could come round onto the cell, ahead of its partner
	for k := first; k < len(c.choices); k++ {
		if !c.try(i, &c.choices[k].move) {
			continue
		}
		own.coming = claimed
		if k == first {
			c.draw(partner, c.units[i].At)
		}
		return true
	}
	return c.stay(i)
}

// draw moves a unit onto a cell that has been left, if it can.
func (c *Crowd) draw(i int32, to image.Point) {
	if c.agents[i].decided {
		return
	}
	first := len(c.choices)
	c.rank(i, nobody, true)
	defer c.dropChoices(first)
	for _, way := range c.choices[first:] {
		if way.to == to && !c.collides(i, &way.move) {
			c.decide(i, way.move)
			return
		}
	}
}
