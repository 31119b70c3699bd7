package enginetest

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/search"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A Question is one of the Finder's methods that give routes.
type Question struct {
	Name string
	Ask  func(f *sapper.Finder, ctx context.Context, q sapper.Query, budget int64) ([]sapper.Route, error)
	// part picks the answer out of the trade-off curve.
	part    func(textbook.Curve) textbook.Curve
	posedAs engine.Question
}

// The questions.
var (
	Shortest  = Question{"Shortest", asList((*sapper.Finder).Shortest), lastPoint, engine.Shortest}
	Cheapest  = Question{"Cheapest", asList((*sapper.Finder).Cheapest), firstPoint, engine.Cheapest}
	Closest   = Question{"Closest", asList((*sapper.Finder).Closest), lastPoint, engine.Shortest}
	Tradeoffs = Question{"Tradeoffs", (*sapper.Finder).Tradeoffs, func(c textbook.Curve) textbook.Curve { return c }, engine.Tradeoffs}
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

// CheckQuestions asks all that a Finder can be asked about one query.
func CheckQuestions(r *Rig, p Problem) error {
	curves := p.World().From(p.Query.From, p.Budget, p.Query.MaxLength)
	goals := p.World().Goals(p.Query)
	nearest := p.World().Nearest(curves, goals...)
	curve := curves.Over(goals...)
	return errors.Join(
		r.CheckQuestion(p, Shortest, curve, goals),
		r.CheckQuestion(p, Cheapest, curve, goals),
		r.CheckReachable(p, len(curve) > 0),
		r.CheckQuestion(p, Tradeoffs, curve, goals),
		r.CheckQuestion(p, Closest, curves.Over(nearest...), nearest),
	)
}

// CheckQuestion wants the right totals with and without the steps, routes that
// replay, and the very same routes with every instruction set.
func (r *Rig) CheckQuestion(p Problem, q Question, curve textbook.Curve, ends []image.Point) error {
	var first []sapper.Route
	for _, s := range r.solvers {
		for _, totalsOnly := range []bool{false, true} {
			query := p.Query
			query.TotalsOnly = totalsOnly
			if first != nil || totalsOnly { // the first routes must outlive the searches that follow
				query.Buffer = &r.buffer
			}
			routes, err := s.answer(context.Background(), q, query, p.Budget)
			if p.Excuses(err) {
				continue
			}
			switch err = compareTotals(routes, err, q.part(curve)); {
			case err != nil:
			case totalsOnly:
				if slices.ContainsFunc(routes, func(r sapper.Route) bool { return r.Steps != nil }) {
					err = errors.New("got steps")
				}
			case first == nil:
				first = routes
			case !reflect.DeepEqual(routes, first):
				err = fmt.Errorf("got %v, but another instruction set gives %v", routes, first)
			}
			if err != nil {
				return fmt.Errorf("%s in %v, TotalsOnly %t: %w", q.Name, s, totalsOnly, err)
			}
		}
	}
	for _, route := range first {
		if err := p.World().Replay(route, p.Query.From, ends...); err != nil {
			return fmt.Errorf("%s gives %v: %w", q.Name, route, err)
		}
		if want := p.World().GoalServed(p.Query, route.Steps[len(route.Steps)-1].At, nil); route.Goal != want {
			return fmt.Errorf("%s gives %v, which reaches goal %d", q.Name, route, want)
		}
		if (p.Rules.Moves >= sapper.HexOddR || route.Hex != 0) && route.Hex != p.Rules.Moves {
			return fmt.Errorf("%s gives a route for the moves %d", q.Name, route.Hex)
		}
	}
	return nil
}

// Excuses reports whether err is a fair refusal. Either a lone engine does not take
// the problem or, with no limit on the budget, the prices are so high that a route
// could spend more than can be counted.
func (p Problem) Excuses(err error) bool {
	if errors.Is(err, search.ErrNoEngine) {
		return true
	}
	if err == nil || p.Budget != sapper.Unlimited || !strings.Contains(err.Error(), "64-bit") {
		return false
	}
	price := float64(max(p.Rules.BreakPrice, p.Rules.JumpPrice))
	for _, t := range p.Rules.Terrain {
		price = max(price, float64(p.Rules.BreakPrice)*float64(t.Strength))
	}
	price *= float64(2*max(p.Rules.Size, 1) - 1)
	for _, l := range p.Grid.Links {
		price = max(price, float64(l.Price))
	}
	return price*float64(len(p.Grid.Cells)) >= math.MaxInt64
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

// CheckReachable wants this answer or, if the problem has trial edits, the oracle's after them.
func (r *Rig) CheckReachable(p Problem, want bool) error {
	if len(p.Trial) > 0 {
		edited := p
		edited.Grid = p.Grid.Clone()
		for _, e := range p.Trial {
			edited.Grid.Set(e.At, e.Cell)
		}
		want = len(edited.World().Curve(p.Query, p.Budget)) > 0
	}
	for _, s := range r.solvers {
		got, err := s.Reachable(context.Background(), p.Query, p.Budget, p.Trial...)
		if (err != nil || got != want) && !p.Excuses(err) {
			return errors.Join(err, fmt.Errorf("reachability in %v: got %t, want %t", s, got, want))
		}
	}
	for _, e := range p.Trial {
		if r.at(e.At) != p.Grid.At(e.At) {
			return fmt.Errorf("a trial edit at %v changed the map", e.At)
		}
	}
	return nil
}
