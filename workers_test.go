package sapper_test

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/textbook"
)

// sharedSize has room for three workers.
var sharedSize = image.Pt(690, 500)

// A largeField is a kind of problem whose search is shared.
type largeField struct {
	rules   sapper.Rules
	opts    sapper.FieldOptions
	cost    func(dice enginetest.Dice) float64
	heights bool
}

func realCost(dice enginetest.Dice) float64  { return math.Exp(2 * dice.NormFloat64()) }
func wholeCost(dice enginetest.Dice) float64 { return float64(dice.IntN(4)) }

func costOrNoData(dice enginetest.Dice) float64 {
	return enginetest.Pick(dice, 1, 1, 1, 2, 2, 3, 3, math.NaN())
}

var largeFields = map[string]largeField{
	"real costs":       {rules: sapper.Rules{Moves: sapper.Eight}, cost: realCost},
	"zeros":            {rules: sapper.Rules{Moves: sapper.HexOddQ}, cost: wholeCost},
	"no data":          {rules: sapper.Rules{Moves: sapper.EightPastOne, MeanCost: true}, cost: costOrNoData},
	"a maximum length": {rules: sapper.Rules{MeanCost: true}, opts: sapper.FieldOptions{MaxLength: 400}, cost: costOrNoData},
	"fewest walls":     {rules: sapper.Rules{BreakPrice: 1}, opts: sapper.FieldOptions{Cheapest: true}, cost: wholeCost},
	"oblong terrain":   {rules: sapper.Rules{Moves: sapper.Eight, CellHeight: 2, Terrain: []sapper.Terrain{1: {Cost: 3}}}, cost: wholeCost},
	"slopes":           {rules: sapper.Rules{Moves: sapper.Eight, Tobler: true}, cost: realCost, heights: true},
}

func (c largeField) problem(dice enginetest.Dice) enginetest.Problem {
	p := enginetest.Problem{Grid: enginetest.NewGrid(sharedSize.X, sharedSize.Y, enginetest.Floor), Rules: c.rules}
	dice.Scatter(p.Grid, sapper.Cell{Terrain: 1}, 0.3)
	dice.Scatter(p.Grid, enginetest.Wall, 0.1)
	costs := make([]float64, len(p.Grid.Cells))
	for i := range costs {
		costs[i] = c.cost(dice)
		if c.heights {
			p.Grid.Heights = append(p.Grid.Heights, dice.Float64())
		}
	}
	p.Rules.Costs = enginetest.Layer(sharedSize.X, costs...)
	for range 12 {
		p.OrFrom = append(p.OrFrom, dice.Point(p.Grid))
	}
	return p
}

// rasters are all that a field says of every cell.
type rasters struct {
	lengths    []float64
	spent      []int64
	nearest    []int32
	directions []sapper.Direction
}

func rastersOf(f *sapper.Field) rasters {
	size := f.Map().Bounds().Max
	n := size.X * size.Y
	r := rasters{make([]float64, n), make([]int64, n), make([]int32, n), make([]sapper.Direction, n)}
	exitOn(errors.Join(f.Rows(0, sapper.Unlimited, r.lengths, r.spent), f.Nearest(sapper.Unlimited, r.nearest), f.Directions(sapper.Unlimited, r.directions)))
	return r
}

func (r rasters) equal(other rasters) bool {
	return slices.Equal(r.lengths, other.lengths) && slices.Equal(r.spent, other.spent) &&
		slices.Equal(r.nearest, other.nearest) && slices.Equal(r.directions, other.directions)
}

func TestAnyNumberOfWorkersGivesTheSameField(t *testing.T) {
	for name, c := range largeFields {
		if testing.Short() && name != "no data" {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dice := enginetest.NewDice(len(name))
			p := c.problem(dice)
			m := p.Grid.ToMap()
			finder, shared := finderOf(m, p.Rules), c.opts
			shared.Workers, shared.Reuse = 3, new(sapper.Field)
			for _, search := range []func(context.Context, []image.Point, int64, sapper.FieldOptions) (*sapper.Field, error){finder.FieldFromAny, finder.FieldTo} {
				alone := enginetest.Must(search(t.Context(), p.OrFrom, sapper.Unlimited, c.opts))
				if !rastersOf(enginetest.Must(search(t.Context(), p.OrFrom, sapper.Unlimited, shared))).equal(rastersOf(alone)) {
					t.Fatal("three workers give another field than one")
				}
				for range 20 {
					exitOn(m.Set(dice.Point(p.Grid), enginetest.Bedrock))
				}
				exitOn(errors.Join(finder.Repair(t.Context(), alone), finder.Repair(t.Context(), shared.Reuse)))
				if !rastersOf(shared.Reuse).equal(rastersOf(alone)) {
					t.Fatal("they differ after a repair")
				}
			}
		})
	}
}

// A large field takes the steps off cells of no data apart from the others.
func TestASharedFieldHasTheOraclesLengths(t *testing.T) {
	t.Parallel()
	p := largeFields["no data"].problem(enginetest.NewDice(0))
	for _, start := range p.OrFrom[:6] {
		exitOn(p.Rules.Costs.Set(start, math.Inf(1)))
	}
	finder, opts := finderOf(p.Grid.ToMap(), p.Rules), sapper.FieldOptions{Workers: 2}
	for field, want := range map[*sapper.Field]textbook.Curves{
		enginetest.Must(finder.FieldTo(t.Context(), p.OrFrom, 0, opts)):      p.World().ToByFacing(p.OrFrom, 0, 0)(sapper.AnySide),
		enginetest.Must(finder.FieldFromAny(t.Context(), p.OrFrom, 0, opts)): p.World().FromAny(p.OrFrom, 0, 0),
	} {
		for i, length := range rastersOf(field).lengths {
			curve := want.At(p.Grid.Point(i))
			if len(curve) == 0 != math.IsInf(length, 1) || len(curve) > 0 && !textbook.SameLength(curve[0].Length, length) {
				t.Fatalf("%v has the length %g, want %v", p.Grid.Point(i), length, curve)
			}
		}
	}
}

// A lateContext ends once it has been looked at so often.
type lateContext struct {
	context.Context //nolint:containedctx // It supplies the other methods.
	looksLeft       int
}

func (c *lateContext) Err() error {
	if c.looksLeft--; c.looksLeft < 0 {
		return context.Canceled
	}
	return nil
}

func TestWorkersStopAndKeepToTheMemoryLimit(t *testing.T) {
	p := largeFields["real costs"].problem(enginetest.NewDice(0))
	finder, opts := finderOf(p.Grid.ToMap(), p.Rules), sapper.FieldOptions{Workers: sapper.AllCores, Reuse: new(sapper.Field)}
	search := func(ctx context.Context) error {
		_, err := finder.FieldTo(ctx, p.OrFrom, 0, opts)
		return err
	}
	exitOn(search(t.Context()))
	want := rastersOf(opts.Reuse)
	for looks := 0; ; looks++ {
		err := search(&lateContext{t.Context(), looks})
		if err == nil {
			break
		}
		if !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
	}
	if !rastersOf(opts.Reuse).equal(want) {
		t.Error("the field differs after searches that were stopped")
	}
	opts.Reuse = nil
	finder.SetMemoryLimit(2 << 20)
	if err := search(t.Context()); !errors.Is(err, sapper.ErrMemoryLimit) {
		t.Errorf("got %v, want the memory limit", err)
	}
}
