package search_test

import (
	"errors"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/engine/labels"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/run"
	"github.com/sapper/sapper/internal/search"
)

// noise has a goal on the floor in a corner, and some terrains in squares of 5×5 cells.
func noise(side, terrains int) *enginetest.Grid {
	g, d := enginetest.NewGrid(side, side, enginetest.Floor), enginetest.NewDice(0)
	d.Scatter(g, enginetest.Wall, 0.3)
	numbers := d.Perm(side * side)
	for i := range g.Cells {
		g.Cells[i].Terrain = uint32(numbers[g.Point(i).Y/5*side+g.Point(i).X/5] % terrains)
	}
	for i := range 9 {
		g.Set(image.Pt(i%3, i/3), enginetest.Floor)
	}
	return g
}

var threeTerrains = []sapper.Terrain{{Cost: 1}, {Cost: 2, Strength: 2}, {Cost: 7}}

// pricedRules has a set of rules for each way in which a field with a budget is made.
var pricedRules = map[string]sapper.Rules{
	"plain":       {BreakPrice: 1},
	"siege":       {BreakPrice: 1, Moves: sapper.Eight, Terrain: threeTerrains},
	"jumps":       {JumpPrice: 1, JumpSpan: 3, Terrain: threeTerrains},
	"both prices": {BreakPrice: 1, JumpPrice: 2},
}

func TestAFieldWithABudgetTakesLittleMemory(t *testing.T) {
	const side = 256
	m := noise(side, 3).ToMap()
	for name, rules := range pricedRules {
		f := enginetest.Must(sapper.NewFinder(m, rules))
		for budget, most := range map[int64]int64{3: 30, 20: 120} {
			held := heldBy(func() any {
				return enginetest.Must(f.FieldTo(t.Context(), []image.Point{{}}, budget, sapper.FieldOptions{}))
			})
			if held > most*side*side || held < 4*side*side {
				t.Errorf("%s, with a budget of %d: the field takes %d bytes a cell, want at most %d", name, budget, held/side/side, most)
			}
		}
		runtime.KeepAlive(f)
	}
}

func TestATowerIsQuickToRepair(t *testing.T) {
	t.Parallel()
	const side, towers = 128, 21
	for name, rules := range pricedRules {
		for _, opts := range []sapper.FieldOptions{{}, {Cheapest: true}} {
			m, d := noise(side, 3).ToMap(), enginetest.NewDice(0)
			f := enginetest.Must(sapper.NewFinder(m, rules))
			opts.Reuse = new(sapper.Field)
			afresh := workOf(f, func() error { return errorOf(f.FieldTo(t.Context(), []image.Point{{}}, 3, opts)) })
			var repairs []int64
			for len(repairs) < towers {
				if at := image.Pt(3+d.IntN(side-3), d.IntN(side)); m.At(at).Kind == sapper.Floor {
					enginetest.Must(0, m.Set(at, enginetest.Wall))
					repairs = append(repairs, workOf(f, func() error { return f.Repair(t.Context(), opts.Reuse) }))
				}
			}
			slices.Sort(repairs)
			if median := repairs[towers/2]; median > afresh/4 {
				t.Errorf("%s, Cheapest %t: the median repair takes %d units of work, and a new field %d", name, opts.Cheapest, median, afresh)
			}
		}
	}
}

