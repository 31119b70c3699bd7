package search_test

import (
	"context"
	"errors"
	"image"
	"reflect"
	"sync"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// A call is one of the Finder's searches, with its answer made comparable.
type call func(ctx context.Context, f *enginetest.Finder, p enginetest.Problem) (any, error)

func asking(q enginetest.Question) call {
	return func(ctx context.Context, f *enginetest.Finder, p enginetest.Problem) (any, error) {
		return q.Ask(f.Finder, ctx, p.Query, p.Budget)
	}
}

var calls = map[string]call{
	"Shortest": asking(enginetest.Shortest), "Cheapest": asking(enginetest.Cheapest),
	"Closest": asking(enginetest.Closest), "Tradeoffs": asking(enginetest.Tradeoffs),
	"Reachable": func(ctx context.Context, f *enginetest.Finder, p enginetest.Problem) (any, error) {
		return f.Reachable(ctx, p.Query, p.Budget, sapper.Edit{At: image.Pt(5, 5), Cell: enginetest.Bedrock})
	},
	"FieldTo": func(ctx context.Context, f *enginetest.Finder, p enginetest.Problem) (any, error) {
		field, err := f.FieldTo(ctx, textbook.Goals(p.Query), p.Budget, sapper.FieldOptions{Reuse: f.Field})
		if err != nil {
			return nil, err
		}
		f.Field = field
		return field.Route(p.Query.From, p.Budget, nil)
	},
	"FieldFrom": func(ctx context.Context, f *enginetest.Finder, p enginetest.Problem) (any, error) {
		field, err := f.FieldFrom(ctx, p.Query.From, p.Budget, sapper.FieldOptions{Cheapest: true})
		if err != nil {
			return nil, err
		}
		return field.Route(p.Query.To, p.Budget, nil)
	},
}

// eachSampleRules runs a test for each set of rules.
func eachSampleRules(t *testing.T, test func(*testing.T, sapper.Rules)) {
	t.Parallel()
	for name, rules := range enginetest.SampleRules {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, rules)
		})
	}
}

func TestCancelledSearchLeavesTheFinderUsable(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		p := enginetest.LongWayRound(96, rules, 3)
		r := enginetest.NewRig(p)
		for _, f := range r.Finders {
			for name, call := range calls {
				whole := enginetest.NewFuse(enginetest.NeverBlows)
				want := enginetest.Must(call(whole, f, p))
				for _, length := range []int{0, whole.Asked / 2, whole.Asked - 1} {
					ctx := enginetest.NewFuse(length)
					if _, err := call(ctx, f, p); !errors.Is(err, context.Canceled) || ctx.Asked > length+2 {
						t.Errorf("%s in %v: got %v after %d looks at a context that ends after %d", name, f.Instructions, err, ctx.Asked, length)
					}
				}
				if got, err := call(t.Context(), f, p); err != nil || !reflect.DeepEqual(got, want) {
					t.Errorf("%s in %v: after being cancelled, got %v, %v, want %v", name, f.Instructions, got, err, want)
				}
			}
		}
		enginetest.Verify(t, enginetest.CheckQuestions, r, p)
	})
}

// On a large map every engine must keep looking at its context, and be fit to
// use after stopping far into its work.
func TestLongSearchCanBeCancelled(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		p := enginetest.Winding(1024, rules, 6)
		near := p.From(300, 0).To(310, 20)
		near.Query.MaxLength = 55
		r := enginetest.NewRig(p)
		for _, f := range r.Finders {
			for name, call := range calls {
				if _, err := call(enginetest.NewFuse(2), f, p); !errors.Is(err, context.Canceled) {
					t.Errorf("%s in %v: got %v, want it to notice the cancellation", name, f.Instructions, err)
				}
			}
		}
		if err := enginetest.CheckQuestions(r, near); err != nil {
			t.Error(err)
		}
	})
}

func TestSealedEndFailsAtOnce(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		const side, mostLooks = 2048, 8
		m, inside := enginetest.Must(sapper.NewMap(side, side)), image.Pt(side-20, side-20)
		cell := enginetest.Bedrock
		if rules.BreakPrice == 0 && rules.JumpPrice == 0 && rules.BreakLength == 0 {
			cell = enginetest.Wall
		} else if rules.Size > 1 {
			t.Skip("the probe does not know of large breakers")
		}
		for i := -3; i <= 3; i++ {
			for _, d := range []image.Point{{i, -3}, {i, 3}, {-3, i}, {3, i}} {
				enginetest.Must(0, m.Set(inside.Add(d), cell))
			}
		}
		for _, f := range enginetest.RigOn(m, rules, kernel.Available()...).Finders {
			for _, query := range []sapper.Query{{To: inside}, {From: inside}} {
				for _, q := range []enginetest.Question{enginetest.Shortest, enginetest.Cheapest, enginetest.Tradeoffs} {
					if _, err := q.Ask(f.Finder, enginetest.NewFuse(mostLooks), query, 10); !errors.Is(err, sapper.ErrNoRoute) {
						t.Errorf("%s in %v, %v to %v: got %v, want no route", q.Name, f.Instructions, query.From, query.To, err)
					}
				}
				if found, err := f.Reachable(enginetest.NewFuse(mostLooks), query, 10); found || err != nil {
					t.Errorf("Reachable in %v, %v to %v: got %t, %v", f.Instructions, query.From, query.To, found, err)
				}
			}
		}
	})
}

