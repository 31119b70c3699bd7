package patch

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// A unit asks for one step, and to set up a tracer for that takes longer than the step. So the usual case, a small unit on
// squares with no fences, floors or directed weights, is tried without one. It chooses as tracer.descend does.

// Next returns the first step that AppendTrace would append or, at a root, the cell itself with the action Start.
// It is given the cell's length.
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
func (f *Planes[L]) WriteNext(next engine.FirstSteps, c *Choice[L]) {
	var labels [pitch]Label[L]
	next.Clear()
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

// A site says where a cell lies, from the patch that owns a neighbour.
type site struct {
	across, down int8  // to the place of its own
	index, cell  uint8 // in that one's part, and as it numbers its cells
}

// sitesBefore holds, by a cell's index in its part and by direction, that of the cell from which a step that way comes.
var sitesBefore = func() (all [64][8]site) {
	for i := range pitch * pitch {
		for d, heading := range geom.Headings {
			x, y := pitch+i%pitch-heading.X, pitch+i/pitch-heading.Y
			all[i][d] = site{int8(x/pitch - 1), int8(y/pitch - 1), uint8(y%pitch*pitch + x%pitch), uint8(y%pitch*8 + x%pitch)}
		}
	}
	return all
}()

// firstStep is given the planes whose store f is, and the amount of one, or else nil.
func (f *Lengths[L]) firstStep(at image.Point, length L, planes *Planes[L], amount int64) (step model.Step, price int64, found bool) {
	if f.Layout != geom.Squares || f.fences != nil || f.isLarge || f.FloorRows != 0 || f.weights.directed.isOn {
		return step, 0, false
	}
	weights, first, sites := &f.weights, f.firstToTry(geom.East), &sitesBefore[indexInPart(at)&63]
	place := int(uint32(at.Y)/pitch)*f.stride + int(uint32(at.X)/pitch)
	for tried := range len(geom.Headings) {
		d := geom.NextToTry(first, tried) & 7
		before := &sites[d]
		placeBefore := place + int(before.down)*f.stride + int(before.across) // a cell outside the map has no length, and is no wall
		if f.directions>>d&1 == 0 || placeBefore < 0 {
			continue
		}
		id, cell := f.ids[placeBefore], uint64(1)<<(before.cell&63)
		if planes == nil && f.plane.parts[id][before.index] >= length {
			continue
		}
		part := id
		step.At, step.Action, price = at.Sub(geom.Headings[d]), model.Walk, 0
		// The route enters one of the two cells, and leaves the other.
		owner, inOwner, number, left := &f.patches[id], cell, f.CellOf(step.At), f.CellOf(at)
		if f.sense == Forward {
			owner, inOwner, number, left = &f.patches[f.ids[place]], bitInOwner(at), left, number
		}
		if owner.walls&inOwner != 0 {
			step.Action = model.Break
		}
		if planes != nil {
			if step.Action == model.Break {
				price = planes.breakPrice * weights.strengthOf(number)
			}
			if price > amount {
				continue
			}
			var v *version
			part, v = planes.upTo(id, amount-price)
			if v.amount != amount-price || v.labels&cell == 0 {
				continue
			}
		}
		earlier := f.plane.parts[part][before.index]
		if earlier >= length && price == 0 || (owner.floor|owner.walls)&inOwner == 0 {
			continue
		}
		slant := weights.slants.of(d)
		weight := weights.ofFloor(number, slant)
		if step.Action == model.Break {
			weight = weights.withBreak(weight, number)
		}
		if weights.mean {
			weight += weights.ofFloor(left, slant)
		}
		if isTight(earlier+weight, length) && (d < geom.SouthEast || f.mayPassCorner(at, d)) {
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
