package main

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A duel is one request, made ready for Sapper and for the baseline.
type duel struct {
	*request
	world    textbook.World
	baseline *textbook.General
	posed    textbook.Request
	finder   *sapper.Finder

	// Sapper's latest answer.
	routes []sapper.Route
	field  *sapper.Field
}

func newDuel(r *request, set instructionSet) *duel {
	d := &duel{request: r, world: textbook.WorldOf(r.Map, r.rules)}
	d.finder = must(newAsker(r.Map, r.rules, r.budget, set, withRoutes)).finder
	if r.indexed {
		check(d.finder.SetIndex(must(sapper.NewIndex(context.Background(), r.Map, r.rules, sapper.IndexOptions{}))))
	}
	q := &r.query
	q.Buffer = new(sapper.Buffer)
	r.options.Cheapest, r.options.MaxLength, r.options.GoalRadius, r.options.Avoid = r.question == textbook.Cheapest, q.MaxLength, q.GoalRadius, q.Avoid
	r.options.Facing, d.world.Facing, d.world.Avoid = q.Facing, q.Facing, q.Avoid
	d.posed = textbook.Request{Question: r.question, Backward: r.extent == fieldToGoals, Budget: r.budget, MaxLength: q.MaxLength}
	if r.extent == oneQuery {
		d.posed.Roots, d.posed.Goals = []image.Point{q.From}, d.endsWithinRadius()
	} else {
		d.posed.Roots, d.posed.EveryBudget = d.endsWithinRadius(), !d.options.FullBudgetOnly
	}
	d.baseline = textbook.NewGeneral(d.world)
	return d
}

// endsWithinRadius returns each cell within the radius of an end, and gives the world its least handicap.
func (d *duel) endsWithinRadius() (cells []image.Point) {
	handicaps, radius := map[image.Point]float64{}, d.query.GoalRadius
	for i, end := range d.ends() {
		handicap := 0.0
		if starts := d.options.HeadStarts; starts != nil {
			handicap, d.world.Handicaps = slices.Max(starts)-starts[i], handicaps
		}
		reach := int(radius)
		for p := range cellsOf(image.Rect(-reach, -reach, reach+1, reach+1).Add(end)) {
			p = p.Mod(d.Bounds())
			old, listed := handicaps[p]
			switch {
			case !(d.world.Apart(p, end) <= radius):
			case listed:
				handicaps[p] = min(old, handicap)
			default:
				handicaps[p], cells = handicap, append(cells, p)
			}
		}
	}
	return cells
}

// askSapper keeps the answer. No route is no error.
func (d *duel) askSapper() (err error) {
	ctx, f := context.Background(), d.finder
	var route sapper.Route
	d.routes, d.options.Reuse = d.routes[:0], d.field
	switch {
	case d.extent == fieldFromStarts:
		d.field, err = f.FieldFromAny(ctx, d.ends(), d.budget, d.options)
		return err
	case d.extent == fieldToGoals:
		d.field, err = f.FieldTo(ctx, d.ends(), d.budget, d.options)
		return err
	case d.question == textbook.Tradeoffs:
		d.routes, err = f.Tradeoffs(ctx, d.query, d.budget)
	default:
		route, err = routeMethods[d.question](f, ctx, d.query, d.budget)
		if err == nil {
			d.routes = append(d.routes, route)
		}
	}
	if errors.Is(err, sapper.ErrNoRoute) {
		return nil
	}
	return err
}

var routeMethods = map[textbook.Question]routeMethod{
	textbook.Shortest:  (*sapper.Finder).Shortest,
	textbook.Cheapest:  (*sapper.Finder).Cheapest,
	textbook.Closest:   (*sapper.Finder).Closest,
	textbook.Reachable: reachable,
}

// nearlyEqual allows for the baseline's fraction for √2, for its rounding of Tobler's lengths, and for Sapper's real lengths.
func (d *duel) nearlyEqual(a, b float64) bool {
	if d.rules.Tobler {
		return math.Abs(a-b) <= 1e-7*min(a, b)
	}
	return math.Abs(a-b) <= 1e-9*min(a, b)
}

// agree allows too that the rounding of Tobler's lengths may break a tie, in favour of a route that spends more.
func (d *duel) agree(got, want textbook.Totals) bool {
	brokeATie := d.rules.Tobler && d.question != textbook.Cheapest && got.Spent < want.Spent
	return d.nearlyEqual(got.Length, want.Length) && (got.Spent == want.Spent || brokeATie)
}

// compare checks Sapper's latest answer against the baseline's, and replays its routes.
func (d *duel) compare(want []textbook.Totals) error {
	if d.extent != oneQuery {
		return d.compareFields()
	}
	if d.rules.Tobler {
		want = slices.CompactFunc(want, func(a, b textbook.Totals) bool { return d.nearlyEqual(a.Length, b.Length) })
	}
	if len(d.routes) != len(want) {
		return fmt.Errorf("got %d routes, but the baseline gives %v", len(d.routes), want)
	}
	for i := 0; i < len(want) && d.question != textbook.Reachable; i++ {
		route, ends := d.routes[i], d.posed.Goals
		if !d.agree(textbook.TotalsOf(route), want[i]) {
			return fmt.Errorf("got %+v, but the baseline gives %+v", textbook.TotalsOf(route), want[i])
		}
		if d.question == textbook.Closest {
			ends = []image.Point{route.Steps[len(route.Steps)-1].At}
		}
		if err := d.world.ReplayRoughly(d.nearlyEqual, route, d.query.From, ends...); err != nil {
			return err
		}
	}
	return nil
}

func (d *duel) compareFields() error {
	size := d.Bounds().Max
	lengths, spent := make([]float64, size.X), make([]int64, size.X)
	for y := range size.Y {
		if err := d.field.Row(y, d.budget, lengths, spent); err != nil {
			return err
		}
		for x, length := range lengths {
			want, found := d.baseline.At(image.Pt(x, y))
			if found == math.IsInf(length, 1) || found && !d.agree(textbook.Totals{Length: length, Spent: spent[x]}, want) {
				return fmt.Errorf("at %d,%d got %v and %d spent, but the baseline gives %+v", x, y, length, spent[x], want)
			}
		}
	}
	return nil
}

// leastLap is how long a timed run lasts at least, so that reading the clock does not count.
const leastLap = 200 * time.Microsecond

// lapTime returns the µs of one call, as the mean of enough to last a lap.
func lapTime(call func()) float64 {
	began, calls := threadTime(), 0
	for batch := 1; ; batch *= 2 {
		for range batch {
			call()
		}
		calls += batch
		if took := threadTime() - began; took >= leastLap {
			return took.Seconds() * 1e6 / float64(calls)
		}
	}
}

// bestTimes runs two calls in turn, and returns the least µs of each. After the first round it stops once the time allowed is up.
func bestTimes(o options, first, second func()) (best [2]float64) {
	best = [2]float64{math.Inf(1), math.Inf(1)}
	began := threadTime()
	for round := 0; round < o.rounds && (round == 0 || threadTime()-began < o.allowance); round++ {
		best = [2]float64{min(best[0], lapTime(first)), min(best[1], lapTime(second))}
	}
	return best
}
