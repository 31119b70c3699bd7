package patch

import (
	"image"
	"sync"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A plateau is cells of one length that tight moves join: moves with no weight, or with one too small to
// change a real sum. The lengths do not tell the way across it, so a breadth-first search finds the
// nearest cell that is a root or leads lower.
//
// That search tries the moves in a fixed order. So the way from any cell on a way that it has found is the rest
// of that way, and to remember it changes no route. A unit that asks for each next step then pays only once.
type plateaus struct {
	sync.Mutex                // since a field has many readers
	marks      []plateauMarks // by part; empty until a route meets a plateau

	// The scratch of one search.
	frontier, next []image.Point
	touched        []int32          // the parts in which it has seen a cell
	leaps          [][2]image.Point // the two ends of each that it took, in order
}

// plateauMarks is for the cells of a part. Each has the way by which the search under way came to it,
// and the way on from it, if an earlier search has found that.
type plateauMarks struct{ cameBy, onward [pitch * pitch]way }

// A way is a move back toward the root: 1 more than the heading of a step, or one of these.
type way = uint8

const (
	noWay  way = 0
	byLeap way = 9
)

func (p *plateaus) forget() { p.marks = p.marks[:0] }

// crossPlateau goes to the next cell on the way off a plateau.
func (t *tracer[L]) crossPlateau() {
	p := &t.plateaus
	p.Lock()
	defer p.Unlock()
	parts := len(t.patches)
	if t.planes != nil {
		parts = len(t.plane.parts)
	}
	p.marks = append(p.marks, make([]plateauMarks, parts-len(p.marks))...)
	start := t.step().At
	onward := &t.marksOf(start).onward[indexInPart(start)]
	if *onward == noWay {
		scout := *t
		t.markWay(start, scout.findExit(start))
	}
	t.standOn(t.step()) // in the patch where the search found the way
	t.goBackBy(*onward)
}

func (t *tracer[L]) marksOf(at image.Point) *plateauMarks {
	number, _ := t.partOf(at)
	return &t.plateaus.marks[number]
}

// goBackBy takes a move if it is tight, even from a cell of the same length.
func (t *tracer[L]) goBackBy(w way) bool {
	if w == byLeap {
		return t.leapBack(t.weights.After(t.length))
	}
	return t.directions>>(w-1)&1 != 0 && t.stepBack(w-1, t.weights.After(t.length))
}

// findExit returns the nearest cell that is a root or leads lower.
func (t *tracer[L]) findExit(start image.Point) image.Point {
	p := &t.plateaus
	t.comeTo(start, start, noWay+1) // by any way, so that it counts as seen
	for len(p.next) > 0 {
		p.frontier, p.next = p.next, p.frontier[:0]
		for _, here := range p.frontier {
			t.standOn(model.Step{At: here})
			if t.descend() || t.isOnRoot() {
				return here
			}
			for w := noWay + 1; w <= byLeap; w++ {
				if t.isNew(here, w) && t.goBackBy(w) {
					t.comeTo(t.step().At, here, w)
					t.standOn(model.Step{At: here})
				}
			}
		}
	}
	panic("patch: a cell has a length, but no way to a root")
}

// isNew returns false if a move would lead to a cell that the search has seen. That is quicker to learn than whether it is tight.
func (t *tracer[L]) isNew(from image.Point, w way) bool {
	at := t.Onward(from, geom.Opposite(w-1))
	return w == byLeap || t.Has(at) && t.marksOf(at).cameBy[indexInPart(at)] == noWay
}

func (t *tracer[L]) comeTo(at, from image.Point, w way) {
	p := &t.plateaus
	id, _ := t.partOf(at)
	cameBy := &p.marks[id].cameBy
	if cameBy[indexInPart(at)] != noWay {
		return
	}
	if *cameBy == [pitch * pitch]way{} {
		p.touched = append(p.touched, id)
	}
	cameBy[indexInPart(at)], p.next = w, append(p.next, at)
	if w == byLeap {
		p.leaps = append(p.leaps, [2]image.Point{from, at})
	}
}

// markWay notes the way on for each cell from a start to the exit that was found for it, and clears the scratch.
func (t *tracer[L]) markWay(start, exit image.Point) {
	p := &t.plateaus
	for at := exit; at != start; {
		w := t.marksOf(at).cameBy[indexInPart(at)]
		if w == byLeap {
			for p.leaps[len(p.leaps)-1][1] != at { // the way passes ever earlier ones
				p.leaps = p.leaps[:len(p.leaps)-1]
			}
			at = p.leaps[len(p.leaps)-1][0]
		} else {
			at = t.Onward(at, w-1)
		}
		t.marksOf(at).onward[indexInPart(at)] = w
	}
	for _, id := range p.touched {
		clear(p.marks[id].cameBy[:])
	}
	p.next, p.touched, p.leaps = p.next[:0], p.touched[:0], p.leaps[:0]
}
