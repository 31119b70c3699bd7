package patch

import (
	"image"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/kernel"
)

// The methods here are for a search that has ended. Each takes the greatest length that counts.

// Row writes the lengths of a row's cells as callers see them, and +Inf for those with none.
func (f *Lengths[L]) Row(y int, floats []float64, limit L) {
	if !kernel.IsReal[L]() {
		limit = min(limit, f.highest) // which may allow a faster conversion
	}
	const patchesAtOnce = 32
	var units [pitch * patchesAtOnce]L
	ids, first := f.ids[y/pitch*f.stride:][:f.stride-1], y%pitch*pitch
	for len(floats) > 0 {
		count := min(len(ids), patchesAtOnce)
		f.plane.copyRow(units[:], ids[:count], first)
		cells := min(len(floats), pitch*count)
		f.weights.Floats(f.instructions, floats, units[:cells], limit)
		ids, floats = ids[count:], floats[cells:]
	}
}

// copyRow copies one row from each of some parts, given where it begins in them.
func (p *plane[L]) copyRow(to []L, ids []int32, first int) {
	parts := p.parts
	for i, id := range ids {
		kernel.CopyRow((*[pitch]L)(to[pitch*i:]), (*[pitch]L)(parts[id][first:]))
	}
}

// Within returns the cells that have a length, in reading order.
func (f *Lengths[L]) Within(limit L) []image.Point {
	count, within := 0, make([]uint64, len(f.patches)) // by id, a bit for each cell of the part
	var places image.Rectangle
	for id := 1; id < len(f.patches); id++ {
		p := &f.patches[id]
		places = places.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(p.column), int(p.row))))
		within[id] = cellsUpTo(f.plane.parts[id], limit)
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
	const wholeRow = 1<<pitch - 1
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

// Touched lists, by number from 0, the cells that the patches own. Some lie outside the map.
func (f *Lengths[L]) Touched(i int) (at image.Point, more bool) {
	id, index := 1+i/(pitch*pitch), i%(pitch*pitch)
	if id >= len(f.patches) {
		return at, false
	}
	return f.patches[id].origin().Add(image.Pt(index%pitch, index/pitch)), true
}
