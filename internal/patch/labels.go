package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
)

// The methods here read Planes whose search has ended.

// A Label is one route of a cell.
type Label[L kernel.Lane] struct {
	Units L // or Unreached
	Spent int64
}

// A Choice says which of a cell's labels answers for it.
type Choice[L kernel.Lane] struct {
	Budget   int64
	Horizon  L    // the greatest length that counts
	Cheapest bool // or else the shortest, and of those that tie, the cheapest
}

// Label returns that of a cell of the map.
func (f *Planes[L]) Label(at image.Point, c *Choice[L]) Label[L] {
	x, y := uint32(at.X)%pitch, uint32(at.Y)%pitch
	label, shortest := Label[L]{Units: kernel.Unreached[L]()}, kernel.Unreached[L]()
	// A cell's labels come ever cheaper and longer.
	for number, v := f.upTo(f.store.ownerOf(at), c.Budget); number != 0; number, v = v.earlier, f.versions.At(v.earlier) {
		if v.labels>>(8*y+x)&1 == 0 {
			continue
		}
		units := f.store.plane.parts[number][pitch*y+x]
		shortest = min(shortest, units)
		if units > c.Horizon || !c.Cheapest && units != shortest && f.Weights().IsShorter(shortest, units) {
			break
		}
		label = Label[L]{units, v.amount}
		if c.takesTheFirst() {
			break
		}
	}
	return label
}

// takesTheFirst reports whether no cheaper label could serve in place of one that does.
func (c *Choice[L]) takesTheFirst() bool { return !c.Cheapest && !kernel.IsReal[L]() }

// choose is Label for one row of a part.
func (f *Planes[L]) choose(labels *[pitch]Label[L], id int32, y uint, c *Choice[L]) {
	for x := range labels {
		labels[x] = Label[L]{Units: kernel.Unreached[L]()}
	}
	var found, foundAgain uint8
	for number, v := f.upTo(id, c.Budget); number != 0; number, v = v.earlier, f.versions.At(v.earlier) {
		row, cells := (*[pitch]L)(f.store.plane.parts[number][pitch*y:]), uint8(v.labels>>(8*y))
		for first := cells &^ found; first != 0; first &= first - 1 {
			if x := bits.TrailingZeros8(first); row[x] <= c.Horizon {
				labels[x] = Label[L]{row[x], v.amount}
			}
		}
		found, foundAgain = found|cells, foundAgain|found&cells
		if found == wholeRow && c.takesTheFirst() {
			return
		}
	}
	for ; foundAgain != 0 && !c.takesTheFirst(); foundAgain &= foundAgain - 1 {
		x := bits.TrailingZeros8(foundAgain)
		labels[x] = f.Label(f.store.patches[id].pointOf(8*int(y)+x), c)
	}
}

const wholeRow = 1<<pitch - 1

// Row writes the totals of a row's cells as callers see them, with +Inf and 0 for no route. Either slice may be nil.
func (f *Planes[L]) Row(y int, c *Choice[L], floats []float64, spent []int64) {
	var labels [pitch]Label[L]
	var units [pitch * patchesAtOnce]L
	for first := 0; first < f.store.Width; first += len(units) {
		count := min(f.store.Width-first, len(units))
		for i := 0; i < count; i += pitch {
			f.choose(&labels, f.store.ownerOf(image.Pt(first+i, y)), uint(y)%pitch, c)
			for x, label := range labels[:min(count-i, pitch)] {
				units[i+x] = label.Units
				if spent != nil {
					spent[first+i+x] = label.Spent
				}
			}
		}
		if floats != nil {
			f.store.writeFloats(floats[first:], units[:count], c.Horizon)
		}
	}
}

// Within returns the cells whose labels are at most so long, in reading order.
func (f *Planes[L]) Within(limit L, c *Choice[L]) []image.Point {
	return f.store.pointsOf(func(id int32) (cells uint64) {
		var labels [pitch]Label[L]
		for y := range uint(pitch) {
			f.choose(&labels, id, y, c)
			for x, label := range &labels {
				cells |= uint64(bit.If(label.Units <= limit)) << (pitch*y + uint(x))
			}
		}
		return cells
	})
}

// Touched is that of [Lengths].
func (f *Planes[L]) Touched(i int) (cells image.Rectangle, more bool) { return f.store.Touched(i) }

// AppendTrace is that of [Lengths], for a cell's label that spends so much.
func (f *Planes[L]) AppendTrace(steps []model.Step, at image.Point, spent int64) []model.Step {
	t := tracer[L]{Lengths: &f.store, planes: f, amount: spent}
	return t.appendTrace(steps, at)
}

// Nodes implements [engine.Forest], in which each label is one.
func (f *Planes[L]) Nodes() int { return len(f.store.plane.parts) * pitch * pitch }

// NodeOf returns that of a cell's label that spends so much.
func (f *Planes[L]) NodeOf(at image.Point, spent int64) engine.Node {
	number, _ := f.upTo(f.store.ownerOf(at), spent)
	return engine.Node{Number: int(number)*pitch*pitch + int(indexInPart(at)), At: at, Spent: spent}
}

// Parent implements [engine.Forest].
func (f *Planes[L]) Parent(n engine.Node) (engine.Node, bool) {
	units := f.store.plane.parts[n.Number/(pitch*pitch)][n.Number%(pitch*pitch)]
	step, price := f.Next(n.At, Label[L]{units, n.Spent})
	return f.NodeOf(step.At, n.Spent-price), step.Action != model.Start
}
