package sapper_test

import (
	"context"
	"errors"
	"image"
	"reflect"
	"sync"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// engineRules has a set of rules for each way of searching.
var engineRules = map[string]sapper.Rules{
	"walking":         {},
	"breaks":          {BreakPrice: 1},
	"jumps":           {JumpPrice: 1},
	"eight":           {Moves: sapper.Eight},
	"cutting corners": {Moves: sapper.EightCutCorners},
	"diagonal breaks": {Moves: sapper.Eight, BreakPrice: 1},
	"terrain":         {Terrain: []sapper.Terrain{{Cost: 1}, {Cost: 2}, {Cost: 3.5}}},
	"large unit":      {Size: 2},
	"everything":      {BreakPrice: 2, JumpPrice: 3, JumpSpan: 2, Moves: sapper.EightPastOne, Terrain: []sapper.Terrain{{}, {Cost: 2, Strength: 2}}},
}

// longWayRound is noise with a barrier between the start and the goal, so that
// every search has to cover much of it.
func longWayRound(side int, rules sapper.Rules, budget int64) problem {
	d, g := newDice(side), newGrid(side, side, floor)
	d.scatter(g, wall, 0.2/float64(max(1, rules.Size*rules.Size*rules.Size)))
	for i := range g.cells {
		switch p := g.point(i); {
		case p.X == side/2 && p.Y < side-8:
			g.cells[i] = bedrock
		case p.Y < 2 || p.Y >= side-2:
			g.cells[i] = floor
		}
		g.cells[i].Terrain = d.Uint32N(uint32(max(1, len(rules.Terrain))))
	}
	return problem{grid: g, rules: rules, query: sapper.Query{To: image.Pt(side-2, 0)}, budget: budget}
}

// A call is one of the Finder's searches, with its answer made comparable.
type call func(ctx context.Context, f *finder, p problem) (any, error)

func (q question) call(ctx context.Context, f *finder, p problem) (any, error) {
	return q.ask(f.Finder, ctx, p.query, p.budget)
}

var calls = map[string]call{
	"Shortest": shortest.call, "Cheapest": cheapest.call, "Closest": closest.call, "Tradeoffs": tradeoffs.call,
	"Reachable": func(ctx context.Context, f *finder, p problem) (any, error) {
		return f.Reachable(ctx, p.query, p.budget, sapper.Edit{At: image.Pt(5, 5), Cell: bedrock})
	},
	"FieldTo": func(ctx context.Context, f *finder, p problem) (any, error) {
		field, err := f.FieldTo(ctx, textbook.Goals(p.query), p.budget, sapper.FieldOptions{Reuse: f.field})
		if err != nil {
			return nil, err
		}
		f.field = field
		return field.Route(p.query.From, p.budget, nil)
	},
	"FieldFrom": func(ctx context.Context, f *finder, p problem) (any, error) {
		field, err := f.FieldFrom(ctx, p.query.From, p.budget, sapper.FieldOptions{Cheapest: true})
		if err != nil {
			return nil, err
		}
		return field.Route(p.query.To, p.budget, nil)
	},
}

// eachEngine runs a test for each set of rules.
func eachEngine(t *testing.T, test func(*testing.T, sapper.Rules)) {
	t.Parallel()
	for name, rules := range engineRules {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, rules)
		})
	}
}

// A fuse is a context that counts how often it is asked, and is cancelled once
// it has been asked a given number of times. Engines ask as they work, so it
// stands in for a clock.
type fuse struct {
	context.Context //nolint:containedctx // It is a context itself.
	asked, length   int
}

func newFuse(length int) *fuse { return &fuse{Context: context.Background(), length: length} }

func (f *fuse) Err() error {
	if f.asked++; f.asked > f.length {
		return context.Canceled
	}
	return nil
}

const neverBlows = 1 << 30

func TestCancelledSearchLeavesTheFinderUsable(t *testing.T) {
	eachEngine(t, func(t *testing.T, rules sapper.Rules) {
		p := longWayRound(96, rules, 3)
		r := newRig(p)
		for _, f := range r.finders {
			for name, call := range calls {
				whole := newFuse(neverBlows)
				want := must(call(whole, f, p))
				for _, length := range []int{0, whole.asked / 2, whole.asked - 1} {
					ctx := newFuse(length)
					if _, err := call(ctx, f, p); !errors.Is(err, context.Canceled) || ctx.asked > length+2 {
						t.Errorf("%s in %v: got %v after %d looks at a context that ends after %d", name, f.level, err, ctx.asked, length)
					}
				}
				if got, err := call(t.Context(), f, p); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s in %v: after being cancelled, got %v, %v, want %v", name, f.level, got, err, want)
				}
			}
		}
		verify(t, checkQuestions, r, p)
	})
}

