package crowd

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
)

// tie is the share by which two lengths may differ, and count as equal.
const tie = 1e-12

// A choice is a move that a unit may try.
type choice struct {
	move
	order int64 // the field's rank, and then the tie-break
}

// legalMoves overwrites the last list. The step has checked the unit, so this cannot fail.
func (c *Crowd) legalMoves(u *Unit, from image.Point) []sapper.Move {
	c.moves, _ = u.Field.LegalMoves(from, u.Facing, u.Budget, c.moves)
	return c.moves
}

// rank appends a unit's choices, best first, and returns how many lead forward: it would sooner take those than wait.
//
// The others are only for making way, and are left out if it will not. To make way a unit
// spends nothing, breaks no wall, and goes nowhere that has no route.
func (c *Crowd) rank(i, pusher int32, mayMakeWay bool) (forward int) {
	u, status, first := &c.units[i], c.agents[i].status, len(c.choices)
	ties := c.tieBreakFor(i, pusher)
	moves := c.legalMoves(u, u.At)
	tolerance, rank := toleranceOf(&c.roster.records[i].ahead, status, moves), 0
	for k := range moves {
		m := &moves[k]
		if k > 0 && !isTied(m, &moves[k-1]) {
			rank++
		}
		switch {
		case m.Step.At == u.At:
			continue
		case len(c.choices) == first+forward && tolerance.prefers(m):
			forward++
		case !mayMakeWay || !isFree(m) || math.IsInf(m.RestLength, 1) && status != NoRoute:
			continue
		}
		order := int64(rank)<<16 | ties.order(m.Step.At, c.standingAt(m.Step.At) != nobody)
		c.choices = append(c.choices, choice{moveOf(m), order})
	}
	byOrder := func(a, b choice) int { return cmp.Compare(a.order, b.order) }
	slices.SortFunc(c.choices[first:][:forward], byOrder)
	slices.SortFunc(c.choices[first+forward:], byOrder)
	return forward
}

// A tieBreak orders moves that are equally good. It keeps out of the pusher's way, then disturbs nobody, and then leaves it to chance.
type tieBreak struct {
	inTheWay   image.Point // where the pusher will want to go next
	luck       uint64
	isCareless bool // chance alone decides, so that no habit leads round a loop for ever
}

// carelessOdds trades a little length against how soon such a loop ends.
const carelessOdds = 16

func (c *Crowd) tieBreakFor(i, pusher int32) tieBreak {
	u := &c.units[i]
	t := tieBreak{inTheWay: u.At, luck: c.chance(u.ID) / lookRoundOdds}
	t.isCareless = t.luck%carelessOdds == 0
	if pusher != nobody && !c.areAlike(i, pusher) {
		p := &c.units[pusher]
		if step, _, err := p.Field.Next(u.At, p.Budget); err == nil {
			t.inTheWay = step.At
		}
	}
	return t
}

// order returns a number of 16 bits, which is least for the best.
func (t *tieBreak) order(to image.Point, isTaken bool) int64 {
	t.luck = bits.RotateLeft64(t.luck, -7)
	order := int64(uint8(t.luck))
	if to == t.inTheWay && !t.isCareless {
		order |= 2 << 8
	}
	if isTaken && !t.isCareless {
		order |= 1 << 8
	}
	return order
}

func moveOf(m *sapper.Move) move { return move{m.Step.At, m.Price, m.Step.Action, m.Facing} }

// isFree reports whether a move leaves the unit's budget, and the map, as they were.
func isFree(m *sapper.Move) bool { return m.Price == 0 && m.Step.Action != sapper.Break }

// isTied is given a move, and the one before it in the field's order.
func isTied(m, before *sapper.Move) bool {
	return m.Price+m.RestSpent == before.Price+before.RestSpent && m.Length+m.RestLength <= (before.Length+before.RestLength)*(1+tie)
}

// A tolerance is the worst that a unit takes in place of waiting for a step.
type tolerance struct {
	length, rest float64
	spent        int64
}

// toleranceOf counts a wait as long as the shortest of the unit's moves.
func toleranceOf(l *lookahead, status Status, moves []sapper.Move) tolerance {
	if status == NoRoute || len(moves) == 0 {
		return tolerance{length: -1}
	}
	if status == Arrived { // it may move over to another cell of the goal
		return tolerance{length: math.Inf(1), rest: l.lengthLeft()}
	}
	best, wait := &moves[0], math.Inf(1)
	for k := range moves {
		wait = min(wait, moves[k].Length)
	}
	length := best.Length + best.RestLength
	return tolerance{max(length*(1+tie), (length+wait)*(1-tie)), length, best.Price + best.RestSpent}
}

func (p *tolerance) prefers(m *sapper.Move) bool {
	return m.Length+m.RestLength <= p.length && m.RestLength <= p.rest && m.Price+m.RestSpent <= p.spent
}

func (c *Crowd) dropChoices(first int) { c.choices = c.choices[:first] }

// chance returns a number that looks random, but follows from a unit's ID and the count of steps.
func (c *Crowd) chance(id int) uint64 { return rand.NewPCG(uint64(id), c.steps).Uint64() }
