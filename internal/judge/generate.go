package judge

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper"
)

// A Kind is a family of generated inputs.
type Kind string

// The kinds. With no grid, Maze and Spiral are the same as Noise.
const (
	Noise   Kind = "noise"   // walls at random, at a random density
	Maze    Kind = "maze"    // corridors, with a few holes and blockages
	Spiral  Kind = "spiral"  // nested rings, and a long way round
	Trap    Kind = "trap"    // built to defeat a usual wrong solution
	Largest Kind = "largest" // one of the others, at the largest size and budget
)

// Kinds returns every kind.
func Kinds() []Kind { return []Kind{Noise, Maze, Spiral, Trap, Largest} }

// A Recipe says what to generate. The same recipe gives the same input.
type Recipe struct {
	Seed uint64
	// Kind, if empty, is left to the seed.
	Kind Kind
	// Size gives the columns and the rows; a 0 is left to the seed. With no
	// grid, the larger of the two bounds the positions.
	Size image.Point
	// Open leaves a way from corner to corner that needs no break or jump.
	Open bool
}

// Generate returns an input that keeps the judge's limits and promises.
func (p *Problem) Generate(ctx context.Context, recipe Recipe) (*Input, error) {
	if recipe.Kind != "" && !slices.Contains(Kinds(), recipe.Kind) {
		return nil, fmt.Errorf("unknown kind %q: choose from %v", recipe.Kind, Kinds())
	}
	for _, side := range []int{recipe.Size.X, recipe.Size.Y} {
		if side != 0 && !p.Sides.holds(int64(side)) {
			return nil, fmt.Errorf("%d is outside the limits of %s, which are %d to %d", side, p.Name, p.Sides.Min, p.Sides.Max)
		}
	}
	g := generator{Problem: p, Rand: rand.New(rand.NewPCG(recipe.Seed, 0)), open: recipe.Open}
	kind := cmp.Or(recipe.Kind, pick(g, Noise, Noise, Noise, Maze, Maze, Spiral, Trap, Trap, Trap, Largest))
	size, budget := image.Pt(g.side(kind), g.side(kind)), g.budget()
	if kind == Largest {
		size, budget = image.Pt(int(p.Sides.Max), int(p.Sides.Max)), p.Budgets.Max
		kind = pick(g, Noise, Maze, Spiral, Trap)
	}
	if !p.HasGrid() {
		return g.positions(kind, int64(cmp.Or(max(recipe.Size.X, recipe.Size.Y), size.X)), recipe.Kind == Largest), nil
	}
	size = image.Pt(cmp.Or(recipe.Size.X, size.X), cmp.Or(recipe.Size.Y, size.Y))

	var isWall plan
	switch kind {
	case Maze:
		isWall = g.maze(size)
	case Spiral:
		isWall = g.spiral(size)
	case Trap:
		isWall, budget = g.trap(size, budget)
	default:
		isWall = g.noise(size)
	}
	in := p.Draw(size, budget, isWall)
	if p.Solvable || recipe.Open {
		return in, breakThrough(ctx, in)
	}
	return in, nil
}

type generator struct {
	*Problem
	*rand.Rand
	open bool // no corridor is to be blocked
}

func pick[T any](g generator, choices ...T) T { return choices[g.IntN(len(choices))] }

// side favours no scale: it is as likely to be near 8 as near 64.
func (g generator) side(kind Kind) int {
	least := 1
	if kind != Noise {
		least = 5 // Less leaves no room for a shape.
	}
	scale := 4 << g.IntN(bits.Len64(uint64(g.Sides.Max))-1)
	return int(g.Sides.clamp(int64(least + g.IntN(scale))))
}

// budget favours a few uses, because a large budget seldom binds. It need not
// be a multiple of the price.
func (g generator) budget() int64 {
	if !g.readsBudget() {
		return g.Budgets.Min
	}
	return g.Budgets.clamp(g.Int64N(pick(g, 3*g.Price(), 4*g.Price(), g.Budgets.Max+1)))
}

// positions draws N and K up to top. A trap takes them from the places where
// solutions slip: the ends of the range, either side of its half, and just
// under a power of two, where the best route overshoots.
func (g generator) positions(kind Kind, top int64, largest bool) *Input {
	in := &Input{Problem: g.Problem, From: g.Int64N(top + 1), To: g.Int64N(top + 1)}
	if kind == Trap {
		underPower := int64(1)<<(bits.Len64(uint64(top))-1) - 1
		in.From = pick(g, 0, 1, top/2, min(top/2+1, top), top)
		in.To = pick(g, 0, in.From, underPower, top-1, top)
	}
	if largest {
		*pick(g, &in.From, &in.To, &in.To) = top
	}
	return in
}

// breakThrough makes an input solvable by removing as few walls as it can.
func breakThrough(ctx context.Context, in *Input) error {
	finder, err := sapper.NewFinder(in.Map, sapper.Rules{BreakPrice: 1})
	if err != nil {
		return err
	}
	route, err := finder.Cheapest(ctx, sapper.Query{To: in.Goal()}, sapper.Unlimited)
	if err != nil {
		return err
	}
	for _, step := range route.Steps {
		if err := in.Map.Set(step.At, sapper.Cell{}); err != nil {
			return err
		}
	}
	return nil
}
