package patch

import (
	"image"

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
	var units [pitch*patchesAtOnce + 1]L
	ids, first := f.ids[y/pitch*f.stride:][:f.stride-1], y%pitch*pitch
	for len(floats) > 0 {
		count := min(len(ids), patchesAtOnce)
		for i, id := range ids[:count] {
			*(*[8]L)(units[pitch*i:]) = [8]L(f.plane.parts[id][first:]) // the next overwrites the last lane
		}
		cells := min(len(floats), pitch*count)
		f.weights.Floats(floats, units[:cells], limit)
		ids, floats = ids[count:], floats[cells:]
	}
}

// Within returns the cells that have a length, in reading order.
func (f *Lengths[L]) Within(limit L) []image.Point {
	count := 0
	var places image.Rectangle
	for id := 1; id < len(f.patches); id++ {
		p, part := &f.patches[id], f.plane.parts[id]
		places = places.Union(image.Rect(0, 0, 1, 1).Add(image.Pt(int(p.column), int(p.row))))
		for _, units := range part[:pitch*pitch] {
			count += bit.If(units <= limit)
		}
	}
	if count == 0 {
		return nil
	}
	// Every cell is written, and the next overwrites one that does not count.
	points, next := make([]image.Point, count+1), 0
	for y := pitch * places.Min.Y; y < pitch*places.Max.Y; y++ {
		ids, first := f.ids[y/pitch*f.stride:], y%pitch*pitch
		for column := places.Min.X; column < places.Max.X; column++ {
			if ids[column] == 0 {
				continue
			}
			for x, units := range (*[pitch]L)(f.plane.parts[ids[column]][first:]) {
				points[next] = image.Pt(pitch*column+x, y)
				next += bit.If(units <= limit)
			}
		}
	}
	return points[:count]
}

// Touched lists, by number from 0, the cells that the patches own. Some lie outside the map.
func (f *Lengths[L]) Touched(i int) (at image.Point, more bool) {
	id, index := 1+i/(pitch*pitch), i%(pitch*pitch)
	if id >= len(f.patches) {
		return at, false
	}
	return f.patches[id].origin().Add(image.Pt(index%pitch, index/pitch)), true
}
