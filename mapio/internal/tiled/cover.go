package tiled

import (
	"errors"
	"image"

	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file finds what a shape closes to a unit that goes from centre to centre: the cells whose
// centres it covers, and the sides where it lies between two that it does not.

// A side is named by the two cells that share it.
type side [2]image.Point

func (s side) add(p image.Point) side { return side{s[0].Add(p), s[1].Add(p)} }

// eachCellIn visits the cells of a box whose centres lie in the shape.
func (r *reader) eachCellIn(s shape, box image.Rectangle, visit func(image.Point) error) error {
	fromScreen, ok := s.toScreen.inverse()
	if !ok || s.isPoint() {
		return nil
	}
	test := func(p image.Point) error {
		if s.contains(fromScreen.apply(r.centre(p))) {
			return visit(p)
		}
		return nil
	}
	if s.kind != tmx.Polyline {
		return r.eachCellNear(s.outline(), s.toScreen, box, 1+len(s.corners)/4, test)
	}
	// Each part of a long line is near few cells.
	for corners := s.corners; len(corners) > 1; corners = corners[1:] {
		s.corners = corners[:2]
		if err := r.eachCellNear(s.corners, s.toScreen, box, 1, test); err != nil {
			return err
		}
	}
	return nil
}

// eachSideCut visits the sides in a box that the shape closes, some of them more than once.
func (r *reader) eachSideCut(s shape, box image.Rectangle, visit func(side) error) (err error) {
	fromScreen, ok := s.toScreen.inverse()
	if !ok || s.isPoint() {
		return nil
	}
	headings := r.layout.Headings()
	for ends := s.outline(); len(ends) > 1 && err == nil; ends = ends[1:] {
		err = r.eachCellNear(ends[:2], s.toScreen, box, 1, func(p image.Point) error {
			for _, heading := range headings[:len(headings)/2] { // The others lead back.
				next := r.layout.Moved(p, heading)
				move := segment{fromScreen.apply(r.centre(p)), fromScreen.apply(r.centre(next))}
				if !next.In(box) || !move.meets(segment{ends[0], ends[1]}) {
					continue
				}
				err := r.testsLeft.spend(int64(len(s.corners) / 2))
				if err == nil && !s.contains(move.from) && !s.contains(move.to) {
					err = visit(side{p, next})
				}
				if err != nil {
					return err
				}
			}
			return nil
		})
	}
	return err
}

// eachCellNear visits the cells of a box that are near some points, and counts so many tests for each.
func (r *reader) eachCellNear(points []tmx.Vector, toScreen affine, box image.Rectangle, tests int, visit func(image.Point) error) error {
	toCells, ok := r.centres.inverse()
	if !ok {
		return errors.New("the map lacks its tilewidth or tileheight, which place its shapes")
	}
	near := cellsNear(toScreen.then(toCells), points...).Intersect(box)
	err := r.testsLeft.spend(1 + area(near)*int64(tests))
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X && err == nil; x++ {
			err = visit(image.Pt(x, y))
		}
	}
	return err
}