// On a large map every engine must keep looking at its context, and be fit to
// use after stopping far into its work.
func TestLongSearchCanBeCancelled(t *testing.T) {
	eachEngine(t, func(t *testing.T, rules sapper.Rules) {
		// More barriers, each with a clear lane beside it, make the way wind
		// through the whole map.
		const side = 1024
		p := longWayRound(side, rules, 6)
		for i := range p.grid.cells {
			switch at := p.grid.point(i); {
			case at.X%16 == 8 && (at.Y+4*(at.X/16%2))%side >= 4:
				p.grid.cells[i] = bedrock
			case at.X%16 > 5 && at.X%16 < 11 || at.Y < 4 || at.Y >= side-4:
				p.grid.cells[i] = floor
			}
		}
		near := p.from(300, 0).to(310, 20)
		near.query.MaxLength = 55
		r := newRig(p)
		for _, f := range r.finders {
			for name, call := range calls {
				if _, err := call(newFuse(2), f, p); !errors.Is(err, context.Canceled) {
					t.Errorf("%s in %v: got %v, want it to notice the cancellation", name, f.level, err)
				}
			}
		}
		if err := checkQuestions(r, near); err != nil {
			t.Error(err)
		}
	})
}

func TestSealedEndFailsAtOnce(t *testing.T) {
	eachEngine(t, func(t *testing.T, rules sapper.Rules) {
		const side, mostLooks = 2048, 8
		m, inside := must(sapper.NewMap(side, side)), image.Pt(side-20, side-20)
		cell := bedrock
		if rules.BreakPrice == 0 && rules.JumpPrice == 0 {
			cell = wall
		}
		for i := -3; i <= 3; i++ {
			for _, d := range []image.Point{{i, -3}, {i, 3}, {-3, i}, {3, i}} {
				must(0, m.Set(inside.Add(d), cell))
			}
		}
		for _, f := range rigOn(m, rules, kernel.Available()...).finders {
			for _, query := range []sapper.Query{{To: inside}, {From: inside}} {
				for _, q := range []question{shortest, cheapest, tradeoffs} {
					if _, err := q.ask(f.Finder, newFuse(mostLooks), query, 10); !errors.Is(err, sapper.ErrNoRoute) {
						t.Errorf("%s in %v, %v to %v: got %v, want no route", q.name, f.level, query.From, query.To, err)
					}
				}
				if found, err := f.Reachable(newFuse(mostLooks), query, 10); found || err != nil {
					t.Errorf("Reachable in %v, %v to %v: got %t, %v", f.level, query.From, query.To, found, err)
				}
			}
		}
	})
}

func TestGoroutinesShareAMapAndAField(t *testing.T) {
	t.Parallel()
	p := longWayRound(40, engineRules["everything"], 4)
	m := p.grid.toMap()
	field := must(must(sapper.NewFinder(m, p.rules)).FieldTo(t.Context(), textbook.Goals(p.query), p.budget, sapper.FieldOptions{}))
	fieldCheck := fieldCheck{problem: p, toGoals: true, curves: p.world().To(textbook.Goals(p.query), p.budget, 0)}
	var group sync.WaitGroup
	for i := range 2 * len(families) {
		group.Go(func() {
			d := newDice(i)
			rules := families[i%len(families)].rules(d)
			r := rigOn(m, rules, kernel.Available()...)
			for range 4 {
				q := d.problem(p.grid, rules)
				_, fieldErr := fieldCheck.checkCell(field, d.point(p.grid), d.Int64N(5), true)
				if err := errors.Join(checkQuestions(r, q), fieldErr, fieldCheck.checkWithin(field)); err != nil {
					t.Errorf("%v\n%v", err, q)
				}
			}
		})
	}
	group.Wait()
}

// TestLongLivedFinder outlasts a counter of 16 bits. The far queries come at
// gaps round such a counter's period, where their old marks would look new.
func TestLongLivedFinder(t *testing.T) {
	eachEngine(t, func(t *testing.T, rules sapper.Rules) {
		d, p := newDice(0), longWayRound(20, rules, 3)
		r := newRig(p)
		near := sapper.Query{To: image.Pt(1, 0), TotalsOnly: true}
		want := p.world().Curve(near, p.budget)[0]
		for _, gap := range []int{1, 254, 255, 256, (1<<16 - 1) / thinning()} {
			for _, f := range r.finders {
				for range gap {
					if got, err := f.Shortest(t.Context(), near, p.budget); err != nil || !want.Equal(textbook.TotalsOf(got)) {
						t.Fatalf("got %v, %v, want %v", got, err, want)
					}
				}
			}
			if err := r.checkQuestion(p, shortest, p.world().Curve(p.query, p.budget), textbook.Goals(p.query)); err != nil {
				t.Fatalf("after %d short searches: %v", gap, err)
			}
		}
		for range repeats(100) {
			d.edit(p.grid, r.m, rules, d.IntN(3))
			verify(t, checkQuestions, r, d.problem(p.grid, rules))
		}
	})
}

func TestWallsTooThickToJumpSealAtOnce(t *testing.T) {
	const side, mostLooks = 2048, 8
	m, inside := must(sapper.NewMap(side, side)), image.Pt(side-20, side-20)
	for y := -4; y <= 4; y++ {
		for x := -4; x <= 4; x++ {
			if max(x, -x, y, -y) >= 3 {
				must(0, m.Set(inside.Add(image.Pt(x, y)), wall))
			}
		}
	}
	must(0, m.Set(image.Pt(5, 5), wall)) // one that can be jumped, so that walking does not settle it
	for _, f := range rigOn(m, sapper.Rules{JumpPrice: 1}, kernel.Available()...).finders {
		if _, err := f.Shortest(newFuse(mostLooks), sapper.Query{To: inside}, 10); !errors.Is(err, sapper.ErrNoRoute) {
			t.Errorf("in %v: got %v, want no route", f.level, err)
		}
	}
}
