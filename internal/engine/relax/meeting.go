package relax

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A meeting answers a query from both ends, which takes about a third fewer visits.
//
// One side's estimate is half the distance to the goal less half that to the start, and the
// other's is the negative of that (Ikeda and others, 1994). So a cell's two bounds add up to the
// length of the route through it, and no route that has yet to be found is shorter than the sum of
// the two sides' least keys.
type meeting[L kernel.Lane] struct {
	sides   [2]Search[L] // forward, and backward
	lengths [2]Lengths[L]

	// The best route so far passes through a cell of the patches at this place.
	sum   L // of the cell's two lengths
	at    image.Point
	place int32
}

// solve is that of [engine.Engine]. It gives up if the lanes are too narrow.
func (m *meeting[L]) solve(r *run.Run, p *engine.Problem, answer *engine.Answer) bool {
	if !weigh[L](&m.lengths[0].Weights, p) {
		return false
	}
	m.begin(r, p)
	gauge := &m.lengths[0].Gauge
	limit := gauge.Covering(p.Limit())
	if stopped := m.meet(r, min(limit, gauge.Reach)); stopped != nil {
		return limit <= gauge.Reach || stopped.fitted()
	}
	m.finish(r, min(limit, gauge.Reach))
	if length := gauge.Length(m.units()); !p.Limit().Less(length) {
		m.addRoute(p, p.World.Float(length), answer)
	}
	return true
}

func (m *meeting[L]) begin(r *run.Run, p *engine.Problem) {
	forward, backward := &m.sides[0], &m.sides[1]
	m.lengths[1].Weights, m.sum = m.lengths[0].Weights, kernel.Unreached[L]()
	forward.prepare(r, p, &m.lengths[0], false)
	backward.prepare(r, p, &m.lengths[1], true)
	toStart, toGoal := forward.distanceFrom(p.From), kernel.Distance[L]{}
	if len(p.Goals) == 1 {
		toGoal = forward.distanceFrom(p.Goals[0])
		toGoal.PerLonger, toGoal.PerShorter = toGoal.PerLonger/2, toGoal.PerShorter/2
		toStart.PerLonger, toStart.PerShorter = toStart.PerLonger-toGoal.PerLonger, toStart.PerShorter-toGoal.PerShorter
	}
	forward.estimateBy(toGoal, toStart)
	backward.estimateBy(toStart, toGoal)
	for i := range m.sides {
		m.sides[i].meeting, m.sides[i].other = m, &m.lengths[1-i]
		m.sides[i].plant(r)
	}
}

// meet searches until it has a route within the limit. If there is none, it returns the side
// that has shown so.
func (m *meeting[L]) meet(r *run.Run, limit uint64) *Search[L] {
	for m.units() > limit {
		i := bit.If(m.sides[1].queue.count < m.sides[0].queue.count)
		side, otherKey := &m.sides[i&1], min(m.sides[^i&1].queue.floor, limit)
		p := side.next(r, limit+1-otherKey)
		if p == nil {
			return side
		}
		side.visit(r, p)
	}
	return nil
}

// finish makes sure of the shortest route. The queues are not in exact order, so the forward side
// stops, to have its least key found. That key is returned.
func (m *meeting[L]) finish(r *run.Run, limit uint64) (forwardKey uint64) {
	forward, backward, forwardKey := &m.sides[0], &m.sides[1], limit
	for p := forward.next(r, forwardKey); p != nil; p = forward.next(r, forwardKey) {
		// An old entry can bring a patch up before its key's bucket, and lesser keys may lie between.
		if forwardKey = p.key; forward.queue.calendar.HasReached(model.LengthOf(forwardKey)) {
			forward.queue.calendar.FinishBucket()
		}
	}
	for m.units() > forwardKey {
		p := backward.next(r, m.units()-forwardKey)
		if p == nil {
			break
		}
		backward.visit(r, p)
	}
	return forwardKey
}

// units returns the length of the best route. It is past any gauge's reach if there is none.
func (m *meeting[L]) units() uint64 { return uint64(m.sum - 2*kernel.Origin[L]()) }

func (m *meeting[L]) patchesAt(place int32) (forward, backward *patch[L]) {
	return m.lengths[0].patches.all[m.lengths[0].patchAt[place]], m.lengths[1].patches.all[m.lengths[1].patchAt[place]]
}

// compare looks for a better route through a place that both sides have come to.
func (m *meeting[L]) compare(place int32) {
	forward, backward := m.patchesAt(place)
	for cell, length := range &forward.Lengths {
		if sum := length + backward.Lengths[cell]; sum < m.sum {
			m.offer(forward.pointOf(cell), sum, place)
		}
	}
}

func (m *meeting[L]) offer(at image.Point, sum L, place int32) {
	if sum < m.sum {
		m.sum, m.at, m.place = sum, at, place
	}
}

func (m *meeting[L]) addRoute(p *engine.Problem, length float64, answer *engine.Answer) {
	if !p.Steps {
		answer.Add(length, 0, 0)
		return
	}
	forward, backward := m.patchesAt(m.place)
	cell := forward.cellOf(m.at)
	steps, _ := m.lengths[0].trace(answer.BeginWalk(m.at), position[L]{m.at, forward.Lengths[cell]})
	turnRound(steps)
	steps, _ = m.lengths[1].trace(steps, position[L]{m.at, backward.Lengths[cell]})
	answer.AddWalk(length, steps, false)
	p.World.Straighten(p.Features, steps)
}
