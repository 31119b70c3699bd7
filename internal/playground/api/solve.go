package api

import (
	"context"
	"errors"
	"image"
	"strings"

	"github.com/sapper/sapper"
)

// A curve with more steps than this in all would clutter the map, so only its
// chosen route is sent with them.
const mostStepsDrawn = 1000

type solveRequest struct {
	Scene Scene `json:"scene"`
	// Spent chooses the last point of the curve that spends no more; nil, the last of all.
	Spent *int64 `json:"spent"`
}

type solveReply struct {
	// Routes holds the answer, or the points of the curve. It is empty if there is no route.
	Routes []wireRoute `json:"routes"`
	Chosen int         `json:"chosen"`
	// Needs is the least budget that has a route, where the scene's has none.
	Needs *int64 `json:"needs,omitempty"`
	// Cause is why no budget has one, in the words of a [sapper.Cause].
	Cause string `json:"cause,omitempty"`
	// Prints is the judge's answer, while the scene is still an input of its problem.
	Prints *int64 `json:"prints,omitempty"`
	// Departs names the first way in which the scene differs from what its problem's judge would ask.
	Departs departure `json:"departs,omitempty"`
}

type wireRoute struct {
	Length float64 `json:"length"`
	Spent  int64   `json:"spent"`
	// Cells has the index of each step's cell, and Actions the first letter of its action.
	Cells   []int  `json:"cells,omitempty"`
	Actions string `json:"actions,omitempty"`
}

func solve(ctx context.Context, request solveRequest) (*solveReply, error) {
	w, err := request.Scene.build()
	if err != nil {
		return nil, err
	}
	reply := &solveReply{Routes: []wireRoute{}}
	routes, err := w.routes(ctx)
	if errors.Is(err, sapper.ErrNoRoute) {
		reply.Needs, err = w.leastBudget(ctx)
		if err == nil && reply.Needs == nil {
			reply.Cause = w.whyNoRoute(ctx)
		}
	}
	if err != nil {
		return nil, err
	}
	steps := 0
	for i, route := range routes {
		steps += len(route.Steps)
		if request.Spent == nil || route.Spent <= *request.Spent {
			reply.Chosen = i
		}
	}
	for i, route := range routes {
		if err := checkWhole("the amount spent", route.Spent, 0); err != nil {
			return nil, err
		}
		if i != reply.Chosen && steps > mostStepsDrawn {
			route.Steps = nil
		}
		reply.Routes = append(reply.Routes, w.wire(route))
	}
	if w.problem != nil {
		reply.Prints, reply.Departs = w.judgeReply(ctx, routes)
	}
	return reply, nil
}

func (w *world) query() sapper.Query {
	return sapper.Query{From: image.Point(w.From), To: image.Point(w.To)}
}

func (w *world) routes(ctx context.Context) ([]sapper.Route, error) {
	finder, err := w.finder()
	if err != nil {
		return nil, err
	}
	if w.isLine() {
		route, err := w.judgeInput().Route(ctx)
		if err != nil {
			return nil, err
		}
		return []sapper.Route{route}, nil
	}
	return w.question().Ask(ctx, finder, w.query(), w.budget)
}

// leastBudget returns nil if no budget would do.
func (w *world) leastBudget(ctx context.Context) (*int64, error) {
	finder, err := w.finder()
	if err != nil {
		return nil, err
	}
	q := w.query()
	q.TotalsOnly = true
	route, err := finder.Cheapest(ctx, q, sapper.Unlimited)
	if errors.Is(err, sapper.ErrNoRoute) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return &route.Spent, checkWhole("the amount spent", route.Spent, 0)
}

// whyNoRoute returns "" if it cannot tell within the limits, since the answer stands without it.
func (w *world) whyNoRoute(ctx context.Context) string {
	finder, err := w.finder()
	if err != nil {
		return ""
	}
	diagnosis, err := finder.Diagnose(ctx, w.query(), sapper.Unlimited)
	if err != nil {
		return ""
	}
	return diagnosis.Cause.String()
}

func (w *world) wire(route sapper.Route) wireRoute {
	cells := make([]int, len(route.Steps))
	var actions strings.Builder
	for i, step := range route.Steps {
		cells[i] = w.index(step.At)
		actions.WriteByte(step.Action.String()[0])
	}
	return wireRoute{route.Length, route.Spent, cells, actions.String()}
}
