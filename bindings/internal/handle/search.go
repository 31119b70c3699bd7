package handle

import (
	"cmp"
	"context"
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

// A question is a [Query] as Go takes it. Its lists are the finder's.
type question struct {
	kind, budget int64
	query        sapper.Query
	trial        []sapper.Edit
}

// Search answers a query.
func Search(call *Call, h Handle, query *Query, routes *List[Route]) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		q, err := f.questionOf(query)
		if err != nil {
			return err
		}
		found, err := f.answer(in, &q)
		if errors.Is(err, sapper.ErrNoRoute) {
			return f.noRoute(&q)
		}
		if err != nil || q.kind == Reachable && routes == nil {
			return err
		}
		return giveRoutes(routes, q.query.Avoid, found...)
	})
}

// SearchFromAny answers one from the best of some starts.
func SearchFromAny(call *Call, h Handle, query *Query, list *List[Point], routes *List[Route]) Status {
	return onFinder(call, h, func(in *invocation, f *finder) error {
		q, errQuery := f.queryOf(query)
		starts, errStarts := pointsOf(list)
		if err := cmp.Or(errQuery, errStarts); err != nil {
			return err
		}
		search := f.ShortestFromAny
		if query.Question == Cheapest {
			search = f.CheapestFromAny
		} else if query.Question != Shortest {
			return errors.New("only the shortest route and the cheapest take several starts")
		}
		route, err := search(in, starts, q, query.Terms.Budget)
		if err != nil {
			return err
		}
		return giveRoutes(routes, q.Avoid, route)
	})
}

// answer returns routes that last until the next question.
func (f *finder) answer(ctx context.Context, q *question) (routes []sapper.Route, err error) {
	switch q.kind {
	case Shortest:
		f.found[0], err = f.Shortest(ctx, q.query, q.budget)
	case Cheapest:
		f.found[0], err = f.Cheapest(ctx, q.query, q.budget)
	case Closest:
		f.found[0], err = f.Closest(ctx, q.query, q.budget)
	case Tradeoffs:
		return f.Tradeoffs(ctx, q.query, q.budget)
	case Reachable:
		found, err := f.Reachable(ctx, q.query, q.budget, q.trial...)
		if err == nil && !found {
			err = sapper.ErrNoRoute
		}
		return nil, err
	default:
		err = fmt.Errorf("%d is not a question", q.kind)
	}
	return f.found[:], err
}

func (f *finder) questionOf(query *Query) (q question, err error) {
	if q.query, err = f.queryOf(query); err != nil {
		return q, err
	}
	q.kind, q.budget = query.Question, query.Terms.Budget
	q.trial, err = f.trialOf(&query.Trial)
	return q, err
}

func (f *finder) queryOf(query *Query) (sapper.Query, error) {
	if query == nil {
		return sapper.Query{}, errNull
	}
	q, errTerms := f.queryUnder(&query.Terms)
	var errGoals error
	f.goals, errGoals = appendPoints(f.goals[:0], &query.Goals)
	switch {
	case errGoals != nil || errTerms != nil:
		return q, cmp.Or(errGoals, errTerms)
	case len(f.goals) == 0:
		return q, errors.New("a query needs a goal")
	case query.Trial.Count != 0 && query.Question != Reachable:
		return q, errors.New("only the question of reachability takes trial edits")
	}
	q.From, q.To, q.OrTo = query.Start.toGo(), f.goals[0], f.goals[1:]
	q.TotalsOnly, q.Buffer = query.TotalsOnly != 0, &f.buffer
	return q, nil
}

// queryUnder returns one that has some terms, but no ends yet.
func (f *finder) queryUnder(terms *Terms) (sapper.Query, error) {
	var errAvoid error
	f.avoided, errAvoid = appendPoints(f.avoided[:0], &terms.Avoid)
	facing, errFacing := sideOf(terms.Facing)
	return sapper.Query{
		GoalRadius: terms.Within, InSight: terms.InSight != 0, Avoid: f.avoided, Facing: facing, MaxLength: length.AsMaxLength(terms.MaxLength),
	}, cmp.Or(errAvoid, errFacing)
}

func (f *finder) trialOf(list *List[Edit]) ([]sapper.Edit, error) {
	edits, err := list.slice()
	if err != nil {
		return nil, err
	}
	trial := make([]sapper.Edit, len(edits))
	for i, e := range edits {
		switch {
		case e.Kind < 0 || e.Kind > int64(sapper.Bedrock):
			return nil, errKind(e.Kind)
		case e.Terrain < -1 || e.Terrain > math.MaxUint32:
			return nil, fmt.Errorf("%d is not a terrain number", e.Terrain)
		case e.Terrain == -1:
			e.Terrain = int64(f.board.At(e.At.toGo()).Terrain)
		}
		trial[i] = sapper.Edit{At: e.At.toGo(), Cell: sapper.Cell{Kind: sapper.Kind(e.Kind), Terrain: uint32(e.Terrain)}}
	}
	return trial, nil
}
