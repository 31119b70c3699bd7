package sapper_test

import (
	"errors"
	"image"
	"reflect"
	"runtime"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// A test that counts the whole program's memory must not run in parallel.

func TestWarmedFinderAllocatesNothing(t *testing.T) {
	ctx := t.Context()
	for name, rules := range engineRules {
		p := longWayRound(40, rules, 6)
		goals, trial := textbook.Goals(p.query), []sapper.Edit{{At: image.Pt(5, 5), Cell: wall}}
		for _, f := range newRig(p).finders {
			buffered, totals, several, none := p.query, p.query, p.query, p.query
			buffered.Buffer, several.Buffer, none.Buffer, totals.TotalsOnly = &f.buffer, &f.buffer, &f.buffer, true
			several.OrTo, several.MaxLength = []image.Point{{30, 0}, {38, 38}}, 1000
			none.MaxLength = 5
			for what, use := range map[string]func(){
				"Shortest":        func() { must(f.Shortest(ctx, buffered, p.budget)) },
				"Shortest totals": func() { must(f.Shortest(ctx, totals, p.budget)) },
				"Cheapest":        func() { must(f.Cheapest(ctx, buffered, sapper.Unlimited)) },
				"Cheapest totals": func() { must(f.Cheapest(ctx, totals, sapper.Unlimited)) },
				"Tradeoffs":       func() { must(f.Tradeoffs(ctx, buffered, p.budget)) },
				"several goals":   func() { must(f.Shortest(ctx, several, p.budget)) },
				"Closest":         func() { must(f.Closest(ctx, none, p.budget)) },
				"no route":        func() { _, _ = f.Shortest(ctx, none, p.budget) },
				"Reachable":       func() { must(f.Reachable(ctx, totals, p.budget, trial...)) },
				"a field": func() {
					f.field = must(f.FieldTo(ctx, goals, p.budget, sapper.FieldOptions{Reuse: f.field}))
					must(f.field.Route(p.query.From, p.budget, &f.buffer))
					must(f.field.Totals(p.query.From, p.budget))
					_, _, err := f.field.Next(p.query.From, p.budget)
					must(0, err)
				},
			} {
				use()
				if n := testing.AllocsPerRun(2, use); n != 0 {
					t.Errorf("%s, %s, in %v: %v allocations", name, what, f.level, n)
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
		p := longWayRound(96, rules, 0)
		m := p.grid.toMap()
		held := func(budget int64) int64 {
			return heldBy(func() any {
				f := must(sapper.NewFinder(m, rules))
				must(f.Tradeoffs(t.Context(), p.query, budget))
				return f
			})
		}
		curve := p.world().Curve(p.query, sapper.Unlimited)
		enough := curve[len(curve)-1].Spent
		if matters, billion := held(enough), held(1e9); billion > 2*matters+slack {
			t.Errorf("%+v: a budget of %d holds %d bytes, and one of a billion %d", rules, enough, matters, billion)
		}
	}
}

func TestWorstCasesStopAtTheMemoryLimit(t *testing.T) {
	const side, limit = 600, 1 << 20
	g := newGrid(side, side, floor)
	newDice(0).scatter(g, wall, 0.45)
	m := g.toMap()
	for name, rules := range map[string]sapper.Rules{
		"breaks":                       {BreakPrice: 1},
		"diagonal breaks":              {BreakPrice: 1, Moves: sapper.Eight},
		"prices with no common factor": {BreakPrice: 1009, JumpPrice: 1013},
	} {
		for _, level := range kernel.Available() {
			p := problem{grid: g, rules: rules, query: sapper.Query{To: image.Pt(side-1, side-1)}, budget: sapper.Unlimited}
			held := heldBy(func() any {
				r := rigOn(m, rules, level)
				r.finders[0].SetMemoryLimit(limit)
				if _, err := tradeoffs.call(t.Context(), r.finders[0], p); !errors.Is(err, sapper.ErrMemoryLimit) {
					t.Errorf("%s in %v: got %v, want ErrMemoryLimit", name, level, err)
				}
				// What the failed search took must not crowd out the next.
				p = p.to(6, 6)
				p.query.MaxLength = 14
				if err := checkQuestions(r, p); err != nil {
					t.Errorf("%s in %v, after the limit was met: %v", name, level, err)
				}
				return r
			})
			if held > limit+slack {
				t.Errorf("%s in %v: the Finder holds %d bytes under a limit of %d", name, level, held, limit)
			}
		}
	}
}

func TestLoweringTheLimitFreesMemory(t *testing.T) {
	p := longWayRound(128, engineRules["everything"], 4)
	m := p.grid.toMap()
	held := func(limit int64) int64 {
		return heldBy(func() any {
			f := must(sapper.NewFinder(m, p.rules))
			must(f.Shortest(t.Context(), p.query, p.budget))
			must(f.Closest(t.Context(), p.to(64, 50).query, p.budget))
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
	eachEngine(t, func(t *testing.T, rules sapper.Rules) {
		p := longWayRound(32, rules, 4)
		m, roomy := p.grid.toMap(), newRig(p).finders[0]
		for name, call := range calls {
			want := must(call(t.Context(), roomy, p))
			for _, f := range rigOn(m, rules, kernel.Available()...).finders {
				for limit := int64(1); ; limit += limit/2 + 100 {
					f.SetMemoryLimit(limit)
					got, err := call(t.Context(), f, p)
					if errors.Is(err, sapper.ErrMemoryLimit) && limit < 16<<20 {
						continue
					}
					if err != nil || limit == 1 || !reflect.DeepEqual(got, want) {
						t.Errorf("%s in %v under %d bytes: got %v, %v, want %v", name, f.level, limit, got, err, want)
					}
					break
				}
			}
		}
	})
}
