package textbook

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
)

// Cells is a grid to read, such as a [sapper.Map].
type Cells interface {
	Bounds() image.Rectangle
	At(p image.Point) sapper.Cell
}

// A World is a grid as one kind of unit sees it.
type World struct {
	Cells  Cells
	Rules  sapper.Rules
	Links  []sapper.Link
	Fences map[sapper.Fence]bool
	Avoid  []image.Point
	Shape  sapper.Shape
	// Heights is nil if all are 0.
	Heights interface{ At(image.Point) float64 }
	Facing  sapper.Side // before the first move
	// Handicaps gives the starts, or the goals, of a field lengths to begin with. Replay ignores them.
	Handicaps map[image.Point]float64
}

// WorldOf returns the world of a map, with the links and the fences that it has now.
func WorldOf(m *sapper.Map, rules sapper.Rules) World {
	if rules.Costs == nil && m.HasCosts() {
		rules.Costs = m.Costs()
	}
	w := World{Cells: m, Rules: rules, Links: m.Links(), Fences: map[sapper.Fence]bool{}, Shape: m.Shape()}
	if m.HasHeights() {
		w.Heights = m.Heights()
	}
	for _, f := range m.Fences() {
		w.Fences[f] = true
	}
	return w
}

// EachMove calls visit for every legal move from p.
func (w *World) EachMove(p image.Point, visit func(to sapper.Step, length float64, price int64)) {
	var room [2 * len(directions)]move
	for _, m := range w.appendMoves(room[:0], p) {
		visit(m.Step, m.length, m.price)
	}
}

// directions holds the four straight directions, then the four diagonals.
var directions = [8]image.Point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}

// A move is one legal step from some cell.
type move struct {
	sapper.Step
	length float64
	price  int64
	side   sapper.Side // that it leaves by; any for a link or a vertical move
}

// appendMoves appends every legal move from p. It is the one statement of the
// rules, for both the oracle and the replay.
func (w *World) appendMoves(moves []move, p image.Point) []move {
	for i := range w.directionCount() {
		next, diagonal := w.neighbour(p, i), i >= 4 && !w.onHexagons()
		if !next.In(w.Cells.Bounds()) || diagonal && !w.mayCut(p, next) || !diagonal && w.fenced(p, next) {
			continue
		}
		if m, broken, ok := w.step(p, next); ok {
			moves = w.appendDirected(moves, p, m, broken, i, 1)
		}
		if landing, walls := w.landing(p, i); walls > 0 && !diagonal {
			moves = w.appendDirected(moves, p, move{Step: sapper.Step{At: landing, Action: sapper.Jump}, price: w.Rules.JumpPrice}, 0, i, walls+1)
		}
	}
	for floors := -1; floors <= 1 && w.Rules.Vertical > 0; floors += 2 {
		if m, broken, ok := w.step(p, p.Add(image.Pt(0, floors*w.floorRows()))); ok {
			moves = w.appendDirected(moves, p, m, broken, vertical, 1)
		}
	}
	for _, l := range w.Links {
		if l.From != p {
			continue
		}
		if m, legal := w.linkMove(l); legal {
			moves = append(moves, m)
		}
	}
	return moves
}

func (w *World) linkMove(l sapper.Link) (_ move, legal bool) {
	length := cmp.Or(l.Length, 1)
	if l.Instant {
		length = 0
	}
	return move{sapper.Step{At: l.To, Action: sapper.TakeLink}, length, l.Price, sapper.AnySide}, l.ClosedTo&w.Rules.Unit == 0 && w.IsAllFloor(l.To)
}

func (w *World) mayCut(from, to image.Point) bool {
	a, b := image.Pt(to.X, from.Y), image.Pt(from.X, to.Y)
	switch {
	case w.fenced(from, a) || w.fenced(a, to) || w.fenced(from, b) || w.fenced(b, to):
		return false
	case w.Rules.Moves == sapper.Eight:
		return w.IsAllFloor(a) && w.IsAllFloor(b)
	case w.Rules.Moves == sapper.EightPastOne:
		return w.IsAllFloor(a) || w.IsAllFloor(b)
	}
	return true
}