// Each edit changes, far from itself, how a field must be stored or read.
func TestRepairsThatReachFar(t *testing.T) {
	const width = 40
	corridor := func(cells string) *enginetest.Grid {
		return enginetest.Draw(cells+strings.Repeat(".", width-len(cells))+"/"+strings.Repeat("@", width-2)+"..", "")
	}
	layer := func(last float64) *sapper.CostLayer {
		numbers := slices.Repeat([]float64{1}, 2*width)
		numbers[width+3], numbers[2*width-1] = math.Inf(1), last
		return enginetest.Layer(width, numbers...)
	}
	end := image.Pt(width-1, 0)
	for name, c := range map[string]struct {
		grid  *enginetest.Grid
		rules sapper.Rules
		edit  func(*enginetest.Problem)
	}{
		"the first fence, after which jumps need records": {corridor(".#.#"), sapper.Rules{JumpPrice: 1}, func(p *enginetest.Problem) {
			p.Grid.With(nil, sapper.Fence{From: end, To: end.Add(image.Pt(0, 1))})
		}},
		"a wall that makes a priced link useful": {corridor("").With([]sapper.Link{{From: end, Length: 50, Price: 1}}), sapper.Rules{}, func(p *enginetest.Problem) {
			p.Grid.Set(image.Pt(25, 0), enginetest.Wall)
		}},
		"a link too dear to take, which changes the scale": {corridor(".#"), sapper.Rules{BreakPrice: 1}, func(p *enginetest.Problem) {
			p.Grid.With([]sapper.Link{{From: end, Length: 0.25, Price: 100}})
		}},
		"the first cost, after which means count": {
			corridor(""), sapper.Rules{Moves: sapper.Eight, Diagonal: math.Phi, Costs: layer(1), MeanCost: true, BreakPrice: 1},
			func(p *enginetest.Problem) { enginetest.Must(0, p.Rules.Costs.CopyFrom(layer(12))) },
		},
	} {
		for _, budget := range []int64{0, 2} {
			p := enginetest.Problem{Grid: c.grid.Clone(), Rules: c.rules, Budget: budget}
			if c.rules.Costs != nil {
				p.Rules.Costs = layer(1)
			}
			m := p.Grid.ToMap()
			field := enginetest.Must(enginetest.Must(sapper.NewFinder(m, p.Rules)).FieldTo(t.Context(), []image.Point{{}}, budget, sapper.FieldOptions{}))
			c.edit(&p)
			p.Grid.CopyTo(m)
			err := errors.Join(enginetest.Must(sapper.NewFinder(m, p.Rules)).Repair(t.Context(), field), enginetest.CheckerOfFieldTo(p)(field))
			for i := 0; i < len(p.Grid.Cells) && (err == nil || errors.Is(err, sapper.ErrNoRoute)); i++ {
				_, err = field.Route(p.Grid.Point(i), budget, nil)
			}
			if err != nil && !errors.Is(err, sapper.ErrNoRoute) {
				t.Errorf("%s, with a budget of %d: %v", name, budget, err)
			}
		}
	}
}

// searchWork returns the work of a field and of a curve across a map, and the engines that made them.
func searchWork(t *testing.T, g *enginetest.Grid, rules sapper.Rules, budget int64, engines []*engine.Spec) (work [2]int64, names string) {
	m, inner := enginetest.Problem{Grid: g, Rules: rules}.Inner()
	s := search.New(m, inner, engines, sapper.DefaultMemoryLimit)
	request := enginetest.Request(engine.Tradeoffs, sapper.Query{From: g.Size.Sub(image.Pt(1, 1))}, budget)
	enginetest.Must(0, s.Solve(t.Context(), request, new(engine.Answer)))
	work[0], names = s.SetPace(run.Pace{}), s.Chosen().Name
	request.Question, request.Extent, request.EveryBudget = engine.Shortest, engine.FieldToGoals, true
	enginetest.Must(0, s.Fill(t.Context(), request, new(search.Field)))
	work[1] = s.SetPace(run.Pace{})
	return work, names + " " + s.Chosen().Name
}

func TestWorkFollowsTheRoutesAndNotTheNumbers(t *testing.T) {
	t.Parallel()
	g := noise(64, 3)
	type setting struct{ breakPrice, jumpPrice, budget int64 }
	for _, c := range []struct {
		large, small setting
		times        int64
	}{
		{setting{1000, 1001, 5005}, setting{5, 6, 29}, 2},
		{setting{1e6, 0, 5e6}, setting{1, 0, 5}, 1},
		{setting{1, 0, 1e15}, setting{1, 0, 300}, 1},
	} {
		var work [2][2]int64
		for i, s := range []setting{c.large, c.small} {
			var names string
			rules := sapper.Rules{BreakPrice: s.breakPrice, JumpPrice: s.jumpPrice, Moves: sapper.Eight}
			work[i], names = searchWork(t, g, rules, s.budget, search.Engines)
			if names != "curve planes" {
				t.Errorf("%+v goes to %s", s, names)
			}
		}
		if work[0][0] > c.times*work[1][0] || work[0][1] > c.times*work[1][1] {
			t.Errorf("%+v takes the work %v, and %+v only %v", c.large, work[0], c.small, work[1])
		}
	}
}

