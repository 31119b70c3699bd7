package stress

import (
	"context"
	"image"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper/internal/judge"
)

// The inputs come in three stages: the traps, random inputs for as long as there is
// time, and inputs at the judge's limits. The first and the last are always tried.

const (
	usualSide = 100
	// UsualCells bounds an input, unless [Test.Large] is set.
	UsualCells = usualSide * usualSide
)

var (
	tinySizes = []image.Point{{0, 0}, {1, 0}, {0, 1}, {1, 1}, {2, 1}, {1, 2}} // above the least sides
	shapes    = []judge.Kind{judge.Noise, judge.Noise, judge.Noise, judge.Maze, judge.Spiral, judge.Trap, judge.Trap}
)

// SkipsLargest reports whether the judge has larger inputs than the test tries.
func (t Test) SkipsLargest() bool { return t.squareSide() < int(t.Problem.Sides.Max) }

// squareSide returns the side of the largest square to try, or the largest position.
func (t Test) squareSide() int {
	if t.Large || !t.Problem.HasGrid() {
		return int(t.Problem.Sides.Max)
	}
	return min(int(t.Problem.Sides.Max), usualSide)
}

func (t Test) leastSide() int { return max(int(t.Problem.Sides.Min), 1) }

// draw returns the random numbers for the nth generated input, and a recipe that lacks a size.
func (t Test) draw(n int) (*rand.Rand, judge.Recipe) {
	r := rand.New(rand.NewPCG(t.Seed, uint64(n)))
	return r, judge.Recipe{Seed: r.Uint64(), Kind: shapes[r.IntN(len(shapes))]}
}

// tinyInputs returns the tiniest input first.
func (t Test) tinyInputs(ctx context.Context) (inputs []*judge.Input, err error) {
	for n, size := range tinySizes {
		_, recipe := t.draw(n)
		recipe.Size = size.Add(image.Pt(t.leastSide(), t.leastSide()))
		in, err := t.Problem.Generate(ctx, recipe)
		if err != nil {
			return nil, err
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

// randomInput returns the nth of inputs that grow, with some at the limits among them.
func (t Test) randomInput(ctx context.Context, n int) (*judge.Input, error) {
	r, recipe := t.draw(len(tinySizes) + n)
	least, most := t.leastSide(), int(t.Problem.Sides.Max)
	upTo := func(side int) int { return least + r.IntN(min(side, most)-least+1) }

	switch {
	case n >= 16 && n%4 == 0:
		recipe.Size = t.limitSizes(upTo(5))[n/4%3]
		if n%8 == 0 {
			recipe.Kind = judge.Largest
		}
	case !t.Problem.HasGrid():
		recipe.Size.X = upTo(8 << r.IntN(min(1+n/2, 15)))
	default:
		side := 4 + r.IntN(min(2+n/2, 16))
		recipe.Size = image.Pt(upTo(side), upTo(side))
	}
	return t.Problem.Generate(ctx, recipe)
}

// limitSizes reach the judge's limits, where arrays that are one short overflow.
// A thin map gets there with few cells.
func (t Test) limitSizes(thin int) [3]image.Point {
	most, square := int(t.Problem.Sides.Max), t.squareSide()
	return [...]image.Point{{most, thin}, {thin, most}, {square, square}}
}

// limitInputs returns inputs at the judge's limits that leave a search much to do.
func (t Test) limitInputs() (inputs []*judge.Input) {
	p := t.Problem
	if !p.HasGrid() {
		return []*judge.Input{{Problem: p, To: p.Sides.Max}, {Problem: p, From: p.Sides.Max}}
	}
	for _, size := range t.limitSizes(3) {
		inputs = append(inputs, p.Draw(size, p.Budgets.Max, isPillar))
	}
	return append(inputs, openSquare(p, t.squareSide()))
}

// isPillar makes a quarter of the cells walls, and cuts off none of the floor.
func isPillar(p image.Point) bool { return p.X%2 == 1 && p.Y%2 == 1 }

func openSquare(p *judge.Problem, side int) *judge.Input {
	return p.Draw(image.Pt(side, side), p.Budgets.Max, func(image.Point) bool { return false })
}

// witnesses returns, for each known mistake, a few small inputs on which every
// form of it gives a wrong answer. Each mistake has its smallest tried before any
// has a second, for the sake of a solution that starts slowly.
func witnesses(ctx context.Context, p *judge.Problem, seed uint64) ([]*judge.Input, error) {
	const each, attempts = 3, 3000
	var rounds [each][]*judge.Input
	r := rand.New(rand.NewPCG(seed, 0))
	for _, mistake := range mistakesOf(p) {
		var found []*judge.Input
		for attempt := 0; attempt < attempts && len(found) < each; attempt++ {
			side := 3 + min(attempt/60, 8)
			size := image.Pt(2+r.IntN(side-1), 2+r.IntN(side-1))
			if !p.HasGrid() {
				size = size.Mul(10)
			}
			in, err := p.Generate(ctx, judge.Recipe{Seed: r.Uint64(), Kind: shapes[r.IntN(len(shapes))], Size: size})
			if err != nil {
				return nil, err
			}
			right, err := in.Answer(ctx, 0)
			if err != nil {
				return nil, err
			}
			if mistake.isExposedBy(in, right) {
				found = append(found, in)
			}
		}
		slices.SortStableFunc(found, func(a, b *judge.Input) int { return cells(a) - cells(b) })
		for round, in := range found {
			rounds[round] = append(rounds[round], in)
		}
	}
	return slices.Concat(rounds[:]...), nil
}
