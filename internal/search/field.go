package search

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

var (
	errOutwardField  = errors.New("a field from a start has no next step; make it to the goal")
	errOutwardFacing = errors.New("a field from a start has only the facing that it was made with")
	// Each later cell would have the whole length to use again, and so might choose a cheaper and longer way.
	errStepsCouldStray = errors.New("a Cheapest field with a maximum length has no next step, since the steps together could pass that length; follow its route")
)

// A Field is a search that ran until it had reached all it could, and was kept. It
// reads nothing that the Searcher which made it writes, and is of no use once the map is edited, until it is repaired.
type Field struct {
	made
	// gaveUp is what the engine before left, if one tried and gave up. It is kept so that the same request takes no new memory.
	gaveUp made

	topology             geom.Topology
	scale                length.Scale
	isOutward, isTurning bool
	couldStray           bool
	// whole says that the routes are those of the map at that moment. A search that is stopped leaves it false.
	whole bool
	since Mark

	ends    endTable // if there are several
	outlook *outlook // its Searcher's or, if it avoids cells, its own
}

// made is an engine's field.
type made struct {
	routes engine.Field
	maker  *engine.Spec
}

func (m *made) bytes() int64 {
	if m.routes == nil {
		return 0
	}
	return m.routes.Bytes()
}

// Fill overwrites a field. While it is made, its memory counts against the limit
// together with the scratch. After that it is the caller's.
func (s *Searcher) Fill(ctx context.Context, request *engine.Request, f *Field) error {
	f.whole = false
	return s.Repair(ctx, request, f)
}

// Repair brings a field up to date. It is given the request that filled it, but for the ends that have changed, on this map and
// under these rules. Where its engine cannot repair it, it is filled again.
func (s *Searcher) Repair(ctx context.Context, request *engine.Request, f *Field) error {
	keepJournals(s.world)
	return s.attemptIn(ctx, request, f, func(w *model.World) {
		s.run.Used += f.bytes()
		defer func() { s.run.Used -= f.bytes() }()
		repairable := f.whole && s.listChanges(w, request, f.since)
		f.whole = false
		if repairable && s.run.Free() >= 0 && s.repairByMaker(f) {
			f.describe(&s.problem)
		} else {
			var passedOver *engine.Spec
			if repairable && f.maker.YieldsRepairs {
				passedOver = f.maker
			}
			s.poseIn(w, request, w.Bounds())
			s.fill(f, passedOver)
			s.lendOutlook(f, request.Avoid)
		}
		if request.RootCount() > 1 {
			f.ends.fill(&s.run, request, &w.Topology)
		}
		f.whole, f.since = true, s.Now()
	})
}

// listChanges poses the problem for a repair, and reports false if a new search is needed.
func (s *Searcher) listChanges(w *model.World, request *engine.Request, since Mark) bool {
	s.pose(w, request)
	if request.GoalRadius >= 1 { // whose cells would take longer to list than most repairs
		s.problem.Features |= model.SeveralGoals
	}
	return s.listAffected(since) && s.listRoots()
}

// describe notes what a field's readers need to know of its problem.
func (f *Field) describe(p *engine.Problem) {
	f.topology, f.scale = p.World.Topology, p.World.Scale
	f.couldStray = p.Question == engine.Cheapest && p.MaxLength != 0 && p.Features&model.AnyPrices != 0
	f.isOutward, f.isTurning = p.Extent != engine.FieldToGoals, p.Features.Has(model.Turning)
}

// fill runs the problem into a field whose bytes the meter is counting. It may be given an engine to pass over.
func (s *Searcher) fill(f *Field, passedOver *engine.Spec) {
	f.describe(&s.problem)
	isFirst := true
	for e := range s.roster.Accepting(&s.run, &s.problem) {
		if s.roster.Chosen == passedOver {
			isFirst = false
			continue
		}
		s.switchMaker(f, s.roster.Chosen)
		if s.run.Free() < 0 { // a reused field may have been made under a higher limit
			run.Abort(run.ErrMemoryLimit)
		}
		if e.(engine.Filler).Fill(&s.run, &s.problem, f.routes) {
			if isFirst {
				s.run.Used -= f.gaveUp.bytes()
				f.gaveUp = made{}
			}
			return
		}
		isFirst = false
	}
	run.Abort(ErrNoEngine)
}

// switchMaker makes a field's routes those of an engine, and keeps the ones that it had.
func (s *Searcher) switchMaker(f *Field, spec *engine.Spec) {
	if f.maker == spec {
		return
	}
	f.made, f.gaveUp = f.gaveUp, f.made
	if f.maker != spec {
		s.run.Used -= f.made.bytes()
		f.made = made{spec.NewField(), spec}
	}
}