// Hundreds of strengths make thousands of amounts, each with a few labels.
func TestEmptyPlanesGiveWayToTheGeneralEngine(t *testing.T) {
	t.Parallel()
	rules := sapper.Rules{BreakPrice: 1}
	for i := range int64(200) {
		rules.Terrain = append(rules.Terrain, sapper.Terrain{Strength: 1000 + i*i%997})
	}
	g := noise(96, len(rules.Terrain))
	got, names := searchWork(t, g, rules, 8000, search.Engines)
	alone, _ := searchWork(t, g, rules, 8000, []*engine.Spec{labels.Spec})
	if !strings.HasSuffix(names, "labels") || got[0] > 3*alone[0] || got[1] > 3*alone[1] {
		t.Errorf("%s take the work %v, and the general engine alone %v", names, got, alone)
	}
}

// From 0,1 only the way through the wall is short enough. Two steps on, the way round it would be.
func TestNextCannotPassTheMaximumLength(t *testing.T) {
	m := enginetest.Draw("@@..../...#..", "").ToMap()
	f, goals := enginetest.Must(sapper.NewFinder(m, sapper.Rules{BreakPrice: 1})), []image.Point{{5, 1}}
	field := enginetest.Must(f.FieldTo(t.Context(), goals, 1, sapper.FieldOptions{Cheapest: true, MaxLength: 5}))
	if route, err := field.Route(image.Pt(0, 1), 1, nil); err != nil || route.Length != 5 || route.Spent != 1 {
		t.Errorf("got %v and %v, want a length of 5 for 1", route, err)
	}
	if _, _, err := field.Next(image.Pt(0, 1), 1); err == nil || errors.Is(err, sapper.ErrNoRoute) || !strings.Contains(err.Error(), "follow its route") {
		t.Errorf("got %v, want a refusal", err)
	}
	// With nothing to spend, or with no limit, each step is the first of the route that the cell before had.
	for budget, most := range map[int64]float64{0: 9, 1: 0} {
		field = enginetest.Must(f.FieldTo(t.Context(), goals, budget, sapper.FieldOptions{Cheapest: true, MaxLength: most}))
		if step, _, err := field.Next(image.Pt(2, 1), budget); err != nil || step.At != image.Pt(2, 0) {
			t.Errorf("with a budget of %d: got %v and %v, want a step to 2,0", budget, step, err)
		}
	}
}

func TestAMatrixTakesTheLesserWork(t *testing.T) {
	t.Parallel()
	const side = 128
	g, d := noise(side, 3), enginetest.NewDice(0)
	var points []image.Point
	for len(points) < 128 {
		if at := d.Point(g); g.At(at).Kind == sapper.Floor {
			points = append(points, at)
		}
	}
	for name, rules := range pricedRules {
		f := enginetest.Must(sapper.NewFinder(g.ToMap(), rules))
		for _, shape := range [][2]int{{1, 1}, {4, 4}, {40, 2}, {4, 120}} {
			starts, goals := points[:shape[0]], points[len(points)-shape[1]:]
			want := make([]float64, len(starts)*len(goals))
			queries := workOf(f, func() error {
				for i := range want {
					route, err := f.Shortest(t.Context(), sapper.Query{From: starts[i/len(goals)], To: goals[i%len(goals)], TotalsOnly: true}, 3)
					want[i] = map[bool]float64{true: route.Length, false: math.Inf(1)}[err == nil]
				}
				return nil
			})
			fields := workOf(f, func() (err error) {
				for _, start := range starts {
					err = errors.Join(err, errorOf(f.FieldFrom(t.Context(), start, 3, sapper.FieldOptions{})))
				}
				return err
			})
			var got sapper.Matrix
			work := workOf(f, func() (err error) {
				got, err = f.Matrix(t.Context(), starts, goals, 3, sapper.MatrixOptions{})
				return err
			})
			if 3*work > 4*queries || work > 4*fields || !slices.Equal(slices.Concat(got.Length...), want) {
				t.Errorf("%s, %v: the matrix takes %d units of work, its queries %d and its fields %d; it has %v, want %v", name, shape, work, queries, fields, got.Length, want)
			}
		}
	}
}

func TestJumpsThatNoRouteCouldMakeCostNothing(t *testing.T) {
	t.Parallel()
	f := enginetest.Must(sapper.NewFinder(noise(256, 1).ToMap(), sapper.Rules{JumpPrice: 1}))
	workWith := func(jumps int64) int64 {
		return workOf(f, func() error {
			return errorOf(f.Shortest(t.Context(), sapper.Query{From: image.Pt(2, 2), To: image.Pt(0, 0)}, jumps))
		})
	}
	if few, many := workWith(7), workWith(200); many > 2*few {
		t.Errorf("a larger budget raises the work from %d to %d", few, many)
	}
}
