package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/kernel"
)

// The methods here are for a search that has ended. Each takes the greatest weight that counts, as its limit.

// patchesAtOnce have their share of a row converted together.
const patchesAtOnce = 32

// Row writes the totals of a row's cells as callers see them, with +Inf and 0 for no route. Either slice may be nil.
func (f *Lengths[L]) Row(y int, limit L, floats []float64, spent []int64) {
	var units [pitch * patchesAtOnce]L
	clear(spent)
	for first := 0; first < f.Width; first += len(units) {
		count := min(f.Width-first, len(units))
		f.plane.copyRow(units[:], f.ids[y/pitch*f.stride+first/pitch:][:(count+pitch-1)/pitch], y%pitch*pitch)
		for i := 0; f.weights.Keeping != engine.KeepCurve && i < count; i++ {
			label := f.weights.labelOf(units[i], limit)
			units[i] = label.Units
			if spent != nil {
				spent[first+i] = label.Spent
			}
		}
		if floats != nil {
			f.writeFloats(floats[first:], units[:count], limit)
		}
	}
}

func (f *Lengths[L]) writeFloats(floats []float64, units []L, limit L) {
	if !kernel.IsReal[L]() {
		limit = min(limit, f.highest) // which may allow a faster conversion
	}
	f.weights.Floats(f.instructions, floats, units, limit)
}

// copyRow copies one row from each of some parts, given where it begins in them.
func (p *plane[L]) copyRow(to []L, ids []int32, first int) {
	parts := p.parts
	for i, id := range ids {
		kernel.CopyRow((*[pitch]L)(to[pitch*i:]), (*[pitch]L)(parts[id][first:]))
	}
}

// Within returns the cells whose routes are at most so many units long, in reading order.
func (f *Lengths[L]) Within(units, limit L) []image.Point {
	if f.weights.Keeping != engine.KeepCheapest {
		return f.pointsOf(func(id int32) uint64 { return cellsUpTo(f.plane.parts[id], min(units, limit)) })
	}
	return f.pointsOf(func(id int32) uint64 {
		var lengths kernel.Part[L]
		for i, weight := range f.plane.parts[id] {
			lengths[i] = f.weights.labelOf(weight, limit).Units
		}
		return cellsUpTo(&lengths, units)
	})
}

// pointsOf returns, in reading order, the cells that are chosen from each patch's part by a bit for each.
func (f *Lengths[L]) pointsOf(choose func(id int32) uint64) []image.Point {
	count, within := 0, make([]uint64, len(f.patches)) // by id, a bit for each cell of the part
	var places image.Rectangle
	for id := 1; id < len(f.patches); id++ {
		p := &f.patches[id]
		places = places.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(p.column), int(p.row))))
		within[id] = choose(int32(id))
		count += bits.OnesCount64(within[id])
	}
	if count == 0 {
		return nil
	}
	points := make([]image.Point, count)
	rest := points
	for y := pitch * places.Min.Y; y < pitch*places.Max.Y; y++ {
		ids := f.ids[y/pitch*f.stride:][places.Min.X:places.Max.X]
		rest = writeRow(rest, image.Pt(pitch*places.Min.X, y), ids, within)
	}
	return points
}

// cellsUpTo returns a bit for each of a part's cells whose length is within a limit.
func cellsUpTo[L kernel.Lane](part *kernel.Part[L], limit L) (cells uint64) {
	for y := range uint(pitch) {
		r := (*[pitch]L)(part[pitch*y:])
		row := bit.If(r[0] <= limit) + 2*bit.If(r[1] <= limit) + 4*(bit.If(r[2] <= limit)+2*bit.If(r[3] <= limit)) +
			16*(bit.If(r[4] <= limit)+2*bit.If(r[5] <= limit)+4*bit.If(r[6] <= limit))
		cells |= uint64(row) << (pitch * y & 63)
	}
	return cells
}

// writeRow writes the chosen cells of a row, which begins at a point and runs through some patches. It returns the points that are left.
func writeRow(points []image.Point, first image.Point, ids []int32, chosen []uint64) []image.Point {
	next, shift := 0, uint(first.Y%pitch*pitch)
	for i, id := range ids {
		x, y, cells := first.X+pitch*i, first.Y, chosen[id]>>(shift&63)&wholeRow
		if cells == wholeRow {
			*(*[pitch]image.Point)(points[next:]) = [pitch]image.Point{{x, y}, {x + 1, y}, {x + 2, y}, {x + 3, y}, {x + 4, y}, {x + 5, y}, {x + 6, y}}
			next += pitch
			continue
		}
		for ; cells != 0; cells &= cells - 1 {
			points[next] = image.Pt(x+bits.TrailingZeros64(cells), y)
			next++
		}
	}
	return points[next:]
}

// Touched lists, by number from 0, the cells that each patch owns.
func (f *Lengths[L]) Touched(i int) (cells image.Rectangle, more bool) {
	if i+1 >= len(f.patches) {
		return cells, false
	}
	return image.Rect(0, 0, pitch, pitch).Add(f.patches[i+1].origin()), true
}
