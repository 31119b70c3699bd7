package textbook

import (
	"cmp"
	"container/heap"
	"image"
	"slices"

	"github.com/sapper/sapper"
)

// Totals are the two counts of a route.
type Totals struct {
	Length float64
	Spent  int64
}

// TotalsOf returns the counts that a route claims.
func TotalsOf(r sapper.Route) Totals { return Totals{r.Length, r.Spent} }

// Equal reports whether the totals are the same, but for rounding.
func (t Totals) Equal(u Totals) bool { return t.Spent == u.Spent && SameLength(t.Length, u.Length) }

// A Curve holds the totals that no route beats on both counts, least spent
// first: Cheapest is its first point and Shortest its last. With no route it is
// empty.
type Curve []Totals

// Within returns the part of the curve that the budget pays for.
func (c Curve) Within(budget int64) Curve {
	for len(c) > 0 && c[len(c)-1].Spent > budget {
		c = c[:len(c)-1]
	}
	return c
}

// improvedBy reports whether a route that spends at least as much as every
// point so far belongs on the curve.
func (c Curve) improvedBy(length float64) bool {
	return len(c) == 0 || shorter(length, c[len(c)-1].Length)
}

// Curves holds a curve for each cell of a grid.
type Curves struct {
	width  int
	curves []Curve
}

// At returns the curve of one cell.
func (c Curves) At(p image.Point) Curve { return c.curves[c.index(p)] }

// Over returns the one curve over all the given cells.
func (c Curves) Over(cells ...image.Point) Curve {
	var all, curve Curve
	for _, p := range cells {
		all = append(all, c.At(p)...)
	}
	slices.SortFunc(all, func(a, b Totals) int {
		return cmp.Or(cmp.Compare(a.Spent, b.Spent), cmp.Compare(a.Length, b.Length))
	})
	for _, t := range all {
		if curve.improvedBy(t.Length) {
			curve = append(curve, t)
		}
	}
	return curve
}

func (c Curves) index(p image.Point) int { return p.Y*c.width + p.X }
func (c Curves) point(i int) image.Point { return image.Pt(i%c.width, i/c.width) }

// Curve returns the trade-off curve of a query within the budget. Its avoided cells must be the world's.
func (w World) Curve(q sapper.Query, budget int64) Curve {
	return w.From(q.From, budget, q.MaxLength).Over(w.Goals(q)...)
}

// Goals returns the goals that a query names.
func Goals(q sapper.Query) []image.Point { return append([]image.Point{q.To}, q.OrTo...) }

// From returns the curve from the start to each cell. A maxLength of 0 is no limit.
func (w World) From(start image.Point, budget int64, maxLength float64) Curves {
	return w.FromAny([]image.Point{start}, budget, maxLength)
}

// FromAny returns the curve from the starts to each cell.
func (w World) FromAny(starts []image.Point, budget int64, maxLength float64) Curves {
	var moves []move
	return w.settle(starts, budget, maxLength, func(p image.Point) []move {
		moves = w.appendMoves(moves[:0], p)
		return moves
	})
}

// To returns the curve from each cell to the goals, by turning every move round.
func (w World) To(goals []image.Point, budget int64, maxLength float64) Curves {
	into := map[image.Point][]move{}
	size := w.Cells.Bounds().Max
	for y := range size.Y {
		for x := range size.X {
			for _, m := range w.appendMoves(nil, image.Pt(x, y)) {
				end := m.At
				m.At = image.Pt(x, y)
				into[end] = append(into[end], m)
			}
		}
	}
	return w.settle(goals, budget, maxLength, func(p image.Point) []move { return into[p] })
}

// settle is Dijkstra's method over (cell, spent). Arrivals leave the queue by
// least spent, then least length, so one is on its cell's curve exactly when it
// is shorter than all that came before it.
func (w *World) settle(sources []image.Point, budget int64, maxLength float64, movesFrom func(image.Point) []move) Curves {
	size := w.Cells.Bounds().Max
	c := Curves{size.X, make([]Curve, size.X*size.Y)}
	var queue arrivals
	for _, p := range sources {
		if first := w.Handicaps[p]; maxLength == 0 || !shorter(maxLength, first) {
			heap.Push(&queue, &arrival{at: p, length: sum{}.plus(first)})
		}
	}
	for len(queue) > 0 {
		a, _ := heap.Pop(&queue).(*arrival)
		if !c.At(a.at).improvedBy(a.length.value) {
			continue
		}
		c.curves[c.index(a.at)] = append(c.At(a.at), Totals{a.length.value, a.spent})
		for _, m := range movesFrom(a.at) {
			length := a.length.plus(m.length)
			tooLong := maxLength > 0 && shorter(maxLength, length.value)
			if m.price <= budget-a.spent && !tooLong && c.At(m.At).improvedBy(length.value) {
				heap.Push(&queue, &arrival{m.At, length, a.spent + m.price})
			}
		}
	}
	return c
}

type arrival struct {
	at     image.Point
	length sum
	spent  int64
}

// arrivals is a [heap.Interface].
type arrivals []*arrival

func (q *arrivals) Len() int      { return len(*q) }
func (q *arrivals) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }

func (q *arrivals) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.spent < b.spent || a.spent == b.spent && a.length.value < b.length.value
}

func (q *arrivals) Push(x any) {
	a, _ := x.(*arrival)
	*q = append(*q, a)
}

func (q *arrivals) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
