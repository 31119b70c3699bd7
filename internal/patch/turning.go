package patch

import (
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A TurnSearch is a [Search] in which turning costs. Its visits run [kernel.Turn], so each cell has a length for each
// facing, and no turn on the spot lowers any of those. A cell's bound is that of its least.
type TurnSearch[L kernel.Lane] struct {
	Search[L]
	facings *Facings[L]
	turn    kernel.Turn[L]
}

// TurnKnows is the features that it knows. It takes no leap.
const TurnKnows = (Knows | model.Turning) &^ (model.Hexagons | model.LargeBreaks | model.Jumps | model.LongJumps | model.AnyLinks | model.Wrapped | model.Vertical)

// TakesNoLeap reports whether a problem within TurnKnows has none.
func TakesNoLeap(p *engine.Problem) bool { return leapKindsOf(p) == 0 }

// Begin overwrites some lengths and their facings with those of the roots alone, and queues them.
func (s *TurnSearch[L]) Begin(r *run.Run, plan *Plan[L], lengths *Lengths[L], into *Facings[L]) {
	p, w := plan.Problem, plan.Problem.World
	s.Search.Begin(r, plan, lengths)
	s.facings, s.turn.Notch = into, plan.Weights.Move(w.Rules.TurnLength, 0)
	into.reset(r, lengths, s.turn.Notch)

	into.first = p.Facing
	if plan.Sense == Backward {
		into.first = geom.AnyFacing
	}
	notches := &geom.NotchesAmong(w.Directions)[into.first]
	for id := range int32(len(lengths.patches)) {
		for root := range lengths.leapsFrom(lengths.patches[id].lastLeap) {
			r.Worked(1)
			index := indexInPart(lengths.PointOf(int(root.cell)))
			for d := range into.partsOf(id) {
				own, turned := &into.partsOf(id)[d][index], root.weight
				for range notches[geom.FacingAlong(geom.Direction(d))] { // as the kernel adds them
					turned = plan.Weights.sum(turned, s.turn.Notch)
				}
				*own = min(*own, turned)
				s.kernel.Highest[0] = max(s.kernel.Highest[0], *own)
			}
		}
	}
}

// Visit visits the next patch. Call LeastKey first, to see that there is one.
func (s *TurnSearch[L]) Visit(r *run.Run) {
	f := s.lengths
	s.take(r, s.queue.least().id)
	r.Worked(workPerVisit * s.facings.count / 4)
	s.facings.grow(r)
	place := f.placeOf(&s.visited)
	for i, id := range [4]int32{f.ids[place], f.ids[place+1], f.ids[place+f.stride], f.ids[place+f.stride+1]} {
		s.turn.Facings[i] = s.facings.partsOf(id)
	}
	s.placeKernel()
	s.turn.Visit(r.Instructions, s.kernel)
	s.Propagate(r)
}

// TellsTurnsApart returns false if a real length is so great that it could swallow a turn. No route could be traced through that.
func (s *TurnSearch[L]) TellsTurnsApart() bool {
	const leastShare = 0x1p-44
	return !kernel.IsReal[L]() || float64(s.Highest())*leastShare < float64(s.turn.Notch)
}

// End lets go of the lengths, which may then outlive the search.
func (s *TurnSearch[L]) End() {
	s.Search.End()
	s.facings, s.turn.Facings = nil, [4][]kernel.Part[L]{}
}
