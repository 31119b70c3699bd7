package geom

import "image"

// A Fold lays one axis of a map of squares over itself, so that cells which are a whole number of periods apart count as one.
type Fold struct {
	Period int  // 0 leaves the axis as it is
	First  int  // the coordinate that becomes 0
	IsRing bool // the two ends of a period join
}

// Folds holds one across, and one down.
type Folds [2]Fold

// Any reports whether either axis has a period.
func (f *Folds) Any() bool { return f[0].Period|f[1].Period != 0 }

// Of returns what a coordinate becomes.
func (f Fold) Of(x int) int {
	if f.Period == 0 {
		return x
	}
	return ((x-f.First)%f.Period + f.Period) % f.Period
}

// span returns what the coordinates from one to another become. The last may lie past the period, on a ring.
func (f Fold) span(first, last int) (_, _ int) {
	folded := f.Of(first)
	last += folded - first
	if f.Period != 0 && !f.IsRing && last >= f.Period {
		return 0, f.Period - 1
	}
	return folded, last
}

// Cell returns the one that a cell becomes.
func (f *Folds) Cell(p image.Point) image.Point { return image.Pt(f[0].Of(p.X), f[1].Of(p.Y)) }

// Box returns one that holds all that the cells of another become.
func (f *Folds) Box(b Box) Box {
	b.First.X, b.Last.X = f[0].span(b.First.X, b.Last.X)
	b.First.Y, b.Last.Y = f[1].span(b.First.Y, b.Last.Y)
	return b
}

// Gaps is [Layout.Gaps] on the folded map.
func (f *Folds) Gaps(l Layout, a, b Box) (longer, shorter int) {
	if !f.Any() {
		return l.Gaps(a, b)
	}
	dx, dy := f.Apart(a, b)
	return max(dx, dy), min(dx, dy)
}

// Apart returns how many columns, and how many rows, lie between two boxes on the folded map.
func (f *Folds) Apart(a, b Box) (dx, dy int) {
	a, b = f.Box(a), f.Box(b)
	return f[0].Gap(a.First.X-b.Last.X, a.Last.X-b.First.X), f[1].Gap(a.First.Y-b.Last.Y, a.Last.Y-b.First.Y)
}

// Folds returns those that lay a map's floors one upon another, and join the edges that wrap.
func (t *Topology) Folds() (f Folds) {
	if t.Wrap&WrapX != 0 {
		f[0] = Fold{Period: t.Width, IsRing: true}
	}
	if t.Wrap&WrapY != 0 || t.FloorRows != 0 {
		f[1] = Fold{Period: t.Rows(), IsRing: t.Wrap&WrapY != 0}
	}
	return f
}

// Gap returns how far a span of differences is from 0 or, on a ring, from any multiple of the period.
func (f Fold) Gap(first, last int) int {
	gap := max(first, -last, 0)
	if f.IsRing && f.Period != 0 {
		return max(min(gap, f.Period-(last-first)-gap), 0)
	}
	return gap
}
