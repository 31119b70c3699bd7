package api

import (
	"context"
	"errors"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// FromDocument returns the scene of a map that has been read, with the least
// budget that has a route, so that the page opens on an answer.
func FromDocument(ctx context.Context, doc *mapio.Document) (*Opened, error) {
	if doc.Moves != sapper.Four {
		return nil, errors.New("the map is of hexagons, which the playground does not draw; sapper solve reads it")
	}
	scene, err := sceneOfMap(doc.Map, doc.Terrain, doc.Costs)
	if err != nil {
		return nil, err
	}
	notes := doc.Notes
	if len(doc.Starts) > 0 {
		scene.From = Point(doc.Starts[0])
	}
	if len(doc.Goals) > 0 {
		scene.To = Point(doc.Goals[0])
	}
	if len(doc.Starts) > 1 || len(doc.Goals) > 1 {
		notes = append(notes, "the playground has one start and one goal, so it takes the first of each")
	}
	w, err := scene.build()
	if err != nil {
		return nil, err
	}
	switch cornersOpen := w.isFloor(w.From) && w.isFloor(w.To); {
	case cornersOpen || len(doc.Starts)+len(doc.Goals) > 0:
	case doc.ZeroOne:
		notes = append(notes, "a corner is a wall; if 0 is the wall in this map, open it with --wall 0")
	default:
		if err := w.moveEndsOntoFloor(ctx); err != nil {
			return nil, err
		}
	}
	least, err := w.leastBudget(ctx)
	if least != nil {
		w.Rules.Budget = least
	}
	return &Opened{State{Scene: w.Scene}, notes}, err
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
	walkTowards := func(end *Point) error {
		route, err := w.finder.Closest(ctx, sapper.Query{From: image.Pt(median%w.Width, median/w.Width), To: image.Point(*end)}, 0)
		if err == nil {
			*end = Point(route.Steps[len(route.Steps)-1].At)
		}
		return err
	}
	return errors.Join(walkTowards(&w.From), walkTowards(&w.To))
}
