package enginetest

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A Problem is all that an answer depends on.
type Problem struct {
	Grid       *Grid
	Rules      sapper.Rules
	Query      sapper.Query
	Budget     int64
	Trial      []sapper.Edit // for Reachable
	OrFrom     []image.Point // for a field from the start
	HeadStarts []float64     // for the goals or the starts of a field, in turn and over again
}

// World returns the oracle for the problem.
func (p Problem) World() textbook.World {
	g := p.Grid
	w := textbook.World{Cells: g, Rules: p.Rules, Links: g.Links, Fences: g.Fences, Avoid: p.Query.Avoid, Shape: g.Shape, Facing: p.Query.Facing}
	if g.Heights != nil {
		w.Heights = heightsOf{g}
	}
	return w
}

// Starts returns the starts of a field.
func (p Problem) Starts() []image.Point { return append([]image.Point{p.Query.From}, p.OrFrom...) }

// Ends returns the goals of a field, or its starts, and their head starts.
func (p Problem) Ends(toGoals bool) (ends []image.Point, headStarts []float64) {
	if ends = p.Starts(); toGoals {
		ends = textbook.Goals(p.Query)
	}
	if len(p.HeadStarts) > 0 {
		headStarts = slices.Repeat(p.HeadStarts, len(ends))[:len(ends)]
	}
	return ends, headStarts
}

// handicaps returns how far each of those lags behind the greatest head start.
func (p Problem) handicaps(toGoals bool) (lengths []float64) {
	if _, headStarts := p.Ends(toGoals); headStarts != nil {
		for _, own := range headStarts {
			lengths = append(lengths, slices.Max(headStarts)-own)
		}
	}
	return lengths
}

// Layer returns a cost layer of these numbers, in reading order.
func Layer(width int, numbers ...float64) *sapper.CostLayer {
	layer := Must(sapper.NewCostLayer(width, len(numbers)/width))
	Must(0, layer.SetAll(numbers))
	return layer
}

func numbersOf(layer *sapper.CostLayer) (numbers []float64) {
	for size, i := layer.Bounds().Max, 0; i < size.X*size.Y; i++ {
		numbers = append(numbers, layer.At(image.Pt(i%size.X, i/size.X)))
	}
	return numbers
}

// Steps returns a step layer with these numbers for some sides, in reading order.
func Steps(width, height int, bySide map[sapper.Side][]float64) *sapper.StepLayer {
	layer := Must(sapper.NewStepLayer(width, height))
	for side, numbers := range bySide {
		Must(0, layer.SetAll(side, numbers))
	}
	return layer
}

// stepsOf is the inverse of Steps.
func stepsOf(layer *sapper.StepLayer) map[sapper.Side][]float64 {
	bySide, size := map[sapper.Side][]float64{}, layer.Bounds().Max
	for side := sapper.North; side <= sapper.NorthWest; side++ {
		for i := 0; layer.Has(side) && i < size.X*size.Y; i++ {
			bySide[side] = append(bySide[side], layer.At(image.Pt(i%size.X, i/size.X), side))
		}
	}
	return bySide
}

// String gives the problem as Go, ready to paste into a test.
func (p Problem) String() string {
	q, plainRules := p.Query, p.Rules
	plainRules.Costs, plainRules.Steps = nil, nil
	rules := strings.ReplaceAll(fmt.Sprintf("%#v", plainRules), "model.", "sapper.")
	if p.Rules.Costs != nil {
		rules = strings.Replace(rules, "(*sapper.CostLayer)(nil)", fmt.Sprintf("enginetest.Layer(%d, %#v...)", p.Grid.Size.X, numbersOf(p.Rules.Costs)), 1)
	}
	if p.Rules.Steps != nil {
		rules = strings.Replace(rules, "(*sapper.StepLayer)(nil)", fmt.Sprintf("enginetest.Steps(%d, %d, %#v)", p.Grid.Size.X, p.Grid.Size.Y, stepsOf(p.Rules.Steps)), 1)
	}
	return fmt.Sprintf("enginetest.Problem{\n\tGrid: %v,\n\tRules: %s,\n\tQuery: sapper.Query{From: image.Pt%v, To: image.Pt%v, OrTo: %#v, "+
		"GoalRadius: %v, InSight: %t, Avoid: %#v, MaxLength: %v, Facing: %d},\n\tBudget: %d,\n\tTrial: %#v,\n\tOrFrom: %#v,\n\tHeadStarts: %#v,\n}",
		p.Grid, rules, q.From, q.To, q.OrTo, q.GoalRadius, q.InSight, q.Avoid, q.MaxLength, q.Facing, p.Budget, p.Trial, p.OrFrom, p.HeadStarts)
}