func TestGoroutinesShareAMapAndAField(t *testing.T) {
	t.Parallel()
	p := enginetest.LongWayRound(40, enginetest.SampleRules["everything"], 4)
	m := p.Grid.ToMap()
	field := enginetest.Must(enginetest.Must(sapper.NewFinder(m, p.Rules)).FieldTo(t.Context(), textbook.Goals(p.Query), p.Budget, sapper.FieldOptions{}))
	checkField := enginetest.CheckerOfFieldTo(p)
	var group sync.WaitGroup
	for i := range 2 * len(enginetest.Families) {
		group.Go(func() {
			d := enginetest.NewDice(i)
			rules := enginetest.Families[i%len(enginetest.Families)].Rules(d, p.Grid.Size)
			rules.Vertical = 0 // the map has one floor
			r := enginetest.RigOn(m, rules, kernel.Available()...)
			if err := checkField(field); err != nil {
				t.Error(err)
			}
			for range 4 {
				q := d.Problem(p.Grid, rules)
				if err := enginetest.CheckQuestions(r, q); err != nil {
					t.Errorf("%v\n%v", err, q)
				}
			}
		})
	}
	group.Wait()
}

func TestOneFinderServesManyQueriesAndEdits(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		d, p := enginetest.NewDice(0), enginetest.LongWayRound(20, rules, 3)
		r := enginetest.NewRig(p)
		for i := range enginetest.Repeats(100) {
			edits := d.IntN(3)
			if i%10 == 9 {
				edits = 500 // more than the map's journal holds, so a Finder's view of it is made again
			}
			d.Edit(p.Grid, r, rules, edits)
			enginetest.Verify(t, enginetest.CheckQuestions, r, d.Problem(p.Grid, rules))
		}
	})
}

func TestWallsTooThickToJumpSealAtOnce(t *testing.T) {
	const side, mostLooks = 2048, 8
	m, inside := enginetest.Must(sapper.NewMap(side, side)), image.Pt(side-20, side-20)
	for y := -4; y <= 4; y++ {
		for x := -4; x <= 4; x++ {
			if max(x, -x, y, -y) >= 3 {
				enginetest.Must(0, m.Set(inside.Add(image.Pt(x, y)), enginetest.Wall))
			}
		}
	}
	enginetest.Must(0, m.Set(image.Pt(5, 5), enginetest.Wall)) // one that can be jumped, so that walking does not settle it
	for _, f := range enginetest.RigOn(m, sapper.Rules{JumpPrice: 1}, kernel.Available()...).Finders {
		if _, err := f.Shortest(enginetest.NewFuse(mostLooks), sapper.Query{To: inside}, 10); !errors.Is(err, sapper.ErrNoRoute) {
			t.Errorf("in %v: got %v, want no route", f.Instructions, err)
		}
	}
}

// A way round a short wall, in a vast open map, must be found before a short
// fuse burns out.
func TestShortQueryIgnoresTheRestOfTheMap(t *testing.T) {
	eachSampleRules(t, func(t *testing.T, rules sapper.Rules) {
		m, query := enginetest.Must(sapper.NewMap(2048, 2048)), sapper.Query{From: image.Pt(1000, 1000), To: image.Pt(1006, 1001)}
		for y := 998; y <= 1003; y++ {
			enginetest.Must(0, m.Set(image.Pt(1003, y), enginetest.Wall))
		}
		onWall := sapper.Query{From: image.Pt(1003, 1000), To: image.Pt(1009, 1004)}
		for _, f := range enginetest.RigOn(m, rules, kernel.Available()...).Finders {
			for _, q := range []enginetest.Question{enginetest.Shortest, enginetest.Cheapest, enginetest.Tradeoffs, enginetest.Closest} {
				for _, query := range []sapper.Query{query, onWall} {
					routes, err := q.Ask(f.Finder, enginetest.NewFuse(2), query, 1e9)
					for _, route := range routes {
						err = errors.Join(err, textbook.World{Cells: m, Rules: rules}.Replay(route, query.From, query.To))
					}
					if err != nil {
						t.Errorf("%s in %v, from %v: %v", q.Name, f.Instructions, query.From, err)
					}
				}
			}
		}
	})
}
