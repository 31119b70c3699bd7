package cli

import (
	"errors"
	"image"
	"iter"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/model"
)

// A snapper does what --snap asks: it moves an end onto the nearest floor.
type snapper struct {
	*problem
	cmd   *cobra.Command
	moved int
}

// snap returns the point itself if it is floor, or --snap was not given.
func (s *snapper) snap(role string, at image.Point) (image.Point, error) {
	if !s.snaps || s.canStandAt(at) {
		return at, nil
	}
	floor, squared := s.nearestFloor(at)
	if squared == math.MaxInt64 {
		return at, errors.New("--snap finds no floor to stand on anywhere in the map")
	}
	switch s.moved++; {
	case s.moved <= mostNotes:
		distance := s.appendWithMetres(nil, math.Sqrt(float64(squared)))
		notef(s.cmd, "the %s %s is moved to the nearest floor, %s, at a distance of %s", role, s.placeText(at), s.placeText(floor), distance)
	case s.moved == mostNotes+1:
		notef(s.cmd, "further points are moved without a note")
	}
	return floor, nil
}

// snapAll changes the points in place.
func (s *snapper) snapAll(role string, points []image.Point) (err error) {
	for i := 0; i < len(points) && err == nil; i++ {
		points[i], err = s.snap(role, points[i])
	}
	return err
}

func (p *problem) canStandAt(at image.Point) bool {
	side := max(p.rules.Size, 1)
	covered := image.Rectangle{Min: at, Max: at.Add(image.Pt(side, side))}
	return p.kindAt(at) == sapper.Floor && p.fitsAt(at) && !slices.ContainsFunc(p.avoid, func(cell image.Point) bool { return cell.In(covered) })
}

// nearestFloor also returns its squared distance as the crow flies. Of equals, it takes the first in reading order.
func (p *problem) nearestFloor(at image.Point) (nearest image.Point, least int64) {
	layout, bounds := model.LayoutOf(p.rules.Moves), p.doc.Map.Bounds()
	least = math.MaxInt64
	// No cell of the ring at k is nearer than (k-1)√3/2, even on hexagons.
	for k := 1; k < max(bounds.Dx(), bounds.Dy()) && 3*int64(k-1)*int64(k-1)/4 <= least; k++ {
		for cell := range ring(at, k, bounds) {
			squared := layout.SquaredDistance(at, cell)
			isEarlier := cell.Y < nearest.Y || cell.Y == nearest.Y && cell.X < nearest.X
			if (squared < least || squared == least && isEarlier) && p.canStandAt(cell) {
				nearest, least = cell, squared
			}
		}
	}
	return nearest, least
}

// ring yields the cells within the bounds that are k rows or k columns from the centre, and no further.
func ring(centre image.Point, k int, bounds image.Rectangle) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, side := range []image.Rectangle{
			image.Rect(-k, -k, k+1, 1-k), image.Rect(-k, k, k+1, k+1), image.Rect(-k, 1-k, 1-k, k), image.Rect(k, 1-k, k+1, k),
		} {
			side = side.Add(centre).Intersect(bounds)
			for y := side.Min.Y; y < side.Max.Y; y++ {
				for x := side.Min.X; x < side.Max.X; x++ {
					if !yield(image.Pt(x, y)) {
						return
					}
				}
			}
		}
	}
}
