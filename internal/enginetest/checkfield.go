package enginetest

import (
	"errors"
	"fmt"
	"image"
	"math"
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

	world    textbook.World
	roots    []image.Point // the goals, with all within their radius, or the starts
	curves   textbook.Curves
	byFacing func(sapper.Side) textbook.Curves // in a field to the goals
}

// askOracle returns the check of a Shortest field.
func askOracle(p Problem, toGoals bool) fieldCheck {
	c := fieldCheck{Problem: p, toGoals: toGoals, fullOnly: p.Query.From.X%2 == 0 == toGoals, world: p.World()}
	ends, _ := p.Ends(toGoals)
	handicaps := append(p.handicaps(toGoals), make([]float64, len(ends))...)
	c.world.Handicaps = map[image.Point]float64{}
	for i, end := range ends {
		roots := []image.Point{end}
		if toGoals {
			roots = c.world.Goals(sapper.Query{To: end, GoalRadius: p.Query.GoalRadius, InSight: p.Query.InSight})
		}
		for _, root := range roots {
			if old, ok := c.world.Handicaps[root]; !ok || handicaps[i] < old {
				c.roots, c.world.Handicaps[root] = append(c.roots, root), handicaps[i]
			}
		}
	}
	if toGoals {
		c.byFacing = c.world.ToByFacing(c.roots, p.Budget, p.Query.MaxLength)
		c.curves = c.byFacing(p.Query.Facing)
	} else {
		c.curves = c.world.FromAny(c.roots, p.Budget, p.Query.MaxLength)
	}
	return c
}

func (c fieldCheck) makeWith(s solver) (Field, error) {
	return s.makeField(c.Problem, c.toGoals, sapper.FieldOptions{Cheapest: c.cheapest, MaxLength: c.Query.MaxLength, FullBudgetOnly: c.fullOnly})
}

