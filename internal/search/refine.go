package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// The unit of length must leave room for the dearest move, so beside a cost of 10⁴⁰ a route
// of length 11 is lost in rounding. Such a route is sought again under a length limit, which
// makes dearer moves needless, and so allows a finer unit.

// finish completes the routes of the request that was last posed, once their lengths are sure.
func (s *Searcher) finish(ctx context.Context, request *engine.Request, answer *engine.Answer, search func()) error {
	frame := &s.problem.World.Frame
	for !frame.IsSure(leastPositive(answer.Routes)) {
		narrowed := *request
		if narrowed.MaxLength = 2 * frame.LeastSure(); s.problem.MaxLength > 0 && s.problem.MaxLength <= narrowed.MaxLength {
			return errRounding(frame) // the unit is as fine as it can be
		}
		var longer []model.Route // the part of a curve that the limit will cut off
		for _, r := range answer.Routes[:len(answer.Routes)-1] {
			r.Steps = slices.Clone(r.Steps)
			longer = append(longer, r)
		}
		if err := s.attempt(ctx, &narrowed, nil, search); err != nil {
			return err
		}
		longer = slices.DeleteFunc(longer, func(r model.Route) bool { return r.Spent >= answer.Routes[0].Spent })
		answer.Routes = append(longer, answer.Routes...)
	}
	for i := range answer.Routes {
		answer.Routes[i].Hex = model.HexMoves(frame.Layout)
	}
	return nil
}

// leastPositive returns the least length of a curve that is not 0, or else 0.
func leastPositive(curve []model.Route) float64 {
	for _, r := range slices.Backward(curve) {
		if r.Length > 0 {
			return r.Length
		}
	}
	return 0
}

func errRounding(f *model.Frame) error {
	return fmt.Errorf("lengths under %.1g are lost in rounding beside the dearest move on the map; narrow the range "+
		"of the costs: write infinity for a cell that is never to be entered, and 0 for a cost too small to matter", f.LeastSure())
}
