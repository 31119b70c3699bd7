package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// A race is one question on one map: the same queries for every runner.
type race struct {
	question
	board   *board
	queries []query
	index   *sapper.Index // for the runners that are made from now on
}

// A runner is one way to answer.
type runner struct {
	name  string
	solve solver
	// replay makes the race replay every route, outside the timing.
	replay bool

	answers []answer
	best    []time.Duration // for each lap
	used    time.Duration
}

// An answer is the totals of one unit's route, or of one point of a curve.
type answer struct {
	textbook.Totals
	query *query
}

// laps is how many parts a round is timed in. A disturbance spoils only the lap
// that it falls in, while the clock is still read too seldom to matter.
const laps = 8

func newRace(q question, b *board, o options) (*race, error) {
	r := rand.New(rand.NewPCG(o.seed, 0))
	if o.queries > 0 {
		q.queries = o.queries
	}
	queries := make([]query, q.queries)
	for i := range queries {
		queries[i] = q.draw(b, r)
	}
	own := *b
	own.Map = b.Clone()
	made := &race{question: q, board: &own, queries: queries}
	for _, furnish := range q.furnish {
		if err := furnish(made, r); err != nil {
			return nil, err
		}
	}
	return made, nil
}

func (r *race) world() textbook.World { return textbook.WorldOf(r.board.Map, r.rules) }

func (r *race) sapper(l instructionSet, m mode) (*runner, error) {
	a, err := newAsker(r.board.Map, r.rules, r.budget, l, m)
	if err == nil {
		err = a.finder.SetIndex(r.index)
	}
	return &runner{
		name:   fmt.Sprintf("Sapper (%v, %s)", l, m),
		solve:  func(q query, found func(sapper.Route)) error { return r.ask(a, q, found) },
		replay: m == withRoutes,
	}, err
}

func (r *race) textbook(name string, b baseline, m mode) *runner {
	return &runner{name: name, solve: b(r.world(), m == withRoutes)}
}

// run times the runners in turn, round after round, so that a slow spell of the
// machine falls on them all. Every round's answers must be the first runner's.
func (r *race) run(runners []*runner, o options) error {
	for round := range o.rounds {
		for _, x := range runners {
			var err error
			if round == 0 {
				err = r.warmUp(x)
			}
			if err == nil && (round == 0 || x.used < o.allowance) {
				err = r.timeRound(x)
			}
			if err == nil {
				err = compare(x.answers, runners[0].answers)
			}
			if err != nil {
				return fmt.Errorf("%s on %s, by %s: %w", r.title, r.board.name, x.name, err)
			}
		}
	}
	return nil
}

// warmUp lets a runner take its memory. It runs every query of one whose routes
// are replayed, and of any other as many as fit in a moment.
func (r *race) warmUp(x *runner) error {
	defer runtime.GC()
	w, began := r.world(), threadTime()
	for _, q := range r.queries {
		var wrong error
		unit := 0
		err := x.solve(q, func(route sapper.Route) {
			if x.replay && wrong == nil {
				wrong = w.Replay(route, q.starts[unit%len(q.starts)], q.goal)
			}
			unit++
		})
		if err == nil {
			err = wrong
		}
		if err != nil {
			return fmt.Errorf("%v to %v: %w", q.starts[0], q.goal, err)
		}
		if !x.replay && threadTime()-began > 20*time.Millisecond {
			break
		}
	}
	return nil
}

func (r *race) timeRound(x *runner) error {
	x.answers = slices.Grow(x.answers[:0], len(r.queries)*len(r.queries[0].starts))
	var q *query
	found := func(route sapper.Route) { x.answers = append(x.answers, answer{textbook.TotalsOf(route), q}) }
	if x.best == nil {
		x.best = slices.Repeat([]time.Duration{math.MaxInt64}, min(laps, len(r.queries)))
	}
	for lap := range x.best {
		began := threadTime()
		for i := lap * len(r.queries) / len(x.best); i < (lap+1)*len(r.queries)/len(x.best); i++ {
			q = &r.queries[i]
			if err := x.solve(*q, found); err != nil {
				return fmt.Errorf("%v to %v: %w", q.starts[0], q.goal, err)
			}
		}
		took := threadTime() - began
		x.best[lap], x.used = min(x.best[lap], took), x.used+took
	}
	return nil
}

func compare(got, want []answer) error {
	for i := range min(len(got), len(want)) {
		if q := want[i].query; got[i].query != q || !got[i].Equal(want[i].Totals) {
			return fmt.Errorf("%v to %v: got %+v, but the baseline gives %+v", q.starts, q.goal, got[i].Totals, want[i].Totals)
		}
	}
	if len(got) != len(want) {
		return fmt.Errorf("got %d answers, but the baseline gives %d", len(got), len(want))
	}
	return nil
}

// micros returns a runner's time for one query, from its best run of each lap.
func (r *race) micros(x *runner) float64 {
	var total time.Duration
	for _, took := range x.best {
		total += took
	}
	return total.Seconds() * 1e6 / float64(len(r.queries))
}
