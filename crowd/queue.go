package crowd

import "image"

// In plain PIBT, units that want one cell push each other off it for ever. Here a unit that has arrived does not make way for a leader
// that is bound for the same cell, and nor do those that wait behind it. So a crowd comes to rest round a goal that cannot hold it.

// holdsItsPlace is for a unit that cannot get on, and is given its ways forward. It also finds whether the unit is queued.
func (c *Crowd) holdsItsPlace(i int32, forward []choice) bool {
	a := &c.agents[i]
	if a.status == Arrived {
		return c.waitsBehind(c.push.leader, i)
	}
	for k := range forward {
		if !c.isHeldAgainst(i, forward[k].to) {
			return false
		}
	}
	return len(forward) > 0 && c.queueBehind(i, c.standingAt(forward[0].to))
}

// staysQueued spares a unit that was queued the look at all its ways, on most steps.
func (c *Crowd) staysQueued(i int32) bool {
	a := &c.agents[i]
	if !c.roster.records[i].wasQueued || a.status != Underway || c.isTimeToLookRound(i) {
		return false
	}
	return c.isHeldAgainst(i, a.wish.to) && c.queueBehind(i, c.standingAt(a.wish.to))
}

// queueBehind puts a unit in another's queue, unless it must make way for a leader that is bound elsewhere.
func (c *Crowd) queueBehind(i, other int32) bool {
	if leader := c.push.leader; leader != i && !c.waitsBehind(leader, other) {
		return false
	}
	c.agents[i].status, c.agents[i].head = Queued, c.agents[other].head
	return true
}

// isHeldAgainst reports whether a unit is to stay on a cell, and another should wait behind it.
func (c *Crowd) isHeldAgainst(i int32, at image.Point) bool {
	other := c.standingAt(at)
	if other == nobody || c.claims.at(at).coming != other+1 {
		return false
	}
	status := c.agents[other].status
	return status != Underway && status != NoRoute && c.waitsBehind(i, other)
}

// waitsBehind reports whether a unit is bound for where another is, or for the head of its queue.
func (c *Crowd) waitsBehind(i, other int32) bool {
	u, head := &c.units[i], &c.units[c.agents[other].head]
	return u.Field == head.Field || u.isBoundFor(head.At)
}

// isBoundFor reports whether a unit would have arrived on a cell.
func (u *Unit) isBoundFor(at image.Point) bool {
	step, _, err := u.Field.Next(at, u.Budget)
	return err == nil && step.At == at
}
