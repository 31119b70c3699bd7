package crowd

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"
)

// A roster remembers the units of the last step. One that is missing from a step is forgotten.
//
// PIBT gives the highest priority to the unit that has been on its way the longest. Every step adds the same to each, so
// the order never needs sorting: a unit keeps its place, and goes to the back when it has nowhere further to go.
type roster struct {
	records []record // by the index of a unit
	order   []int32  // those indexes, from the highest priority down

	// Scratch.
	indexOf     map[int]int32 // by ID
	earlier     []record
	first, last []int32
}

// A record is what the crowd remembers of one unit.
type record struct {
	id      int
	stalled int
	// behind is how much length it has lost since it was nearest its goal. It counts only the unit's
	// own moves, so an edit that lengthens the way does not make it look stuck.
	behind float64
	// inVain counts the steps on which it has pushed a stranger, or drawn one, since it last got on.
	inVain int
	// patience is how many of those it is allowed, once it has given up before.
	patience int
	// swapsUntil is the count of steps up to which it is taken to be changing order with another; see swap.go.
	swapsUntil uint64

	// goesAfter is 1 more than the index of a unit that is to have its place in the order, or 0.
	goesAfter int32
	isMovedUp bool

	// Of the last step.
	stoppedAt  image.Point // where its detour began
	isOnDetour bool
	wasQueued  bool
	isKnown    bool // it was in the last step
	ahead      lookahead
}

// weigh notes a move, given the lengths that the unit had to go before and after it.
func (r *record) weigh(before, after float64) {
	switch behind := r.behind + after - before; {
	case behind < -tie*before:
		r.stalled, r.behind = 0, 0
	case behind > tie*before && !math.IsInf(after, 1):
		r.stalled, r.behind = r.stalled+1, behind
	default:
		r.stalled, r.behind = r.stalled+1, 0
	}
}

// call makes the roster that of a step's units. After an error it is as it was.
func (r *roster) call(units []Unit) error {
	if r.lists(units) {
		return nil
	}
	if err := r.index(units); err != nil {
		return err
	}
	r.rewrite(units)
	return nil
}

// lists reports whether the units are those of the last step, in the same places.
func (r *roster) lists(units []Unit) bool {
	if len(units) != len(r.records) {
		return false
	}
	for i := range units {
		if units[i].ID != r.records[i].id {
			return false
		}
	}
	return true
}

func (r *roster) index(units []Unit) error {
	if r.indexOf == nil {
		r.indexOf = make(map[int]int32, len(units))
	}
	clear(r.indexOf)
	for i := range units {
		r.indexOf[units[i].ID] = int32(i)
		if len(r.indexOf) <= i {
			return fmt.Errorf("two units have the ID %d", units[i].ID)
		}
	}
	return nil
}

// rewrite keeps the order of the units that have stayed, and puts the new ones after them.
func (r *roster) rewrite(units []Unit) {
	r.records, r.earlier = slices.Grow(r.earlier[:0], len(units))[:len(units)], r.records
	kept := r.order[:0]
	for _, old := range r.order {
		if i, stays := r.indexOf[r.earlier[old].id]; stays {
			r.records[i], kept = r.earlier[old], append(kept, i)
		}
	}
	clear(r.earlier) // which begins the next list, and must keep no field alive
	r.order = kept
	for i := range units {
		if !r.records[i].isKnown {
			r.records[i], r.order = record{id: units[i].ID, isKnown: true}, append(r.order, int32(i))
		}
	}
	slices.SortFunc(r.order[len(kept):], func(a, b int32) int { return cmp.Compare(units[a].ID, units[b].ID) })
}

// firstPatience trades how soon units get out of a loop against the length of a swap that is left to finish at the first try.
const firstPatience = 32

// givesUp reports whether the unit has had its way for long and gained nothing. Units in a tight spot can go round a loop for
// ever in one order, and get out of it in another. Its patience grows each time, so that a long manoeuvre is finished in the end.
func (r *record) givesUp() bool {
	if r.inVain <= max(r.patience, firstPatience) {
		return false
	}
	r.inVain, r.patience = 0, r.inVain+r.inVain/4
	return true
}

// putBefore makes a unit go just before one that is ahead of it, from the next step on.
func (r *roster) putBefore(i, other int32) {
	r.records[other].goesAfter, r.records[i].isMovedUp = i+1, true
}

// reorder does that. It sends to the back the units that a step has left with nowhere to go, and those that give up.
func (r *roster) reorder(units []Unit) {
	r.first, r.last = r.first[:0], r.last[:0]
	for _, i := range r.order {
		record := &r.records[i]
		if record.goesAfter != 0 {
			r.first = append(r.first, record.goesAfter-1)
		}
		switch {
		case record.isMovedUp:
		case units[i].Status == Underway && !record.givesUp():
			r.first = append(r.first, i)
		default:
			r.last = append(r.last, i)
		}
		record.goesAfter, record.isMovedUp = 0, false
	}
	copy(r.order[copy(r.order, r.first):], r.last)
}
