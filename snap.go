package sapper

import (
	"context"
	"errors"
	"fmt"
	"image"

	"github.com/sapper/sapper/internal/engine"
)

// Snap returns the nearest cell, as the crow flies, at which the unit stands on floor and on no
// avoided cell. That is p itself if it does there. Of equally near cells it takes the first in
// reading order, and it keeps to the floor of a [Shape] that p is on. It suits an end that was clicked on a wall; for the nearest cell that can be
// reached, use [Finder.Closest].
func (f *Finder) Snap(ctx context.Context, p image.Point, avoid ...image.Point) (image.Point, error) {
	if err := f.m.checkPoint("cell", p); err != nil {
		return p, err
	}
	request, err := f.request(ctx, engine.Shortest, &Query{From: p, To: p, Avoid: avoid}, 0)
	if err != nil {
		return p, err
	}
	floor, found, err := f.searcher.NearestFloor(ctx, request)
	if err == nil && !found {
		err = errors.New("there is no floor to stand on anywhere in the map")
		if _, _, z := f.m.Locate(p); f.m.Shape().Depth > 1 {
			err = fmt.Errorf("there is nowhere to stand on floor %d", z)
		}
	}
	return floor, err
}
