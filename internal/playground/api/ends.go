package api

import (
	"cmp"
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// placeEnds takes the document's start and goal or, if it has none, floor near the corners.
func (w *world) placeEnds(ctx context.Context, doc *mapio.Document) (notes []string, err error) {
	if len(doc.Starts) > 0 {
		w.From = Point(doc.Starts[0])
	}
	if len(doc.Goals) > 0 {
		w.To = Point(doc.Goals[0])
	}
	switch {
	case len(doc.Starts) > 1 || len(doc.Goals) > 1:
		notes = []string{"the playground has one start and one goal, so it takes the first of each"}
	case len(doc.Starts)+len(doc.Goals) > 0 || w.isFloor(w.From) && w.isFloor(w.To):
	case doc.ZeroOne:
		notes = []string{"a corner is a wall; if 0 is the wall in this map, open it with --wall 0"}
	default:
		err = w.moveEndsOntoFloor(ctx)
	}
	return notes, cmp.Or(err, w.checkPoint("start", w.From), w.checkPoint("goal", w.To))
}

func (w *world) isFloor(p Point) bool { return w.m.At(image.Point(p)).Kind == sapper.Floor }

// moveEndsOntoFloor walks towards each end from the median floor cell, which is
// more likely than the first to lie in the map's main region.
func (w *world) moveEndsOntoFloor(ctx context.Context) error {
	var floor []int32
	for cell := range w.Width * w.Height {
		if w.isFloor(Point{cell % w.Width, cell / w.Width}) {
			floor = append(floor, int32(cell))
		}
	}
	if len(floor) == 0 {
		return nil
	}
	median := int(floor[len(floor)/2])
	from := Point{median % w.Width, median / w.Width}
	return errors.Join(w.walkTowards(ctx, from, &w.From), w.walkTowards(ctx, from, &w.To))
}

// walkTowards moves an end to the nearest cell that can be reached with no budget.
func (w *world) walkTowards(ctx context.Context, from Point, end *Point) error {
	finder, err := w.finder()
	if err != nil {
		return err
	}
	route, err := finder.Closest(ctx, sapper.Query{From: image.Point(from), To: image.Point(*end)}, 0)
	if err == nil {
		*end = Point(route.Steps[len(route.Steps)-1].At)
	}
	return err
}
