package patch

import (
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
	sync.Mutex                      // since a field has many readers
	onward     map[int32]model.Step // by cell, on the ways that were found
	frontier   []crossing           // every cell that the search under way has come to
	seen       []uint64             // the same, as a set for each patch that owns some
}

// A crossing is a cell that the search has come to.
type crossing struct {
	cell   int32
	parent int32 // its index in the frontier
	action model.Action
}

func (p *plateaus) forget() { clear(p.onward) }

// crossPlateau returns the next cell on the way off a plateau.
func (t *tracer[L]) crossPlateau() model.Step {
	p := &t.plateaus
	p.Lock()
	defer p.Unlock()
	start := int32(t.CellOf(t.step().At))
	if step, known := p.onward[start]; known {
		return step
	}
	if p.onward == nil {
		p.onward = map[int32]model.Step{}
	}
	exit := t.findExit()
	for c := p.frontier[exit]; c.cell != start; c = p.frontier[c.parent] {
		p.onward[p.frontier[c.parent].cell] = model.Step{At: t.PointOf(int(c.cell)), Action: c.action}
	}
	return p.onward[start]
}

// findExit fills the frontier, and returns the index of the nearest cell that is a root or leads lower.
func (t *tracer[L]) findExit() int {
	p, heading, level := &t.plateaus, t.heading, t.weights.After(t.length)
	p.seen = append(p.seen, make([]uint64, max(len(t.patches)-len(p.seen), 0))...)
	p.frontier = p.frontier[:0]
	t.comeTo(t.step(), 0)
	next := 0
	for ; ; next++ {
		here := model.Step{At: t.PointOf(int(p.frontier[next].cell))}
		t.standOn(here)
		if t.descend() || t.isOnRoot() {
			break
		}
		for ways := t.directions; ways != 0; ways &= ways - 1 {
			if t.stepBack(geom.FirstOf(ways), level) {
				t.comeTo(t.step(), next)
				t.standOn(here)
			}
		}
		if t.leapBack(level) {
			t.comeTo(t.step(), next)
		}
	}
	for _, c := range p.frontier {
		p.seen[t.ownerOf(t.PointOf(int(c.cell)))] = 0
	}
	t.heading = heading
	return next
}

func (t *tracer[L]) comeTo(step model.Step, parent int) {
	p := &t.plateaus
	if seen, cell := &p.seen[t.ownerOf(step.At)], uint64(1)<<indexInPart(step.At); *seen&cell == 0 {
		*seen |= cell
		p.frontier = append(p.frontier, crossing{int32(t.CellOf(step.At)), int32(parent), step.Action})
	}
}
