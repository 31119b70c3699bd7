package kernel

// An Estimate is A*'s heuristic, as [Relax] works it out: one term less another. In whole lanes the
// difference wraps round, and so may stand for a negative number.
type Estimate[L Lane] struct {
	Added, Subtracted Term[L]
	OnHexagons        bool
}

// A Term is the least of up to two distances, or 0 if it has none.
type Term[L Lane] struct {
	Distances [2]Distance[L]
	Count     int32
	// A coordinate along an axis that has a period lies in the first two, and is taken to the first. A gap is
	// then the shorter way round a ring of so many cells. Neither counts unless an axis has a period.
	Periods, Rings [2]int32
}

// NoRing is too long for the way round it to matter.
const NoRing = 1 << 30

// A Distance is a length over open ground, from a cell to a box. With gaps of dx across and dy down, it is
// Base + PerLonger × max(dx, dy) + PerShorter × min(dx, dy). On hexagons the gap in x+y counts toward the longer.
type Distance[L Lane] struct {
	First, Last                 [3]int32 // of the box: its x, y and x+y, in axial coordinates
	Base, PerLonger, PerShorter L
}

// At returns the estimate at a cell.
func (e *Estimate[L]) At(x, y int32) L { return e.addedTo(0, x, y) }

func (e *Estimate[L]) addedTo(known L, x, y int32) L {
	return known + e.Added.at(x, y, e.OnHexagons) - e.Subtracted.at(x, y, e.OnHexagons)
}

func (t *Term[L]) at(x, y int32, onHexagons bool) (least L) {
	for i := range t.Count {
		d := &t.Distances[i&1]
		dx, dy := max(d.First[0]-x, x-d.Last[0], 0), max(d.First[1]-y, y-d.Last[1], 0)
		if t.Periods != [2]int32{} {
			dx, dy = t.foldedGap(d, 0, x), t.foldedGap(d, 1, y)
		}
		longer := max(dx, dy)
		if onHexagons {
			longer = max(longer, d.First[2]-x-y, x+y-d.Last[2])
		}
		// The conversions keep a compiler from fusing a product with the sum.
		distance := d.Base + (L(d.PerLonger*L(longer)) + L(d.PerShorter*L(min(dx, dy))))
		if i == 0 || distance < least {
			least = distance
		}
	}
	return least
}

func (t *Term[L]) foldedGap(d *Distance[L], axis int, x int32) int32 {
	first, last := d.First[axis], d.Last[axis]
	x = int32(min(uint32(x), uint32(x-t.Periods[axis])))
	gap := max(first-x, x-last)
	return max(min(gap, t.Rings[axis]-(last-first)-gap), 0)
}