// moved returns the problem on a grid of another size, with each cell and point
// taken to a new place. What falls outside is lost, and new cells are bedrock.
func (p Problem) moved(size image.Point, place func(image.Point) image.Point) Problem {
	old, oldCosts := p.Grid, p.Rules.Costs
	p.Grid = NewGrid(size.X, size.Y, Bedrock)
	inside := func(at image.Point) bool { return at.In(p.Grid.Bounds()) }
	if oldCosts != nil {
		p.Rules.Costs = Must(sapper.NewCostLayer(size.X, size.Y))
	}
	for i, c := range old.Cells {
		if at := place(old.Point(i)); inside(at) {
			if p.Grid.Set(at, c); oldCosts != nil {
				Must(0, p.Rules.Costs.Set(at, oldCosts.At(old.Point(i))))
			}
		}
	}
	p.moveDirected(old, place)
	for _, l := range old.Links {
		if l.From, l.To = place(l.From), place(l.To); inside(l.From) && inside(l.To) {
			p.Grid.Links = append(p.Grid.Links, l)
		}
	}
	for f := range old.Fences {
		if f.From, f.To = place(f.From), place(f.To); inside(f.From) && inside(f.To) {
			p.Grid.SetFence(f, true)
		}
	}
	placeAll := func(points []image.Point) (placed []image.Point) {
		for _, at := range points {
			if inside(place(at)) {
				placed = append(placed, place(at))
			}
		}
		return placed
	}
	q := &p.Query
	q.From, q.To, q.OrTo, q.Avoid, p.OrFrom = place(q.From), place(q.To), placeAll(q.OrTo), placeAll(q.Avoid), placeAll(p.OrFrom)
	p.Trial = slices.Clone(p.Trial)
	for i, e := range p.Trial {
		p.Trial[i].At = place(e.At)
	}
	return p
}

// moveDirected is the part of moved for the shape, the heights and the step layer.
func (p *Problem) moveDirected(old *Grid, place func(image.Point) image.Point) {
	size := p.Grid.Size
	move := func(numbers []float64, blank float64) []float64 {
		moved := slices.Repeat([]float64{blank}, size.X*size.Y)
		for i, number := range numbers {
			if at := place(old.Point(i)); at.In(p.Grid.Bounds()) {
				moved[at.Y*size.X+at.X] = number
			}
		}
		return moved
	}
	p.Grid.Shape = old.Shape
	if old.Heights != nil {
		p.Grid.Heights = move(old.Heights, 0)
	}
	if p.Rules.Steps != nil {
		bySide := stepsOf(p.Rules.Steps)
		for side, numbers := range bySide {
			bySide[side] = move(numbers, 1)
		}
		p.Rules.Steps = Steps(size.X, size.Y, bySide)
	}
}

// hasBearings reports whether a mirror, or a swap of x and y, would make it another problem.
func (p Problem) hasBearings() bool {
	return !p.Grid.isFlat() || p.Rules.Steps != nil || p.Query.Facing != sapper.AnySide || p.Rules.CellWidth != p.Rules.CellHeight
}

// Transposed swaps x and y.
func (p Problem) Transposed() Problem {
	swap := func(at image.Point) image.Point { return image.Pt(at.Y, at.X) }
	if p.Rules.Moves >= sapper.HexOddR {
		p.Rules.Moves = sapper.HexOddR + (p.Rules.Moves-sapper.HexOddR+2)%4 // rows become columns
	}
	return p.moved(swap(p.Grid.Size), swap)
}

func (p Problem) mirrored() Problem {
	return p.moved(p.Grid.Size, func(at image.Point) image.Point { return image.Pt(p.Grid.Size.X-1-at.X, at.Y) })
}

func (p Problem) shifted(by image.Point, margin int) Problem {
	return p.moved(p.Grid.Size.Add(by).Add(image.Pt(margin, margin)), by.Add)
}

// Orientations returns a problem on squares turned and mirrored in all eight ways.
func (p Problem) Orientations() []Problem {
	var all []Problem
	for range 4 {
		all = append(all, p, p.Transposed())
		p = p.Transposed().mirrored()
	}
	return all
}

// Must panics at an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Marked draws a problem whose start is S and whose goal is G. Without its
// mark, either is the top left cell.
func Marked(kinds, terrain string, rules sapper.Rules, budget int64) Problem {
	g := Draw(kinds, terrain)
	find := func(mark string) image.Point {
		return g.Point(max(0, strings.Index(strings.ReplaceAll(kinds, "/", ""), mark)))
	}
	return Problem{Grid: g, Rules: rules, Query: sapper.Query{From: find("S"), To: find("G")}, Budget: budget}
}

// Disguises returns the problem in every orientation, and laid across the edges
// of tiles and of machine words.
func (p Problem) Disguises() []Problem {
	switch {
	case !p.Grid.isFlat():
		return []Problem{p}
	case p.hasBearings():
		return []Problem{p, p.shifted(image.Pt(6, 62), 1)}
	case p.Rules.Moves >= sapper.HexOddR || p.Rules.Size > 1: // a mirror would make it another problem
		return []Problem{p, p.Transposed(), p.shifted(image.Pt(6, 62), 1), p.Transposed().shifted(image.Pt(62, 6), 0)}
	}
	all := p.Orientations()
	for i, q := range p.Orientations() {
		all = append(all, q.shifted(image.Pt(7-i%3, 6+i%2), i%2))
	}
	return append(all, p.shifted(image.Pt(62, 7), 0), p.shifted(image.Pt(0, 63), 9))
}

// To returns the problem with another goal.
func (p Problem) To(x, y int) Problem {
	p.Query.To = image.Pt(x, y)
	return p
}

// From returns the problem with another start.
func (p Problem) From(x, y int) Problem {
	p.Query.From = image.Pt(x, y)
	return p
}
