package sapper

import (
	"context"
	"errors"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// LineOfSight follows the straight line between the centres of two cells. That is clear if the unit
// can stand on floor in every cell that it touches, its ends too and even at a corner, if it
// crosses no fence, and if it keeps the rules' Clearance. The avoided cells count as bedrock. It goes the shorter way round where edges wrap, and is never clear between floors.
//
// It also returns the last cell that the line passes through, which is its end if it is clear.
// Otherwise that cell's own centre may be out of sight.
func (f *Finder) LineOfSight(ctx context.Context, from, to image.Point, avoid ...image.Point) (last image.Point, isClear bool, err error) {
	request, err := f.request(ctx, engine.Shortest, &Query{From: from, To: to, Avoid: avoid}, 0)
	if err != nil {
		return last, false, err
	}
	line, err := f.searcher.Line(ctx, request, to)
	return line.Last, line.Clear, err
}

// Smooth returns a route whose steps are waypoints, and whose walks are straight lines at any angle.
// Each line is clear, as [Finder.LineOfSight] says, and costs no more than the walks that it replaces.
// A walk that no such line covers stays as it is, as do breaks, jumps and links. The lines keep
// off the cells that the route's query or field avoided, and off any that are given here.
//
// The result is usually a few percent shorter, but is not always the shortest way at any angle. A
// line costs its length in each cell times that cell's cost, whatever [Rules.Diagonal] is. Where edges wrap, it goes
// the shorter way round. It has no length under a turn length, a rule for heights or a step layer, so those give an error.
func (f *Finder) Smooth(ctx context.Context, route Route, avoid ...image.Point) (Route, error) {
	avoided := slices.Concat(route.avoided, avoid)
	request, err := f.request(ctx, engine.Shortest, &Query{Avoid: avoided}, 0)
	if err != nil {
		return Route{}, err
	}
	if len(route.Steps) == 0 {
		return Route{}, errors.New("the route has no steps to smooth")
	}
	for i, bounds := 0, f.m.Bounds(); i < len(route.Steps); i++ {
		if !route.Steps[i].At.In(bounds) {
			return Route{}, f.m.checkPoint("step", route.Steps[i].At)
		}
	}
	smooth, err := f.searcher.Smooth(ctx, request, model.Route{Length: route.Length, Spent: route.Spent, Steps: route.Steps})
	smooth.Goal = route.Goal
	return routeOf(smooth, avoided), err
}