// CheckFields makes Shortest and Cheapest fields, to the goals and from the start.
func CheckFields(r *Rig, p Problem) error {
	to, from := askOracle(p, true), askOracle(p, false)
	for i, c := range []fieldCheck{to, to, from, from} {
		c.cheapest = i%2 == 1
		var first []sapper.Route
		for _, s := range r.solvers {
			field, err := c.makeWith(s)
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
	c := askOracle(p, true)
	c.fullOnly = false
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
	return sample, errors.Join(
		c.checkOtherFacing(field, stride), c.checkWithin(field), c.checkRows(field),
		c.checkNextCells(field, c.Budget), c.checkNextCells(field, c.Budget/2), c.checkRasters(field, c.Budget>>(len(sample)%2)),
	)
}

// checkOtherFacing checks a sample of the routes for a facing that the field was not made for.
func (c fieldCheck) checkOtherFacing(field Field, stride int) error {
	if !c.toGoals || c.Rules.TurnLength == 0 {
		return nil
	}
	facings := append(c.world.Facings(), sapper.AnySide)
	for i := 0; i < len(c.Grid.Cells); i += stride {
		c.Query.Facing = facings[i/stride%len(facings)]
		c.world.Facing, c.curves = c.Query.Facing, c.byFacing(c.Query.Facing)
		if _, err := c.checkCell(facingField{field, c.Query.Facing}, c.Grid.Point(i), c.Budget, true); err != nil {
			return fmt.Errorf("at %v, facing %v: %w", c.Grid.Point(i), c.Query.Facing, err)
		}
	}
	return nil
}

// A facingField gives the totals, the route and the next step for another facing.
type facingField struct {
	Field
	facing sapper.Side
}

func (f facingField) Totals(p image.Point, budget int64) (sapper.Route, error) {
	return f.Route(p, budget, nil)
}

func (f facingField) Route(p image.Point, budget int64, buffer *sapper.Buffer) (sapper.Route, error) {
	return f.RouteFacing(p, f.facing, budget, buffer)
}

func (f facingField) Next(p image.Point, budget int64) (sapper.Step, int64, error) {
	step, _, price, err := f.NextFacing(p, f.facing, budget)
	return step, price, err
}

// checkRows wants the very same totals as each cell gives alone, from all the rows at once and from one at a time.
func (c fieldCheck) checkRows(field Field) error {
	width, cells := c.Grid.Size.X, len(c.Grid.Cells)
	for _, atOnce := range []int{cells, width} {
		lengths, spent := make([]float64, cells), make([]int64, cells)
		for first := 0; first < cells; first += atOnce {
			if err := field.Rows(first/width, c.Budget, lengths[first:][:atOnce], spent[first:][:atOnce]); err != nil {
				return err
			}
		}
		for i := range lengths {
			want, err := field.Totals(c.Grid.Point(i), c.Budget)
			if err != nil {
				want.Length = math.Inf(1)
			}
			if lengths[i] != want.Length || spent[i] != want.Spent {
				return fmt.Errorf("%d cells at once have %v for %d at %v, want %v", atOnce, lengths[i], spent[i], c.Grid.Point(i), want)
			}
		}
	}
	return nil
}

// checkNextCells wants what Next gives for each cell, or the same refusal.
func (c fieldCheck) checkNextCells(field Field, budget int64) error {
	next := make([]int32, len(c.Grid.Cells))
	bulkErr := field.NextCells(budget, next)
	for i, got := range next {
		want, _, err := field.Next(c.Grid.Point(i), budget)
		switch {
		case errors.Is(err, sapper.ErrNoRoute):
			want.At = c.Grid.Point(i)
		case err != nil && errors.Is(bulkErr, err):
			return nil
		case err != nil:
			return fmt.Errorf("NextCells gives %w, but Next %w", bulkErr, err)
		}
		if bulkErr == nil && c.Grid.Point(int(got)) != want.At {
			return fmt.Errorf("with a budget of %d, NextCells leads from %v to %v, but Next to %v", budget, c.Grid.Point(i), c.Grid.Point(int(got)), want.At)
		}
	}
	return bulkErr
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
	_, _, err = field.Next(p, budget)
	hasNext := c.toGoals && !(c.cheapest && c.Query.MaxLength > 0 && err != nil && strings.Contains(err.Error(), "has no next step"))
	if hasNext && (len(want) > 0 && err != nil || len(want) == 0 && !errors.Is(err, sapper.ErrNoRoute)) {
		return sapper.Route{}, errors.Join(err, fmt.Errorf("the next step disagrees with the totals %v", want))
	}
	route, err := field.Route(p, budget, nil)
	if err := compare(route, err); err != nil || len(want) == 0 {
		return sapper.Route{}, err
	}
	if !hasNext {
		return route, c.replay(route, p)
	}
	followed, err := follow(field, p, c.Query.Facing, min(budget, c.Budget), len(c.Grid.Cells))
	if err != nil {
		return route, err
	}
	followed.Length = route.Length
	if followed.Spent != route.Spent {
		return route, fmt.Errorf("following Next gives %v, but Route gives %v", followed, route)
	}
	return route, errors.Join(c.replay(route, p), c.replay(followed, p))
}

// replay is for the route of a cell, whose length includes the handicap of its root.
func (c fieldCheck) replay(route sapper.Route, p image.Point) error {
	if len(route.Steps) == 0 {
		return errors.New("the route has no steps")
	}
	root, start, ends := route.Steps[0].At, route.Steps[0].At, []image.Point{p}
	if c.toGoals {
		root, start, ends = route.Steps[len(route.Steps)-1].At, p, c.roots
	}
	handicap, isRoot := c.world.Handicaps[root]
	if !isRoot {
		return fmt.Errorf("the route has an end at %v, which is not one of %v", root, c.roots)
	}
	return c.world.ReplayRoughly(func(claimed, walked float64) bool { return textbook.SameLength(claimed, walked+handicap) }, route, start, ends...)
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

// follow moves a unit by NextFacing alone. It leaves out the route's length.
func follow(field Field, p image.Point, facing sapper.Side, budget int64, mostSteps int) (sapper.Route, error) {
	route := sapper.Route{Steps: []sapper.Step{{At: p}}}
	for range mostSteps {
		step, after, price, err := field.NextFacing(p, facing, budget-route.Spent)
		if err != nil {
			return route, fmt.Errorf("the step after %v: %w", route, err)
		}
		if step == (sapper.Step{At: p, Action: sapper.Start}) && price == 0 {
			return route, nil
		}
		p, facing, route.Steps, route.Spent = step.At, after, append(route.Steps, step), route.Spent+price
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
