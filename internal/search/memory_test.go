package search_test

import (
	"errors"
	"image"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// A test that counts the whole program's memory must not run in parallel.

func TestWarmedFinderAllocatesNothing(t *testing.T) {
	ctx := t.Context()
	for name, rules := range enginetest.SampleRules {
		p := enginetest.LongWayRound(40, rules, 6)
		if name == "hexagons" { // with all that is stored beside the cells
			p.Grid.With([]sapper.Link{{From: image.Pt(3, 3), To: image.Pt(9, 38), Price: 1}}, sapper.Fence{From: image.Pt(4, 4), To: image.Pt(5, 4)})
			p.Rules.Costs = enginetest.Layer(40, slices.Repeat([]float64{1, 0.3}, 800)...)
		}
		goals, trial := textbook.Goals(p.Query), []sapper.Edit{{At: image.Pt(5, 5), Cell: enginetest.Wall}}
		for _, f := range enginetest.NewRig(p).Finders {
			buffered, totals, several, none := p.Query, p.Query, p.Query, p.Query
			buffered.Buffer, several.Buffer, none.Buffer, totals.TotalsOnly = &f.Buffer, &f.Buffer, &f.Buffer, true
			several.OrTo, several.MaxLength = []image.Point{{30, 0}, {38, 38}}, 1000
			several.GoalRadius, several.Avoid = 1.5, []image.Point{{7, 7}}
			none.MaxLength = 5
			for what, use := range map[string]func(){
				"Shortest":        func() { enginetest.Must(f.Shortest(ctx, buffered, p.Budget)) },
				"Shortest totals": func() { enginetest.Must(f.Shortest(ctx, totals, p.Budget)) },
				"Cheapest":        func() { enginetest.Must(f.Cheapest(ctx, buffered, sapper.Unlimited)) },
				"Cheapest totals": func() { enginetest.Must(f.Cheapest(ctx, totals, sapper.Unlimited)) },
				"Tradeoffs":       func() { enginetest.Must(f.Tradeoffs(ctx, buffered, p.Budget)) },
				"several goals":   func() { enginetest.Must(f.Shortest(ctx, several, p.Budget)) },
				"Closest":         func() { enginetest.Must(f.Closest(ctx, none, p.Budget)) },
				"no route": func() {
					if _, err := f.Shortest(ctx, none, p.Budget); !errors.Is(err, sapper.ErrNoRoute) {
						t.Errorf("%s in %v: got %v, want no route", name, f.Instructions, err)
					}
				},
				"Reachable": func() { enginetest.Must(f.Reachable(ctx, totals, p.Budget, trial...)) },
				"a field": func() {
					f.Field = enginetest.Must(f.FieldTo(ctx, goals, p.Budget, sapper.FieldOptions{Reuse: f.Field}))
					enginetest.Must(f.Field.Route(p.Query.From, p.Budget, &f.Buffer))
					enginetest.Must(f.Field.Totals(p.Query.From, p.Budget))
					_, _, err := f.Field.Next(p.Query.From, p.Budget)
					enginetest.Must(0, err)
				},
			} {
				use()
				if n := testing.AllocsPerRun(2, use); n != 0 {
					t.Errorf("%s, %s, in %v: %v allocations", name, what, f.Instructions, n)
				}
			}
		}
	}
}

// heldBy returns the bytes of heap that what build returns keeps alive.
func heldBy(build func() any) int64 {
	var with, without runtime.MemStats
	built := build()
	runtime.GC()
	runtime.ReadMemStats(&with)
	runtime.KeepAlive(built)
	runtime.GC()
	runtime.ReadMemStats(&without)
	return int64(with.HeapAlloc) - int64(without.HeapAlloc)
}

// slack covers what a Finder holds besides its scratch, and the runtime's rounding.
const slack = 128 << 10

func TestMemoryDoesNotGrowWithTheBudget(t *testing.T) {
	for _, rules := range []sapper.Rules{{BreakPrice: 1}, {JumpPrice: 1}, {BreakPrice: 1, Moves: sapper.Eight}} {
		p := enginetest.LongWayRound(96, rules, 0)
		m := p.Grid.ToMap()
		held := func(budget int64) int64 {
			return heldBy(func() any {
				f := enginetest.Must(sapper.NewFinder(m, rules))
				enginetest.Must(f.Tradeoffs(t.Context(), p.Query, budget))
				return f
			})
		}
		curve := p.World().Curve(p.Query, sapper.Unlimited)
		enough := curve[len(curve)-1].Spent
		if rules.JumpPrice > 0 {
			enough = max(enough, kernel.MostJumps+1) // the engine for smaller budgets takes less
		}
		if matters, billion := held(enough), held(1e9); billion > 2*matters+slack {
			t.Errorf("%+v: a budget of %d holds %d bytes, and one of a billion %d", rules, enough, matters, billion)
		}
	}
}

func TestWorstCasesStopAtTheMemoryLimit(t *testing.T) {
	const side, limit = 600, 1 << 20
	g := enginetest.NewGrid(side, side, enginetest.Floor)
	enginetest.NewDice(0).Scatter(g, enginetest.Wall, 0.45)
	m := g.ToMap()
	for name, rules := range map[string]sapper.Rules{
		"breaks":                       {BreakPrice: 1},
		"diagonal breaks":              {BreakPrice: 1, Moves: sapper.Eight},
		"prices with no common factor": {BreakPrice: 1009, JumpPrice: 1013},
	} {
		for _, set := range kernel.Available() {
			p := enginetest.Problem{Grid: g, Rules: rules, Query: sapper.Query{To: image.Pt(side-1, side-1)}, Budget: sapper.Unlimited}
			held := heldBy(func() any {
				r := enginetest.RigOn(m, rules, set)
				r.Finders[0].SetMemoryLimit(limit)
				if _, err := asking(enginetest.Tradeoffs)(t.Context(), r.Finders[0], p); !errors.Is(err, sapper.ErrMemoryLimit) {
					t.Errorf("%s in %v: got %v, want ErrMemoryLimit", name, set, err)
				}
				// What the failed search took must not crowd out the next.
				p = p.To(6, 6)
				p.Query.MaxLength = 14
				if err := enginetest.CheckQuestions(r, p); err != nil {
					t.Errorf("%s in %v, after the limit was met: %v", name, set, err)
				}
				return r
			})
			if held > limit+slack {
				t.Errorf("%s in %v: the Finder holds %d bytes under a limit of %d", name, set, held, limit)
			}
		}
	}
}

func TestLoweringTheLimitFreesMemory(t *testing.T) {
	p := enginetest.LongWayRound(128, enginetest.SampleRules["everything"], 4)
	m := p.Grid.ToMap()
	held := func(limit int64) int64 {
		return heldBy(func() any {
			f := enginetest.Must(sapper.NewFinder(m, p.Rules))
			enginetest.Must(f.Shortest(t.Context(), p.Query, p.Budget))
			enginetest.Must(f.Closest(t.Context(), p.To(64, 50).Query, p.Budget))
			f.SetMemoryLimit(limit)
			return f
		})
	}
	if kept, freed := held(sapper.DefaultMemoryLimit), held(1); kept < 4*slack || freed > slack {
		t.Errorf("the Finder holds %d bytes, and %d under a limit of 1", kept, freed)
	}
}

// A search may meet the limit at any of its allocations.
func TestAnyMemoryLimitGivesTheAnswerOrTheError(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		p := enginetest.LongWayRound(32, rules, 4)
		m, roomy := p.Grid.ToMap(), enginetest.NewRig(p).Finders[0]
		for name, call := range calls {
			want := enginetest.Must(call(t.Context(), roomy, p))
			for _, f := range enginetest.RigOn(m, rules, kernel.Available()...).Finders {
				for limit := int64(1); ; limit += limit/2 + 100 {
					f.SetMemoryLimit(limit)
					got, err := call(t.Context(), f, p)
					if errors.Is(err, sapper.ErrMemoryLimit) && limit < 16<<20 {
						continue
					}
					if err != nil || limit == 1 || !reflect.DeepEqual(got, want) {
						t.Errorf("%s in %v under %d bytes: got %v, %v, want %v", name, f.Instructions, limit, got, err, want)
					}
					break
				}
			}
		}
	})
}

