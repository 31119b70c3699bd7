package search

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/sight"
)

// A goalRange says which cells serve a goal: those within its radius and, if the request says so, in sight of it.
type goalRange struct {
	*geom.Topology
	reach int   // the most columns, or rows, that it spans each way. On hexagons, the most steps
	most  int64 // on squares, the greatest squared distance
	// seenIn is the world in which a line must be clear, or nil if the request asks for none.
	seenIn *model.World
}

func rangeOf(w *model.World, request *engine.Request) goalRange {
	g := blindRangeOf(&w.Topology, request)
	if request.InSight {
		g.seenIn = w
	}
	return g
}

// blindRangeOf leaves out the need for sight.
func blindRangeOf(t *geom.Topology, request *engine.Request) goalRange {
	radius := min(request.GoalRadius, float64(t.Width+t.Height))
	most := int64(radius*radius) + 1
	for math.Sqrt(float64(most)) > radius {
		most--
	}
	return goalRange{Topology: t, reach: int(radius), most: most}
}

// serves reports whether a route may end on a cell, for a goal.
func (g *goalRange) serves(at, goal image.Point) bool {
	return g.FloorOf(at.Y) == g.FloorOf(goal.Y) && g.isNear(at, g.Unwrapped(at, goal)) && (g.seenIn == nil || sight.InSight(g.seenIn, at, goal))
}

func (g *goalRange) isNear(at, centre image.Point) bool {
	if g.Layout != geom.Squares {
		return g.Layout.Steps(at, centre) <= g.reach
	}
	dx, dy := int64(at.X-centre.X), int64(at.Y-centre.Y)
	return dx*dx+dy*dy <= g.most
}

// A tileInRange is a tile's part of the square that holds a goal's range.
type tileInRange struct {
	origin image.Point
	cells  uint64
	goal   image.Point
	centre image.Point // of the square: the goal, or a point that stands for it past a wrapped edge
}

// eachTile visits those in a window.
func (g *goalRange) eachTile(goal image.Point, window image.Rectangle, visit func(tileInRange)) {
	window = window.Intersect(g.FloorAt(goal))
	for centre := range g.Images(goal) {
		box := image.Rect(-g.reach, -g.reach, g.reach+1, g.reach+1).Add(centre).Intersect(window)
		for y := box.Min.Y &^ 7; y < box.Max.Y; y += 8 {
			for x := box.Min.X &^ 7; x < box.Max.X; x += 8 {
				origin := image.Pt(x, y)
				visit(tileInRange{origin, bitgrid.CellsIn(box.Sub(origin)), goal, centre})
			}
		}
	}
}

// serving returns those of some of a tile's cells that serve its goal.
func (g *goalRange) serving(r *run.Run, t *tileInRange, cells uint64) (serving uint64) {
	for ; cells != 0; cells &= cells - 1 {
		serving |= cells & -cells & -uint64(bit.If(g.isNear(t.origin.Add(bitgrid.OffsetOf(bits.TrailingZeros64(cells))), t.centre)))
	}
	if g.seenIn == nil {
		return serving
	}
	for at := range bitgrid.Points(t.origin, serving) {
		r.Worked(1 + geom.Manhattan(at, t.centre)/16)
		if !sight.InSight(g.seenIn, at, t.goal) {
			serving &^= bitgrid.Bit(at)
		}
	}
	return serving
}