// repairByMaker repairs a field if its engine is still the one to choose. One that gave up on the
// field is passed over, since it would take a whole search to give up again.
func (s *Searcher) repairByMaker(f *Field) bool {
	for e := range s.roster.Accepting(&s.run, &s.problem) {
		if spec := s.roster.Chosen; spec != f.gaveUp.maker {
			repairer, ok := e.(engine.Repairer)
			return ok && spec == f.maker && repairer.Repair(&s.run, &s.problem, f.routes, &s.changes)
		}
	}
	return false
}

func (f *Field) bytes() int64 {
	if f == nil {
		return 0
	}
	return f.made.bytes() + f.gaveUp.bytes() + f.ends.bytes()
}

// Totals returns the route for p, without its steps.
func (f *Field) Totals(p image.Point, budget int64) (model.Route, error) {
	totals, err := f.routes.Totals(p, budget)
	if err != nil {
		return model.Route{}, err
	}
	return model.Route{Length: f.scale.Float(totals.Length), Spent: totals.Spent, Hex: model.HexMoves(f.topology.Layout)}, nil
}

// Rows writes the totals of the cells in as many rows as the slices hold. Either may be nil.
func (f *Field) Rows(first int, budget int64, lengths []float64, spent []int64) error {
	return engine.ReadRows(f.routes, f.topology.Width, first, budget, lengths, spent)
}

// Route makes the route for p the whole of the answer.
func (f *Field) Route(p image.Point, budget int64, answer *engine.Answer) error {
	answer.Reset()
	return f.labelLayout(answer, f.routes.AddRoute(p, budget, answer))
}

// RouteFacing is Route for a unit that faces some way.
func (f *Field) RouteFacing(p image.Point, facing geom.Facing, budget int64, answer *engine.Answer) error {
	switch {
	case f.isOutward:
		return errOutwardFacing
	case !f.isTurning:
		return f.Route(p, budget, answer)
	}
	answer.Reset()
	return f.labelLayout(answer, f.routes.(engine.Turner).AddRouteFacing(p, facing, budget, answer))
}

func (f *Field) labelLayout(answer *engine.Answer, err error) error {
	if err == nil {
		answer.Routes[0].Hex = model.HexMoves(f.topology.Layout)
	}
	return err
}

// whyNoNext returns nil if a unit may follow the field step by step.
func (f *Field) whyNoNext() error {
	switch {
	case f.isOutward:
		return errOutwardField
	case f.couldStray:
		return errStepsCouldStray
	}
	return nil
}

// NextFacing is Next for a unit that faces some way.
func (f *Field) NextFacing(p image.Point, facing geom.Facing, budget int64) (_ model.Step, after geom.Facing, price int64, _ error) {
	if f.isTurning && f.whyNoNext() == nil {
		next, err := f.routes.(engine.Turner).NextFacing(p, facing, budget)
		return next.Step, next.Facing, next.Price, err
	}
	step, price, err := f.Next(p, budget)
	if t := &f.topology; err == nil && step.Action != model.Start && step.Action != model.TakeLink && t.FloorOf(p.Y) == t.FloorOf(step.At.Y) {
		facing = geom.FacingAlong(geom.DirectionOf(geom.Toward(image.Point{}, t.Span(p, step.At))))
	}
	return step, facing, price, err
}

// Next returns the step after p, and its price.
func (f *Field) Next(p image.Point, budget int64) (model.Step, int64, error) {
	if err := f.whyNoNext(); err != nil {
		return model.Step{}, 0, err
	}
	return f.routes.Next(p, budget)
}

// NextCells writes the number of the cell after each.
func (f *Field) NextCells(budget int64, next []int32) error {
	if err := f.whyNoNext(); err != nil {
		return err
	}
	return engine.WriteNext(f.routes, f.topology.Bounds().Max, &engine.NextCells{Width: f.topology.Width, Cells: next}, budget)
}

// Directions writes the way from each cell toward its root.
func (f *Field) Directions(budget int64, directions []engine.Direction) error {
	if f.couldStray {
		return errStepsCouldStray
	}
	return engine.WriteNext(f.routes, f.topology.Bounds().Max, engine.DirectionsIn(directions, f.topology), budget)
}

// Roots is [engine.WriteRoots].
func (f *Field) Roots(budget int64, nameOf func(root image.Point) int32, names []int32) error {
	return engine.WriteRoots(f.routes, f.topology.Bounds().Max, budget, nameOf, names)
}

// Within returns the cells whose routes are at most so long, in reading order.
func (f *Field) Within(limit float64) []image.Point {
	if !(limit >= 0) {
		return nil
	}
	return f.routes.Within(f.scale.UpTo(limit))
}
