package search

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A nearestCell finds the cell of a field that is nearest a goal as the crow flies. It halves the parts of the map that the
// field has touched, again and again, and drops from each half the goals that are too far from it to matter.
type nearestCell struct {
	run   *run.Run
	world *model.World
	field engine.Field
	parts []image.Rectangle
	goals []image.Point

	// The best so far.
	at     image.Point
	gap    int64 // squared
	totals model.Totals
}

func (n *nearestCell) find(r *run.Run, w *model.World, field engine.Field, goals []image.Point) image.Point {
	n.run, n.world, n.field, n.gap = r, w, field, math.MaxInt64
	n.parts, n.goals = n.parts[:0], append(run.Grow(r, n.goals[:0], len(goals)), goals...)
	for part, more := field.Touched(0); more; part, more = field.Touched(len(n.parts)) {
		n.parts = run.Push(r, n.parts, part)
	}
	n.search(n.parts, n.goals)
	return n.at
}

// search reorders both lists.
func (n *nearestCell) search(parts []image.Rectangle, goals []image.Point) {
	n.run.Worked(1 + (len(parts)+len(goals))/8)
	box := parts[0]
	for _, part := range parts[1:] {
		box = box.Union(part)
	}
	goals = goals[:moveToFront(goals, func(goal image.Point) bool { return n.leastGap(box, goal) <= n.gap })]
	if len(goals) == 0 {
		return
	}
	twiceMiddle := box.Min.Add(box.Max)
	isFirst := func(p image.Point) bool { return p.X < twiceMiddle.X }
	if box.Dy() > box.Dx() {
		isFirst = func(p image.Point) bool { return p.Y < twiceMiddle.Y }
	}
	half := moveToFront(parts, func(part image.Rectangle) bool { return isFirst(part.Min.Add(part.Max)) })
	if half == 0 || half == len(parts) {
		for _, part := range parts {
			n.searchCells(part.Intersect(n.world.Bounds()), goals)
		}
		return
	}
	halves, later := [2][]image.Rectangle{parts[:half], parts[half:]}, bit.If(isFirst(goals[0].Mul(2)))
	n.search(halves[1-later], goals)
	n.search(halves[later], goals)
}

func (n *nearestCell) searchCells(part image.Rectangle, goals []image.Point) {
	n.run.Worked(8 * len(goals))
	box := geom.BoxOf(geom.Squares, goals...) // in columns and rows, on hexagons too
	around := image.Rectangle{box.First, box.Last.Add(image.Pt(1, 1))}
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			at := image.Pt(x, y)
			if n.leastGap(around, at) > n.gap {
				continue
			}
			totals, err := n.field.Totals(at, model.Unlimited)
			if err != nil {
				continue
			}
			if gap := squaredGap(&n.world.Topology, at, goals); gap < n.gap || gap == n.gap && n.winsTie(at, totals) {
				n.at, n.gap, n.totals = at, gap, totals
			}
		}
	}
}

// winsTie is for a cell that is as near as the best so far. The last word goes to reading order, and not to that of the search.
func (n *nearestCell) winsTie(at image.Point, totals model.Totals) bool {
	scale := &n.world.Scale
	return totals.Precedes(n.totals, scale) || !n.totals.Precedes(totals, scale) && geom.ReadingOrder(at, n.at) < 0
}

// leastGap returns a [geom.Topology.CrowFlies] that no cell of a box is nearer than to another.
func (n *nearestCell) leastGap(box image.Rectangle, p image.Point) int64 {
	w := n.world
	if w.IsFlat() {
		return n.leastFlatGap(box, p)
	}
	first, last, own := w.FloorOf(box.Min.Y), w.FloorOf(box.Max.Y-1), w.FloorOf(p.Y)
	nearest := min(max(own, first), last)
	p.Y += (nearest - own) * w.Rows()
	box, gap := box.Intersect(w.FloorAt(p)), int64(math.MaxInt64)
	for other := range w.Images(p) {
		gap = min(gap, n.leastFlatGap(box, other))
	}
	return w.PerFloor()*int64(max(nearest-own, own-nearest)) + min(gap, w.PerFloor())
}

func (n *nearestCell) leastFlatGap(box image.Rectangle, p image.Point) int64 {
	dx := int64(max(box.Min.X-p.X, p.X+1-box.Max.X, 0))
	dy := int64(max(box.Min.Y-p.Y, p.Y+1-box.Max.Y, 0))
	if n.world.Layout == geom.Squares {
		return dx*dx + dy*dy
	}
	// Lines of hexagons lie closer, and are shifted by half a cell.
	if !n.world.Layout.ShiftsRows() {
		dx, dy = dy, dx
	}
	halves := max(2*dx-1, 0)
	return (halves*halves + 3*dy*dy) / 4
}

// moveToFront reorders a list so that those which pass a test come first, and returns how many they are.
func moveToFront[T any](list []T, test func(T) bool) (count int) {
	for i := range list {
		if test(list[i]) {
			list[count], list[i] = list[i], list[count]
			count++
		}
	}
	return count
}