func (w *World) fenced(from, to image.Point) bool {
	return len(w.Fences) > 0 && w.Fences[sapper.Fence{From: from, To: to}]
}

// step returns the walk or the break between two neighbours, unless it is illegal or dearer than
// any budget. Of its length it gives only what the break adds.
func (w *World) step(from, to image.Point) (m move, broken float64, legal bool) {
	m.Step = sapper.Step{At: to, Action: sapper.Walk}
	if !to.In(w.Cells.Bounds()) || !isFinite(w.number(to)) {
		return m, 0, false
	}
	if w.Rules.BreakPrice == 0 && w.Rules.BreakLength == 0 {
		return m, 0, w.IsAllFloor(to)
	}
	size := w.Cells.Bounds().Max
	side, strengths := min(max(w.Rules.Size, 1), size.X+size.Y), 0.0 // a larger unit sticks out just the same
	for y := range side {
		for x := range side {
			cell := to.Add(image.Pt(x, y))
			if cell.Sub(from).In(image.Rect(0, 0, side, side)) || w.kind(cell) == sapper.Floor {
				continue
			}
			strength := max(w.terrain(cell).Strength, 1)
			if w.kind(cell) == sapper.Bedrock || w.Rules.BreakPrice > (math.MaxInt64-m.price)/strength {
				return m, 0, false
			}
			m.Action, m.price, strengths = sapper.Break, m.price+w.Rules.BreakPrice*strength, strengths+float64(strength)
		}
	}
	return m, float64(w.Rules.BreakLength * strengths), true
}

// landing returns the end of a jump in the ith direction, and how many walls it clears. That is 0 if there is no jump.
func (w *World) landing(from image.Point, i int) (_ image.Point, walls int) {
	if w.Rules.JumpPrice == 0 {
		return from, 0
	}
	p := w.neighbour(from, i)
	for ; walls < max(w.Rules.JumpSpan, 1) && w.kind(p) == sapper.Wall && p != from; walls++ {
		if w.fenced(p, w.neighbour(p, i)) {
			return p, 0
		}
		p = w.neighbour(p, i)
	}
	if p == from || w.kind(p) != sapper.Floor {
		return p, 0
	}
	return p, walls
}

// IsAllFloor says whether the unit stands on floor with its top left cell at p.
func (w *World) IsAllFloor(p image.Point) bool {
	for y := range max(w.Rules.Size, 1) {
		for x := range max(w.Rules.Size, 1) {
			if w.kind(p.Add(image.Pt(x, y))) != sapper.Floor {
				return false
			}
		}
	}
	return true
}

func (w *World) kind(p image.Point) sapper.Kind {
	if !p.In(w.Cells.Bounds()) || w.terrain(p).Blocked || !isFinite(w.number(p)) || !isFinite(w.height(p)) || slices.Contains(w.Avoid, p) {
		return sapper.Bedrock
	}
	kind := w.Cells.At(p).Kind
	if kind == sapper.Floor && w.terrain(p).Locked {
		return sapper.Wall
	}
	return kind
}

func (w *World) costBetween(from, to image.Point) float64 {
	if w.Rules.MeanCost && isFinite(w.number(from)) {
		return (w.cost(from) + w.cost(to)) / 2
	}
	return w.cost(to)
}

func (w *World) cost(p image.Point) float64 {
	return float64(cmp.Or(w.terrain(p).Cost, 1) * w.number(p))
}

// number returns a cell's number in the cost layer.
func (w *World) number(p image.Point) float64 {
	if w.Rules.Costs == nil {
		return 1
	}
	return w.Rules.Costs.At(p)
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (w *World) terrain(p image.Point) sapper.Terrain {
	if len(w.Rules.Terrain) > 0 && p.In(w.Cells.Bounds()) {
		if number := w.Cells.At(p).Terrain; uint64(number) < uint64(len(w.Rules.Terrain)) {
			return w.Rules.Terrain[number]
		}
	}
	return sapper.Terrain{}
}
