package handle

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/length"
)

// The questions.
const (
	Shortest int64 = iota
	Cheapest
	Closest
	Tradeoffs
	Reachable
)

// An Edit is a [sapper.Edit]. A terrain of -1 stands for the cell's own.
type Edit struct {
	At            Point
	Kind, Terrain int64
}

// A Query is a question, and a [sapper.Query].
type Query struct {
	Question   int64
	Start      Point
	Goals      List[Point]
	Terms      Terms
	TotalsOnly int64
	Trial      List[Edit]
}

// Search answers a query.
func Search(call *Call, h Handle, query *Query, routes *List[Route]) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		q, err := f.queryOf(query)
		if err != nil {
			return err
		}
		var route sapper.Route
		switch budget := query.Terms.Budget; query.Question {
		case Shortest:
			route, err = f.Shortest(in, q, budget)
		case Cheapest:
			route, err = f.Cheapest(in, q, budget)
		case Closest:
			route, err = f.Closest(in, q, budget)
		case Tradeoffs:
			curve, err := f.Tradeoffs(in, q, budget)
			if err != nil {
				return err
			}
			return giveRoutes(routes, curve...)
		case Reachable:
			if err := f.reach(in, q, budget, &query.Trial); err != nil || routes == nil {
				return err
			}
			return giveRoutes(routes)
		default:
			err = fmt.Errorf("%d is not a question", query.Question)
		}
		if err != nil {
			return err
		}
		return giveRoutes(routes, route)
	})
}

func (f *finder) queryOf(query *Query) (sapper.Query, error) {
	if query == nil {
		return sapper.Query{}, errNull
	}
	var errGoals, errAvoid error
	f.goals, errGoals = appendPoints(f.goals[:0], &query.Goals)
	f.avoided, errAvoid = appendPoints(f.avoided[:0], &query.Terms.Avoid)
	switch {
	case errGoals != nil || errAvoid != nil:
		return sapper.Query{}, cmp.Or(errGoals, errAvoid)
	case len(f.goals) == 0:
		return sapper.Query{}, errors.New("a query needs a goal")
	case query.Trial.Count != 0 && query.Question != Reachable:
		return sapper.Query{}, errors.New("only the question of reachability takes trial edits")
	}
	return sapper.Query{
		From: query.Start.toGo(), To: f.goals[0], OrTo: f.goals[1:], GoalRadius: query.Terms.Within, Avoid: f.avoided,
		MaxLength: length.AsMaxLength(query.Terms.MaxLength), TotalsOnly: query.TotalsOnly != 0, Buffer: &f.buffer,
	}, nil
}

// reach returns nil if there is a route.
func (f *finder) reach(in *invocation, q sapper.Query, budget int64, list *List[Edit]) error {
	edits, err := list.slice()
	if err != nil {
		return err
	}
	trial := make([]sapper.Edit, len(edits))
	for i, e := range edits {
		switch {
		case e.Kind < 0 || e.Kind > int64(sapper.Bedrock):
			return errKind(e.Kind)
		case e.Terrain < -1 || e.Terrain > math.MaxUint32:
			return fmt.Errorf("%d is not a terrain number", e.Terrain)
		case e.Terrain == -1:
			e.Terrain = int64(f.board.At(e.At.toGo()).Terrain)
		}
		trial[i] = sapper.Edit{At: e.At.toGo(), Cell: sapper.Cell{Kind: sapper.Kind(e.Kind), Terrain: uint32(e.Terrain)}}
	}
	found, err := f.Reachable(in, q, budget, trial...)
	if err == nil && !found {
		return sapper.ErrNoRoute
	}
	return err
}
