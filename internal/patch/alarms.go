package patch

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper/internal/run"
)

// alarms says which patches a plane must wake, and when: those that the planes one price below it opened, at the keys that they had there.
type alarms struct {
	openings []opening // of all the planes so far, in order
	rounds   []round   // for each of those planes that has labels
	first    int       // of the openings of the plane under way

	ringing []round // what that plane has yet to wake
	next    opening // the first of those, or one with noKey

	plane      int32   // counts from 1
	silencedIn []int32 // by id in the planes, the last that needed no more alarms for it
}

// An opening is a patch's first visit in some plane. No label that it got there has a bound below the key.
type opening struct {
	key    key
	stored int32 // its id in the planes
}

// A round is the openings of one plane.
type round struct {
	amount     int64
	first, end int
}

func (a *alarms) reset() {
	clear(a.silencedIn)
	a.openings, a.rounds, a.silencedIn, a.plane = a.openings[:0], a.rounds[:0], a.silencedIn[:0], 0
}

func (a *alarms) beginPlane() {
	a.first, a.ringing, a.next, a.plane = len(a.openings), a.ringing[:0], opening{key: noKey}, a.plane+1
}

// set is given the amount of a plane that has begun, and all the prices.
func (a *alarms) set(r *run.Run, amount int64, prices []int64) {
	byAmount := func(r round, amount int64) int { return cmp.Compare(r.amount, amount) }
	for _, price := range prices {
		if i, found := slices.BinarySearchFunc(a.rounds, amount-price, byAmount); found {
			a.ringing = run.Push(r, a.ringing, a.rounds[i])
		}
	}
	a.findNext()
}

// findNext passes over the patches that are open already, as most are, since routes that spend more come sooner.
func (a *alarms) findNext() {
	a.next.key = noKey
	for i := range a.ringing {
		round := &a.ringing[i]
		for round.first < round.end && a.silencedIn[a.openings[round.first].stored] == a.plane {
			round.first++
		}
		if round.first < round.end && a.openings[round.first].key < a.next.key {
			a.next = a.openings[round.first]
		}
	}
}

// silence ends a patch's alarms in this plane, and reports false if they had ended already.
func (a *alarms) silence(r *run.Run, stored int32) bool {
	if int(stored) >= len(a.silencedIn) {
		a.silencedIn = run.Resize(r, a.silencedIn, int(stored)+1)
	}
	before := a.silencedIn[stored]
	a.silencedIn[stored] = a.plane
	return before != a.plane
}

func (a *alarms) noteOpening(r *run.Run, o opening) {
	a.silence(r, o.stored)
	a.openings = run.Push(r, a.openings, o)
}

func (a *alarms) endPlane(r *run.Run, amount int64, hasLabels bool) {
	if hasLabels {
		a.rounds = run.Push(r, a.rounds, round{amount, a.first, len(a.openings)})
	} else {
		a.openings = a.openings[:a.first]
	}
}
