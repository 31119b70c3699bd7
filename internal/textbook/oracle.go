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
	var all Curve
	for _, p := range cells {
		all = append(all, c.At(p)...)
	}
	return curveOf(all)
}

// curveOf returns those of some totals that no other beats.
func curveOf(all []Totals) (curve Curve) {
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
	var edges []edge
	var sources []state
	for _, start := range starts {
		sources = append(sources, state{start, w.firstFacing()})
	}
	turn, movesFrom := w.turner(), w.lister()
	byFacing := w.settle(sources, budget, maxLength, func(s state) []edge {
		moves := movesFrom(s.at)
		edges = edges[:0]
		for i := range moves {
			turned, facing := turn(s.facing, &moves[i])
			edges = append(edges, edge{state{moves[i].At, facing}, moves[i].length, turned, moves[i].price})
		}
		return edges
	})
	for cell := 0; len(byFacing) > 1 && cell < len(byFacing[0].curves); cell++ {
		var all Curve
		for _, c := range byFacing {
			all = append(all, c.curves[cell]...)
		}
		byFacing[0].curves[cell] = curveOf(all)
	}
	return byFacing[0]
}

// lister returns appendMoves for a search, which comes to a cell once for each facing and each point of its curve.
func (w *World) lister() func(image.Point) []move {
	var room []move
	if w.Rules.TurnLength == 0 && w.Rules.BreakPrice == 0 && w.Rules.JumpPrice == 0 {
		return func(p image.Point) []move {
			room = w.appendMoves(room[:0], p)
			return room
		}
	}
	listed := map[image.Point][]move{}
	return func(p image.Point) []move {
		if _, found := listed[p]; !found {
			room = w.appendMoves(room[:0], p)
			listed[p] = slices.Clone(room)
		}
		return listed[p]
	}
}

// To returns the curve from each cell to the goals.
func (w World) To(goals []image.Point, budget int64, maxLength float64) Curves {
	return w.ToByFacing(goals, budget, maxLength)(w.Facing)
}

// ToByFacing is To for a unit that faces any of the sides. It turns every move round.
func (w World) ToByFacing(goals []image.Point, budget int64, maxLength float64) func(sapper.Side) Curves {
	facings, turn := []sapper.Side{sapper.AnySide}, w.turner()
	if w.Rules.TurnLength > 0 {
		facings = append(facings, w.Facings()...)
	}
	size := w.Cells.Bounds().Max
	into := make([][]move, size.X*size.Y)
	for cell := range into {
		from := image.Pt(cell%size.X, cell/size.X)
		for _, m := range w.appendMoves(nil, from) {
			end := m.At.Y*size.X + m.At.X
			m.At = from
			into[end] = append(into[end], m)
		}
	}
	var sources []state
	for _, goal := range goals {
		for _, facing := range facings {
			sources = append(sources, state{goal, facing})
		}
	}
	var edges []edge
	byFacing := w.settle(sources, budget, maxLength, func(s state) []edge {
		edges = edges[:0]
		for _, m := range into[s.at.Y*size.X+s.at.X] {
			for _, before := range facings {
				if turned, after := turn(before, &m); after == s.facing {
					edges = append(edges, edge{state{m.At, before}, m.length, turned, m.price})
				}
			}
		}
		return edges
	})
	return func(facing sapper.Side) Curves { return byFacing[int(facing)%len(byFacing)] }
}

// A state is a cell, and the way that the unit faces there. Where turning is free, that is any.
type state struct {
	at     image.Point
	facing sapper.Side
}

func (w *World) firstFacing() sapper.Side {
	if w.Rules.TurnLength == 0 {
		return sapper.AnySide
	}
	return w.Facing
}

type edge struct {
	to             state
	length, turned float64
	price          int64
}

// settle is Dijkstra's method over (cell, facing, spent). Arrivals leave the queue by
// least spent, then least length, so one is on its state's curve exactly when it
// is shorter than all that came before it. It returns the curves by facing.
func (w *World) settle(sources []state, budget int64, maxLength float64, edgesFrom func(state) []edge) []Curves {
	size, byFacing := w.Cells.Bounds().Max, make([]Curves, 1)
	if w.Rules.TurnLength > 0 {
		byFacing = make([]Curves, sapper.NorthWest+1)
	}
	for i := range byFacing {
		byFacing[i] = Curves{size.X, make([]Curve, size.X*size.Y)}
	}
	var queue arrivals
	for _, s := range sources {
		if first := w.Handicaps[s.at]; maxLength == 0 || !shorter(maxLength, first) {
			heap.Push(&queue, &arrival{state: s, length: sum{}.plus(first)})
		}
	}
	for len(queue) > 0 {
		a, _ := heap.Pop(&queue).(*arrival)
		c := byFacing[a.facing]
		if !c.At(a.at).improvedBy(a.length.value) {
			continue
		}
		c.curves[c.index(a.at)] = append(c.At(a.at), Totals{a.length.value, a.spent})
		for _, e := range edgesFrom(a.state) {
			length := a.length.plus(e.turned).plus(e.length)
			tooLong := maxLength > 0 && shorter(maxLength, length.value)
			if e.price <= budget-a.spent && !tooLong && byFacing[e.to.facing].At(e.to.at).improvedBy(length.value) {
				heap.Push(&queue, &arrival{e.to, length, a.spent + e.price})
			}
		}
	}
	return byFacing
}

type arrival struct {
	state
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
