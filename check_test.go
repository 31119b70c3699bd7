package sapper_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// A rig is one map, with a Finder on it at each level of vector instructions.
type rig struct {
	m       *sapper.Map
	finders []*finder
}

// A finder comes with the memory that a careful caller would reuse.
type finder struct {
	*sapper.Finder
	level  kernel.InstructionSet
	buffer sapper.Buffer
	field  *sapper.Field
}

// levelLock guards the choice of level, which is global.
var levelLock sync.Mutex

func newRig(p problem) *rig { return rigOn(p.grid.toMap(), p.rules, kernel.Available()...) }

func rigOn(m *sapper.Map, rules sapper.Rules, levels ...kernel.InstructionSet) *rig {
	levelLock.Lock()
	defer levelLock.Unlock()
	defer kernel.Use(kernel.Current())
	r := &rig{m: m}
	for _, level := range levels {
		kernel.Use(level)
		r.finders = append(r.finders, &finder{Finder: must(sapper.NewFinder(m, rules)), level: level})
	}
	return r
}

// A question is one of the Finder's methods that give routes.
type question struct {
	name string
	ask  func(f *sapper.Finder, ctx context.Context, q sapper.Query, budget int64) ([]sapper.Route, error)
	// part picks the answer out of the trade-off curve.
	part func(textbook.Curve) textbook.Curve
}

var (
	shortest  = question{"Shortest", asList((*sapper.Finder).Shortest), lastPoint}
	cheapest  = question{"Cheapest", asList((*sapper.Finder).Cheapest), firstPoint}
	closest   = question{"Closest", asList((*sapper.Finder).Closest), lastPoint}
	tradeoffs = question{"Tradeoffs", (*sapper.Finder).Tradeoffs, func(c textbook.Curve) textbook.Curve { return c }}
)

func firstPoint(c textbook.Curve) textbook.Curve { return c[:min(len(c), 1)] }
func lastPoint(c textbook.Curve) textbook.Curve  { return c[max(len(c)-1, 0):] }

func asList(ask func(*sapper.Finder, context.Context, sapper.Query, int64) (sapper.Route, error),
) func(*sapper.Finder, context.Context, sapper.Query, int64) ([]sapper.Route, error) {
	return func(f *sapper.Finder, ctx context.Context, q sapper.Query, budget int64) ([]sapper.Route, error) {
		route, err := ask(f, ctx, q, budget)
		if err != nil {
			return nil, err
		}
		return []sapper.Route{route}, nil
	}
}

// checkQuestions asks all that a Finder can be asked about one query.
func checkQuestions(r *rig, p problem) error {
	curves := p.world().From(p.query.From, p.budget, p.query.MaxLength)
	goals := textbook.Goals(p.query)
	nearest := curves.Nearest(goals...)
	curve := curves.Over(goals...)
	return errors.Join(
		r.checkQuestion(p, shortest, curve, goals),
		r.checkQuestion(p, cheapest, curve, goals),
		r.checkReachable(p, len(curve) > 0),
		r.checkQuestion(p, tradeoffs, curve, goals),
		r.checkQuestion(p, closest, curves.Over(nearest...), nearest),
	)
}

// checkQuestion wants the right totals with and without the steps, routes that
// replay, and the very same routes at every level.
func (r *rig) checkQuestion(p problem, q question, curve textbook.Curve, ends []image.Point) error {
	var first []sapper.Route
	for i, f := range r.finders {
		for _, totalsOnly := range []bool{false, true} {
			query := p.query
			query.TotalsOnly = totalsOnly
			// The first level's routes must outlive the searches that follow.
			if i > 0 || totalsOnly {
				query.Buffer = &f.buffer
			}
			routes, err := q.ask(f.Finder, context.Background(), query, p.budget)
			if p.excuses(err) {
				continue
			}
			switch err = compareTotals(routes, err, q.part(curve)); {
			case err != nil:
			case totalsOnly:
				if slices.ContainsFunc(routes, func(r sapper.Route) bool { return r.Steps != nil }) {
					err = errors.New("got steps")
				}
			case i == 0:
				first = routes
			case !reflect.DeepEqual(routes, first):
				err = fmt.Errorf("got %v, but %v gives %v", routes, r.finders[0].level, first)
			}
			if err != nil {
				return fmt.Errorf("%s in %v, TotalsOnly %t: %w", q.name, f.level, totalsOnly, err)
			}
		}
	}
	for _, route := range first {
		if err := p.world().Replay(route, p.query.From, ends...); err != nil {
			return fmt.Errorf("%s gives %v: %w", q.name, route, err)
		}
	}
	return nil
}

// excuses reports whether err is a fair refusal: with no limit on the budget,
// the prices are so high that a route could spend more than can be counted.
func (p problem) excuses(err error) bool {
	if err == nil || p.budget != sapper.Unlimited || !strings.Contains(err.Error(), "64-bit") {
		return false
	}
	price := float64(max(p.rules.BreakPrice, p.rules.JumpPrice))
	for _, t := range p.rules.Terrain {
		price = max(price, float64(p.rules.BreakPrice)*float64(t.Strength))
	}
	return price*float64(len(p.grid.cells)) >= math.MaxInt64
}

func compareTotals(routes []sapper.Route, err error, want textbook.Curve) error {
	if err != nil && !errors.Is(err, sapper.ErrNoRoute) {
		return err
	}
	same := func(r sapper.Route, t textbook.Totals) bool { return t.Equal(textbook.TotalsOf(r)) }
	if (err == nil) == (len(want) > 0) && slices.EqualFunc(routes, want, same) {
		return nil
	}
	var got textbook.Curve
	for _, route := range routes {
		got = append(got, textbook.TotalsOf(route))
	}
	return fmt.Errorf("got %+v (found: %t), want %+v", got, err == nil, want)
}

func (r *rig) checkReachable(p problem, want bool) error {
	if len(p.trial) > 0 {
		edited := p
		edited.grid = p.grid.clone()
		for _, e := range p.trial {
			edited.grid.set(e.At, e.Cell)
		}
		want = len(edited.world().Curve(p.query, p.budget)) > 0
	}
	for _, f := range r.finders {
		got, err := f.Reachable(context.Background(), p.query, p.budget, p.trial...)
		if (err != nil || got != want) && !p.excuses(err) {
			return errors.Join(err, fmt.Errorf("reachability in %v: got %t, want %t", f.level, got, want))
		}
	}
	for _, e := range p.trial {
		if r.m.At(e.At) != p.grid.At(e.At) {
			return fmt.Errorf("a trial edit at %v changed the map", e.At)
		}
	}
	return nil
}
