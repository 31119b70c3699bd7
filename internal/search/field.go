package search

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

var errOutwardField = errors.New("a field from a start has no next step; make it to the goal")

// A Field is a search that ran until it had reached all it could, and was kept. It
// reads nothing of the Searcher that made it, nor of the map, until it is repaired.
type Field struct {
	routes  engine.Field
	maker   *engine.Spec
	gaveUp  *engine.Spec // the engine that tried before the maker, if one did
	frame   model.Frame
	toGoals bool
	// whole says that the routes are those of the map at that moment. A search that is stopped leaves it false.
	whole bool
	since model.Mark
}

// Fill overwrites a field. While it is made, its memory counts against the limit
// together with the scratch. After that it is the caller's.
func (s *Searcher) Fill(ctx context.Context, request *engine.Request, f *Field) error {
	f.whole = false
	return s.Repair(ctx, request, f)
}

// Repair brings a field up to date. It is given the request that filled it, on this map and
// under these rules. Where its engine cannot repair it, it is filled again.
func (s *Searcher) Repair(ctx context.Context, request *engine.Request, f *Field) error {
	s.world.KeepJournals()
	return s.attempt(ctx, request, f, func() {
		s.run.Used += f.bytes()
		defer func() { s.run.Used -= f.bytes() }()
		s.fill(f)
		f.whole, f.since = true, s.world.Now()
	})
}

// fill runs the problem into a field whose bytes the meter is counting.
func (s *Searcher) fill(f *Field) {
	repairable := f.whole && s.listAffected(f.since)
	f.frame, f.toGoals, f.whole = s.problem.World.Frame, s.problem.Extent == engine.FieldToGoals, false
	if repairable && s.run.Free() >= 0 && s.repairByMaker(f) {
		return
	}
	f.gaveUp = nil
	for e := range s.roster.Accepting(&s.run, &s.problem) {
		if spec := s.roster.Chosen; f.maker != spec {
			s.run.Used -= f.bytes()
			f.maker, f.routes = spec, spec.NewField()
		}
		if s.run.Free() < 0 { // a reused field may have been made under a higher limit
			run.Abort(run.ErrMemoryLimit)
		}
		if e.(engine.Filler).Fill(&s.run, &s.problem, f.routes) {
			return
		}
		f.gaveUp = f.maker
	}
	run.Abort(ErrNoEngine)
}

// repairByMaker repairs a field if its engine is still the one to choose. One that gave up on the
// field is passed over, since it would take a whole search to give up again.
func (s *Searcher) repairByMaker(f *Field) bool {
	for e := range s.roster.Accepting(&s.run, &s.problem) {
		if spec := s.roster.Chosen; spec != f.gaveUp {
			repairer, ok := e.(engine.Repairer)
			return ok && spec == f.maker && repairer.Repair(&s.run, &s.problem, f.routes, s.affected)
		}
	}
	return false
}

// listAffected lists the cells that the edits since a moment bear on. It reports false if it cannot
// know them, or if they are so many that a new search is as quick.
func (s *Searcher) listAffected(since model.Mark) bool {
	if s.affected = s.affected[:0]; !s.world.Remembers(since) {
		return false
	}
	most := s.world.Cells()/4 + 256
	for edited := range s.world.EditedSince(since) {
		s.world.Affected(edited, func(p image.Point) {
			if s.run.Worked(1); len(s.affected) < most {
				s.affected = run.Push(&s.run, s.affected, p)
			}
		})
		if len(s.affected) == most {
			return false
		}
	}
	return true
}

func (f *Field) bytes() int64 {
	if f == nil || f.routes == nil {
		return 0
	}
	return f.routes.Bytes()
}

// Totals returns the route for p, without its steps.
func (f *Field) Totals(p image.Point, budget int64) (model.Route, error) {
	totals, err := f.routes.Totals(p, budget)
	if err != nil {
		return model.Route{}, err
	}
	route := model.Route{Length: f.frame.Float(totals.Length), Spent: totals.Spent}
	err = f.finish(&route)
	return route, err
}

// Row writes the totals of a row's cells. Either slice may be nil.
func (f *Field) Row(y int, budget int64, lengths []float64, spent []int64) error {
	for x := range f.frame.Width {
		length := math.Inf(1)
		totals, err := f.routes.Totals(image.Pt(x, y), budget)
		switch {
		case err == nil:
			if length = f.frame.Float(totals.Length); !f.frame.IsSure(length) {
				return errRounding(&f.frame)
			}
		case errors.Is(err, engine.ErrNoRoute):
			totals.Spent = 0
		default:
			return err
		}
		if lengths != nil {
			lengths[x] = length
		}
		if spent != nil {
			spent[x] = totals.Spent
		}
	}
	return nil
}

// Route makes the route for p the whole of the answer.
func (f *Field) Route(p image.Point, budget int64, answer *engine.Answer) error {
	answer.Reset()
	if err := f.routes.AddRoute(p, budget, answer); err != nil {
		return err
	}
	return f.finish(&answer.Routes[0])
}

// finish adds what the engines leave out of a route, and refuses one that may be wrong.
func (f *Field) finish(route *model.Route) error {
	if route.Hex = model.HexMoves(f.frame.Layout); !f.frame.IsSure(route.Length) {
		return errRounding(&f.frame)
	}
	return nil
}

// Next returns the step after p, and its price.
func (f *Field) Next(p image.Point, budget int64) (model.Step, int64, error) {
	if !f.toGoals {
		return model.Step{}, 0, errOutwardField
	}
	return f.routes.Next(p, budget)
}

// Within returns the cells whose routes are at most so long, in reading order.
func (f *Field) Within(length float64) (points []image.Point) {
	if !(length >= 0) {
		return nil
	}
	limit := f.frame.UpTo(length)
	f.each(func(p image.Point, totals model.Totals) {
		if !limit.Less(totals.Length) {
			points = append(points, p)
		}
	})
	slices.SortFunc(points, geom.ReadingOrder)
	return points
}

// each visits the cells that have a route.
func (f *Field) each(visit func(image.Point, model.Totals)) {
	for i, bounds := 0, f.frame.Bounds(); ; i++ {
		p, more := f.routes.Touched(i)
		if !more {
			return
		}
		if p.In(bounds) {
			if totals, err := f.routes.Totals(p, model.Unlimited); err == nil {
				visit(p, totals)
			}
		}
	}
}
