package cli

import (
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
)

// A snapper does what --snap asks: it moves an end onto the nearest floor.
type snapper struct {
	*problem
	cmd    *cobra.Command
	finder *sapper.Finder // made for the first point
	moved  int
}

// snap returns the point itself if it is floor, or --snap was not given.
func (s *snapper) snap(role string, at image.Point) (_ image.Point, err error) {
	if s.doc.OpenSpots != nil { // Every end comes this way.
		err = s.doc.OpenSpots(at)
	}
	if err != nil || !s.snaps {
		return at, err
	}
	if s.finder == nil {
		s.finder, err = s.newFinder(1)
		if err != nil {
			return at, err
		}
	}
	floor, err := s.finder.Snap(s.cmd.Context(), at, s.avoid...)
	if err != nil {
		return at, fmt.Errorf("--snap: %w", err)
	}
	if floor == at {
		return at, nil
	}
	s.moved++
	switch {
	case s.moved <= mostNotes:
		distance := s.appendWithMetres(nil, s.distance(at, floor))
		console.Notef(s.cmd, "the %s %s is moved to the nearest floor, %s, at a distance of %s", role, s.placeText(at), s.placeText(floor), distance)
	case s.moved == mostNotes+1:
		console.Notef(s.cmd, "further points are moved without a note")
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
