package regions

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/run"
)

// crossings is the graph of the free links between regions. It is made when it is first needed after an edit.
type crossings struct {
	isCurrent bool
	edges     []uint64 // in order; each has the region that it leaves in its high half, and the one that it enters in the low

	// The last flood over it, which serves every question from its region.
	source  int32
	reached []int32
	has     []bool // by region
}

// crossesTo reports whether links lead from a region to that of any of some goals.
func (g *Regions) crossesTo(r *run.Run, start int32, goals []image.Point) bool {
	c := &g.crossed
	if !c.isCurrent {
		g.listCrossings(r)
	}
	if c.source != start {
		c.flood(r, start, len(g.merged))
	}
	return slices.ContainsFunc(goals, func(goal image.Point) bool { return c.has[g.at(goal)] })
}

func (g *Regions) listCrossings(r *run.Run) {
	c, w := &g.crossed, g.world
	c.edges, c.source = c.edges[:0], 0
	add := func(from, to image.Point) {
		r.Worked(2)
		if left, entered := g.at(from), g.at(to); left != entered && w.StandsOnFloor(to) {
			c.edges = run.Push(r, c.edges, uint64(left)<<32|uint64(entered))
		}
	}
	for from, links := range w.Links.Leaving.All {
		for i := range links {
			if links[i].Price == 0 {
				add(from, links[i].To)
			}
		}
	}
	for _, portal := range w.Map.Portals.All() { // a way through one may as well pass by the first cell that is floor
		centre := slices.IndexFunc(portal.Cells, w.StandsOnFloor)
		for i := 0; centre >= 0 && i < len(portal.Cells); i++ {
			add(portal.Cells[i], portal.Cells[centre])
			add(portal.Cells[centre], portal.Cells[i])
		}
	}
	slices.Sort(c.edges)
	c.edges, c.isCurrent = slices.Compact(c.edges), true
}

func (c *crossings) flood(r *run.Run, source int32, regions int) {
	for _, region := range c.reached {
		c.has[region] = false
	}
	c.source, c.reached = 0, c.reached[:0]
	c.has = run.Resize(r, c.has, regions)
	reach := func(region int32) {
		if !c.has[region] {
			c.reached = run.Push(r, c.reached, region)
			c.has[region] = true
		}
	}
	reach(source)
	for i := 0; i < len(c.reached); i++ { //nolint:intrange // the list grows meanwhile
		r.Worked(2)
		from := uint64(c.reached[i])
		edge, _ := slices.BinarySearch(c.edges, from<<32)
		for ; edge < len(c.edges) && c.edges[edge]>>32 == from; edge++ {
			reach(int32(c.edges[edge]))
		}
	}
	c.source = source
}
