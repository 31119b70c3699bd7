package patch

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A unit asks for one step, and to set up a tracer for that takes longer than the step. So the usual case, a small unit on
// squares with no fences, is tried without one. It chooses as tracer.descend does.

// Next returns the first step that AppendTrace would append or, at a root, the cell itself with the action Start.
// It is given the cell's length, from a backward search.
func (f *Lengths[L]) Next(at image.Point, length L) model.Step {
	if step, _, found := f.firstStep(at, length, nil, 0); found {
		return step
	}
	t := tracer[L]{Lengths: f}
	return t.next(at)
}

// Next is that of [Lengths], for one of a cell's labels. It also returns the step's price.
func (f *Planes[L]) Next(at image.Point, label Label[L]) (model.Step, int64) {
	if step, price, found := f.store.firstStep(at, label.Units, f, label.Spent); found {
		return step, price
	}
	t := tracer[L]{Lengths: &f.store, planes: f, amount: label.Spent}
	step := t.next(at)
	return step, label.Spent - t.amount
}

// WriteNext writes what Next gives for each cell's label.
func (f *Planes[L]) WriteNext(next *engine.NextCells, c *Choice[L]) {
	var labels [pitch]Label[L]
	next.Stay()
	for id := 1; id < len(f.store.patches); id++ {
		origin := f.store.patches[id].origin()
		for y := range min(pitch, f.store.Height-origin.Y) {
			f.choose(&labels, int32(id), uint(y), c)
			for x, label := range &labels {
				if at := origin.Add(image.Pt(x, y)); label.Units <= c.Horizon {
					step, _ := f.Next(at, label)
					next.Set(at, step.At)
				}
			}
		}
	}
}

func (t *tracer[L]) next(at image.Point) model.Step {
	t.standOn(model.Step{At: at, Action: model.Start})
	t.goBack()
	return t.step()
}

// firstStep is given the planes whose store f is, and the amount of one, or else nil.
func (f *Lengths[L]) firstStep(at image.Point, length L, planes *Planes[L], amount int64) (step model.Step, price int64, found bool) {
	if f.Layout != geom.Squares || f.fences != nil || f.isLarge {
		return step, 0, false
	}
	weights, first, width, height := &f.weights, f.firstToTry(geom.East), f.Width, f.Height
	for tried := range len(geom.Headings) {
		d := geom.NextToTry(first, tried) & 7
		x, y := at.X-geom.Headings[d].X, at.Y-geom.Headings[d].Y
		if f.directions>>d&1 == 0 || uint(x) >= uint(width) || uint(y) >= uint(height) {
			continue
		}
		column, row := int(uint32(x)/pitch), int(uint32(y)/pitch)
		id, across, down := f.ids[row*f.stride+column], x-pitch*column, y-pitch*row
		var earlier L
		if planes == nil {
			earlier = f.plane.parts[id][pitch*down+across]
			if earlier >= length {
				continue
			}
		}
		owner, cell, number, slant := &f.patches[id], uint64(1)<<((8*down+across)&63), y*width+x, int(d/geom.SouthEast)
		step.At, step.Action, price = image.Pt(x, y), model.Walk, 0
		if owner.walls&cell != 0 {
			step.Action = model.Break
		} else if owner.floor&cell == 0 {
			continue
		}
		if planes != nil {
			if step.Action == model.Break {
				price = planes.breakPrice * weights.strengthOf(number)
			}
			earlier = planes.labelIn(id, across, down, amount-price)
			if earlier >= length && price == 0 {
				continue
			}
		}
		weight := weights.ofFloor(number, slant)
		if step.Action == model.Break {
			weight = weights.withBreak(weight, number)
		}
		if weights.mean {
			weight += weights.ofFloor(at.Y*width+at.X, slant)
		}
		if isTight(earlier+weight, length) && (slant == 0 || f.mayPassCorner(at, d)) {
			return step, price, true
		}
	}
	return step, 0, false
}

// mayPassCorner reports whether the corner rule allows the search's diagonal step d to a cell.
func (f *Lengths[L]) mayPassCorner(at image.Point, d geom.Direction) bool {
	before := at.Sub(geom.Headings[d&7])
	id := f.ownerOf(image.Pt(min(at.X, before.X), min(at.Y, before.Y)))
	holder := &f.patches[id]
	var allowed [4]uint64
	allowed[0], allowed[1], allowed[2], allowed[3] = f.diagonalsAllowed(holder.floor, holder.origin())
	return id != 0 && allowed[d&3]>>holder.cellOf(at)&1 != 0
}
