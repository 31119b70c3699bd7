package enginetest

import (
	"errors"
	"fmt"
	"image"
	"reflect"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A fieldCheck is one kind of field on one problem, with the oracle's answers.
type fieldCheck struct {
	Problem
	toGoals  bool
	cheapest bool
	fullOnly bool
	goals    []image.Point
	curves   textbook.Curves
}

// CheckFields makes Shortest and Cheapest fields, to the goals and from the start.
func CheckFields(r *Rig, p Problem) error {
	w, q := p.World(), p.Query
	goals := w.Goals(q)
	from, to := w.FromAny(p.Starts(), p.Budget, q.MaxLength), w.To(goals, p.Budget, q.MaxLength)
	fullOnly := p.Query.From.X%2 == 0
	for _, c := range []fieldCheck{
		{p, true, false, fullOnly, goals, to}, {p, true, true, fullOnly, goals, to},
		{p, false, false, !fullOnly, nil, from}, {p, false, true, !fullOnly, nil, from},
	} {
		var first []sapper.Route
		for _, s := range r.solvers {
			field, err := s.makeField(p, c.toGoals, sapper.FieldOptions{Cheapest: c.cheapest, MaxLength: q.MaxLength, FullBudgetOnly: c.fullOnly})
			if p.Excuses(err) {
				continue
			}
			var routes []sapper.Route
			if err == nil {
				routes, err = c.checkAll(field)
			}
			if first == nil {
				first = routes
			}
			if err == nil && !reflect.DeepEqual(routes, first) {
				err = errors.New("the routes differ from those of another instruction set")
			}
			if err != nil {
				return fmt.Errorf("field in %v, to the goals %t, Cheapest %t: %w", s, c.toGoals, c.cheapest, err)
			}
		}
	}
	return nil
}

// CheckerOfFieldTo returns a check of a field that was made for the problem's goals, with
// no options. Several goroutines may call it.
func CheckerOfFieldTo(p Problem) func(Field) error {
	goals := textbook.Goals(p.Query)
	c := fieldCheck{Problem: p, toGoals: true, goals: goals, curves: p.World().To(goals, p.Budget, 0)}
	return func(field Field) error {
		_, err := c.checkAll(field)
		return err
	}
}

// checkAll checks the totals of every cell, and the routes of a sample, which it returns.
func (c fieldCheck) checkAll(field Field) (sample []sapper.Route, err error) {
	stride := 1 + len(c.Grid.Cells)/12
	for i := range c.Grid.Cells {
		p := c.Grid.Point(i)
		budgets := []int64{sapper.Unlimited, c.Budget}
		if curve := c.curves.At(p); len(curve) > 0 {
			spent := curve[i%len(curve)].Spent
			budgets = append(budgets, spent, max(spent-1, 0))
		}
		for _, budget := range budgets {
			route, err := c.checkCell(field, p, budget, i%stride == 0)
			if err != nil {
				return nil, fmt.Errorf("at %v with %d left: %w", p, budget, err)
			}
			if route.Steps != nil {
				sample = append(sample, route)
			}
		}
	}
	return sample, c.checkWithin(field)
}

func (c fieldCheck) want(p image.Point, budget int64) textbook.Curve {
	if c.cheapest {
		return firstPoint(c.curves.At(p).Within(budget))
	}
	return lastPoint(c.curves.At(p).Within(budget))
}

func (c fieldCheck) checkCell(field Field, p image.Point, budget int64, withSteps bool) (sapper.Route, error) {
	want := c.want(p, budget)
	compare := func(route sapper.Route, err error) error {
		if err != nil {
			return compareTotals(nil, err, want)
		}
		return compareTotals([]sapper.Route{route}, nil, want)
	}
	totals, err := field.Totals(p, budget)
	if err != nil && c.mayRefuse(p, budget) && !errors.Is(err, sapper.ErrNoRoute) {
		return sapper.Route{}, c.checkRefusal(field, p, budget)
	}
	if err := compare(totals, err); err != nil || !withSteps {
		return sapper.Route{}, err
	}
	if _, _, err := field.Next(p, budget); c.toGoals && (len(want) > 0 && err != nil || len(want) == 0 && !errors.Is(err, sapper.ErrNoRoute)) {
		return sapper.Route{}, errors.Join(err, fmt.Errorf("the next step disagrees with the totals %v", want))
	}
	route, err := field.Route(p, budget, nil)
	if err := compare(route, err); err != nil || len(want) == 0 {
		return sapper.Route{}, err
	}
	if !c.toGoals {
		start := c.Query.From
		if len(route.Steps) > 0 && slices.Contains(c.OrFrom, route.Steps[0].At) {
			start = route.Steps[0].At
		}
		return route, c.World().Replay(route, start, p)
	}
	goals := c.goals
	followed, err := follow(field, p, min(budget, c.Budget), len(c.Grid.Cells))
	if err != nil {
		return route, err
	}
	// Next does not know how far a unit has come. Once the goal is near enough
	// for a cheaper route to fit the length, a Cheapest field takes that one.
	if c.cheapest && c.Query.MaxLength > 0 && followed.Spent < route.Spent {
		return route, c.World().Replay(route, p, goals...)
	}
	followed.Length = route.Length
	if followed.Spent != route.Spent {
		return route, fmt.Errorf("following Next gives %v, but Route gives %v", followed, route)
	}
	return route, errors.Join(c.World().Replay(route, p, goals...), c.World().Replay(followed, p, goals...))
}

// mayRefuse reports whether the field may have kept just one route for p, which a unit
// with this budget cannot pay for. That takes a field whose own budget cannot run out.
func (c fieldCheck) mayRefuse(p image.Point, budget int64) bool {
	kept := c.want(p, c.Budget)
	ample := c.Budget == sapper.Unlimited || c.Budget/int64(len(c.Grid.Cells)) >= max(c.Rules.BreakPrice, c.Rules.JumpPrice)
	return c.fullOnly && !c.cheapest && ample && len(kept) > 0 && kept[0].Spent > budget
}

// checkRefusal wants every method to name that cause.
func (c fieldCheck) checkRefusal(field Field, p image.Point, budget int64) error {
	_, totalsErr := field.Totals(p, budget)
	_, routeErr := field.Route(p, budget, nil)
	errs := []error{totalsErr, routeErr}
	if _, _, err := field.Next(p, budget); c.toGoals {
		errs = append(errs, err)
	}
	for _, err := range errs {
		if err == nil || !strings.Contains(err.Error(), "made for its full budget only") {
			return fmt.Errorf("got %q, want each to refuse a unit that cannot pay", errs)
		}
	}
	return nil
}

// follow moves a unit by Next alone. It leaves out the route's length.
func follow(field Field, p image.Point, budget int64, mostSteps int) (sapper.Route, error) {
	route := sapper.Route{Steps: []sapper.Step{{At: p}}}
	for range mostSteps {
		step, price, err := field.Next(p, budget-route.Spent)
		if err != nil {
			return route, fmt.Errorf("the step after %v: %w", route, err)
		}
		if step == (sapper.Step{At: p, Action: sapper.Start}) && price == 0 {
			return route, nil
		}
		p, route.Steps, route.Spent = step.At, append(route.Steps, step), route.Spent+price
	}
	return route, fmt.Errorf("following Next never arrives: %v", route)
}

// checkWithin tries lengths that a route has exactly.
func (c fieldCheck) checkWithin(field Field) error {
	lengths := []float64{0, 2.5}
	for _, t := range slices.Concat(c.curves.At(c.Query.From), c.curves.At(c.Query.To)) {
		lengths = append(lengths[:2], t.Length)
	}
	for _, length := range lengths {
		var want []image.Point
		for i := range c.Grid.Cells {
			p := c.Grid.Point(i)
			if t := c.want(p, c.Budget); len(t) > 0 && (t[0].Length < length || textbook.SameLength(t[0].Length, length)) {
				want = append(want, p)
			}
		}
		if got, err := field.Within(length); err != nil || !slices.Equal(got, want) {
			return errors.Join(err, fmt.Errorf("within %v: got %v, want %v", length, got, want))
		}
	}
	return nil
}
