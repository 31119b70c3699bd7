package relax

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A Corridor is a query's search from both ends that goes on to find every route that is nearly
// the best. It gives each cell of those routes its least units to the goals. Other cells may have more.
type Corridor struct{ meeting[uint32] }

// Search overwrites the corridor with the routes that are at most a slack longer than the best,
// and within a limit, which is at most [Room]. It returns the most units that they may have.
// If there is no route, cutOff says that a higher limit would find none.
func (c *Corridor) Search(r *run.Run, p *engine.Problem, weights *Weights, limit uint64, slack func(best uint64) uint64) (units uint64, found, cutOff bool) {
	if c.lengths[0].Weights, c.lengths[1].Weights = *weights, *weights; p.Index.Landmarks != nil {
		return c.searchWithLandmarks(r, p, limit, slack)
	}
	c.begin(r, p)
	if stopped := c.meet(r, limit); stopped != nil {
		return 0, false, stopped.fitted()
	}
	forwardKey, backward := c.finish(r, limit), &c.sides[1]
	units = min(c.units()+slack(c.units()), limit)

	// The backward side goes on as if the best route were that long. Where the forward side
	// has the least lengths, those tell it which patches to leave out.
	backward.unpark(r)
	for next := backward.next(r, units+1); next != nil; next = backward.next(r, units+1) {
		if next.key+forwardKey <= units || c.crosses(next, uint32(units)+2*kernel.Origin[uint32]()) {
			backward.visit(r, next)
		} else {
			next.key = notQueued
		}
	}
	return units, true, false
}

// searchWithLandmarks goes from the goals alone. Their bounds are on true lengths, which a rough gauge
// rounds down. So the corridor is sure to hold only the routes whose true lengths are within its units.
func (c *Corridor) searchWithLandmarks(r *run.Run, p *engine.Problem, limit uint64, slack func(best uint64) uint64) (units uint64, found, cutOff bool) {
	s := &c.sides[1]
	s.prepareAimed(r, p, &c.lengths[1])
	atStart, _ := s.seekStart(r, limit)
	if units = uint64(atStart - kernel.Origin[uint32]()); units > limit {
		return 0, false, s.fitted()
	}
	units = min(units+slack(units), limit)
	s.unpark(r)
	s.visitUpTo(r, units)
	return units, true, false
}

// crosses reports whether the two lengths of some cell add up to no more than a sum.
func (c *Corridor) crosses(p *patch[uint32], sum uint32) bool {
	forward, _ := c.patchesAt(p.place)
	least := kernel.Unreached[uint32]()
	for side := range p.Edges {
		for i, length := range &p.Edges[side] {
			least = min(least, length+forward.Lengths[kernel.EdgeCell(side, i)&63])
		}
	}
	return least <= sum || p.Seeds != 0
}

// UnitsFrom returns what the corridor has for a cell. It is past [Room] if that is nothing.
func (c *Corridor) UnitsFrom(at image.Point) uint32 {
	p := c.lengths[1].ownerOf(at)
	return p.Lengths[p.cellOf(at)] - kernel.Origin[uint32]()
}

// Onward returns those of some directions in which a step from a cell may begin a way to the goals
// of at most so many units.
func (c *Corridor) Onward(at image.Point, directions geom.Directions, units uint64) geom.Directions {
	f := &c.lengths[1]
	for rest := directions; rest != 0 && f.frame.Layout == geom.Squares; rest &= rest - 1 {
		d := geom.Direction(bits.TrailingZeros8(rest))
		if p, cell := f.stepOnto(at, geom.Opposite(d), 0); p == nil || uint64(f.offeredTo(p, cell, geom.Opposite(d))-kernel.Origin[uint32]()) > units {
			directions &^= 1 << d
		}
	}
	return directions
}