// The general engine would need several times the limit for each of these.
func TestSmallChangesKeepToLittleMemory(t *testing.T) {
	const side, limit = 400, 16 << 20
	g := enginetest.NewGrid(side, side, enginetest.Floor)
	enginetest.NewDice(0).Scatter(g, enginetest.Wall, 0.2)
	centre, corner := image.Pt(side/2, side/2), image.Pt(side-1, side-1)
	g.Set(corner, enginetest.Floor)
	g.Set(image.Point{}, enginetest.Floor)
	for name, p := range map[string]enginetest.Problem{
		"two goals":         {Rules: sapper.Rules{BreakPrice: 1}, Budget: 300, Query: sapper.Query{From: centre, OrTo: []image.Point{corner}}},
		"64 jumps":          {Rules: sapper.Rules{JumpPrice: 10}, Budget: 640, Query: sapper.Query{To: corner}},
		"a budget to spare": {Rules: sapper.Rules{JumpPrice: 1}, Budget: 1000, Query: sapper.Query{To: corner}},
		"eight directions":  {Rules: sapper.Rules{BreakPrice: 1, Moves: sapper.Eight}, Budget: 10, Query: sapper.Query{To: corner}},
	} {
		f := enginetest.Must(sapper.NewFinder(g.ToMap(), p.Rules))
		f.SetMemoryLimit(limit)
		if _, err := f.Shortest(t.Context(), p.Query, p.Budget); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
