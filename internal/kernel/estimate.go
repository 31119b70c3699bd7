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
	// An axis that has a period is a ring of so many cells, and a gap is the shorter way round. Each box then begins in
	// the first period, and a cell lies in the first two.
	Periods [2]int32
}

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
		dx, dy := gap(x, d.First[0], d.Last[0], t.Periods[0]), gap(y, d.First[1], d.Last[1], t.Periods[1])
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

func gap(x, first, last, period int32) int32 {
	if period == 0 {
		return max(first-x, x-last, 0)
	}
	past := uint32(x - first)
	past = min(past, past+uint32(period), past-uint32(period)) // the one of the three that lies in the first period
	return max(min(int32(past)-(last-first), period-int32(past)), 0)
}
