package handle

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/sapper/sapper"
)

// noRouteTo holds an error for each kind of goal.
var noRouteTo = [...]error{
	sapper.Floor:   sapper.ErrNoRoute,
	sapper.Wall:    fmt.Errorf("%w; the goal is a wall", sapper.ErrNoRoute),
	sapper.Bedrock: fmt.Errorf("%w; the goal is bedrock", sapper.ErrNoRoute),
}

// noRoute names the commonest slip, which takes no search to see: the unit can enter no goal.
func (f *finder) noRoute(q *question) error {
	if q.query.GoalRadius >= 1 || len(q.trial) > 0 {
		return sapper.ErrNoRoute
	}
	kind := sapper.Bedrock
	for i := 0; i < len(f.goals) && kind != sapper.Floor; i++ {
		kind = min(kind, f.board.KindUnder(f.rules, f.goals[i]))
	}
	if kind == sapper.Wall && (f.rules.BreakPrice > 0 || f.rules.BreakLength > 0) {
		return sapper.ErrNoRoute
	}
	return noRouteTo[kind]
}

// Diagnose says why a query has no route.
func Diagnose(call *Call, h Handle, query *Query, diagnosis *Diagnosis) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		q, err := f.queryOf(query)
		if err := cmp.Or(err, need(diagnosis)); err != nil {
			return err
		}
		if query.Trial.Count != 0 {
			return errors.New("a diagnosis takes no trial edits")
		}
		d, err := f.Diagnose(in, q, query.Terms.Budget)
		if err == nil {
			*diagnosis = Diagnosis{int64(d.Cause), d.Length, d.Budget}
		}
		return err
	})
}

// Snap gives the nearest cell at which the unit can stand.
func Snap(call *Call, h Handle, cell *Point, avoid *List[Point], nearest *Point) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		avoided, err := pointsOf(avoid)
		if err := cmp.Or(err, need(cell), need(nearest)); err != nil {
			return err
		}
		floor, err := f.Snap(in, cell.toGo(), avoided...)
		if err == nil {
			*nearest = pointOf(floor)
		}
		return err
	})
}
