package search

import (
	"context"
	"errors"
	"image"
	"math"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/index/hub"
	"github.com/sapper/sapper/internal/index/landmark"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// An Index is what was worked out beforehand about a map under some rules, with a copy of that
// map. It is only read once it is built, so any number of Searchers may share it.
type Index struct {
	engine.Index
	World *model.World
}

// BuildIndex returns hub labels if the world is plain and they fit in so many bytes, and otherwise
// landmarks. It tells progress what share it has done, one call at a time.
func (s *Searcher) BuildIndex(ctx context.Context, mostBytes int64, workers int, progress func(float64)) (*Index, error) {
	x, reached := &Index{World: snapshotOf(s.world)}, 0.0
	if s.world.Rules.TurnLength > 0 { // no engine that reads an index knows facings
		return x, nil
	}
	left := mostBytes - x.World.Bytes()
	var err error
	x.Labels, err = hub.Build(ctx, x.World, left, workers, func(share float64) {
		reached = max(reached, share)
		progress(reached)
	})
	switch each := landmark.BytesEach(&x.World.Topology); {
	case !errors.Is(err, hub.ErrUnsuited):
		return x, err
	case left < each:
		return nil, advice.Errorf("%.0wan index of this map takes at least %d bytes, and its limit is %d; raise that with %v",
			run.ErrMemoryLimit, x.World.Bytes()+each, mostBytes, advice.IndexLimit) // The error is wrapped, but not printed.
	}
	// Each worker holds a whole field, and together those may take four times the limit.
	const fieldBytesPerCell = 48
	workers = int(min(int64(workers), max(1, mostBytes/(fieldBytesPerCell/4*int64(x.World.Cells())))))
	x.Landmarks, err = landmark.Build(ctx, x.World, s.surveyor(ctx, x.World, workers), left, workers, func(share float64) {
		progress(reached + (1-reached)*share)
	})
	if errors.Is(err, run.ErrMemoryLimit) {
		return nil, run.PastLimit(s.run.Limit, advice.IndexLimit)
	}
	return x, err
}

// surveyor makes fields in a world, with a Searcher for each worker.
func (s *Searcher) surveyor(ctx context.Context, w *model.World, workers int) landmark.Surveyor {
	searchers, fields := make([]*Searcher, workers), make([]Field, workers)
	return func(worker int, at image.Point, inward bool) (func(image.Point) float64, error) {
		if searchers[worker] == nil {
			searchers[worker] = New(w.Map, w.Rules.AsGiven(), Engines, s.run.Limit)
		}
		request, f := engine.Request{Extent: engine.FieldFromStart, From: at}, &fields[worker]
		if inward {
			request = engine.Request{Extent: engine.FieldToGoals, Goals: []image.Point{at}}
		}
		return func(p image.Point) float64 {
			if totals, err := f.routes.Totals(p, 0); err == nil {
				return f.scale.Float(totals.Length)
			}
			return math.Inf(1)
		}, searchers[worker].Fill(ctx, &request, f)
	}
}

// Bytes returns the memory that the index takes.
func (x *Index) Bytes() int64 {
	switch {
	case x.Labels != nil:
		return x.World.Bytes() + x.Labels.Bytes()
	case x.Landmarks != nil:
		return x.World.Bytes() + x.Landmarks.Bytes()
	}
	return x.World.Bytes()
}
