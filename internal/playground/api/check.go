package api

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/ruleflags"
)

func (s *Scene) check() error {
	if err := checkSize(s.Width, s.Height); err != nil {
		return err
	}
	if err := cmp.Or(
		checkCount("tiles in its palette", len(s.Palette), maxList),
		checkCount("thin walls", len(s.ThinWalls), maxList),
		checkCount("links", len(s.Links), maxLinks),
	); err != nil {
		return err
	}
	if want := s.Width * s.Height * s.bytesPerCell(); len(s.Cells) != want {
		return fmt.Errorf("the cells of this %d×%d map take %d bytes, not %d", s.Width, s.Height, want, len(s.Cells))
	}
	for _, tile := range s.Palette {
		if err := tile.check(); err != nil {
			return err
		}
	}
	for _, link := range s.Links {
		if err := checkWhole("a link's price", link.Price, 0); err != nil {
			return err
		}
	}
	for _, wall := range s.ThinWalls {
		if err := s.checkThinWall(wall[0], wall[1]); err != nil {
			return err
		}
	}
	return cmp.Or(s.checkPoint("start", s.From), s.checkPoint("goal", s.To), s.Rules.check())
}

func checkCount(what string, count, most int) error {
	if count > most {
		return fmt.Errorf("the map has more than %d %s, which is the playground's limit", most, what)
	}
	return nil
}

func (s *Scene) checkThinWall(a, b Point) error {
	if dx, dy := geom.Apart(image.Point(a), image.Point(b)); max(dx, dy) != 1 {
		return fmt.Errorf("a thin wall stands between neighbours, which %d,%d and %d,%d are not", a.X, a.Y, b.X, b.Y)
	}
	return cmp.Or(s.checkPoint("cell", a), s.checkPoint("cell", b))
}

func checkSize(width, height int) error {
	if min(width, height) < 1 {
		return fmt.Errorf("a map of %d×%d has no cells", width, height)
	}
	if max(width, height) > maxSide || width*height > MaxCells {
		return fmt.Errorf("a map of %d×%d is past the playground's limit of %d cells, or %d a side", width, height, MaxCells, maxSide)
	}
	return nil
}

func (s *Scene) checkPoint(role string, p Point) error {
	if p.X < 0 || p.Y < 0 || p.X >= s.Width || p.Y >= s.Height {
		return fmt.Errorf("%s %d,%d is outside the %d×%d map", role, p.X, p.Y, s.Width, s.Height)
	}
	return nil
}

func (t Tile) check() error {
	if t.needsLayer() && (t.Kind != kinds[sapper.Floor] || t.isOneWay()) {
		return fmt.Errorf("cost %g is outside %g to %g", t.Cost, sapper.MinCost, sapper.MaxCost)
	}
	if err := costlayer.Check(t.Cost); err != nil {
		return err
	}
	if t.isOneWay() && (t.Kind != kinds[sapper.Floor] || !slices.Contains(geom.CompassPoints, t.OneWay)) {
		return fmt.Errorf("a one-way tile is floor, and is left by one of %s", strings.Join(geom.CompassPoints, ", "))
	}
	return cmp.Or(checkName("kind", t.Kind, kinds), checkWhole("strength", t.Strength, 1))
}

func (r Rules) check() error {
	if r.Size < 0 || r.Size > maxUnit {
		return fmt.Errorf("unit size %d is outside the playground's range of 1 to %d", r.Size, maxUnit)
	}
	return cmp.Or(
		checkName("question", r.Question, ruleflags.Questions),
		checkName("moves", r.Moves, moves),
		checkWhole("break price", r.BreakPrice, 0),
		checkWhole("jump price", r.JumpPrice, 0),
		checkWhole("jump span", int64(r.JumpSpan), 1),
		checkWhole("budget", *cmp.Or(r.Budget, new(int64)), 0),
	)
}

func checkName(what, name string, names []string) error {
	if !slices.Contains(names, name) {
		return fmt.Errorf("%s %q is not one of %s", what, name, strings.Join(names, ", "))
	}
	return nil
}

// checkWhole refuses a number that JavaScript would round.
func checkWhole(what string, n, least int64) error {
	if n < least || n > maxWhole {
		return fmt.Errorf("%s %d is outside the playground's range of %d to %d", what, n, least, int64(maxWhole))
	}
	return nil
}

// A conflictError is of rules that do not go together. It ends when the one that it names is turned off.
type conflictError struct {
	error
	rule string // as in the JSON of [Rules]
}

// checkUnit refuses what a large unit cannot do. Jumps come last, so that turning them off is offered only if it is enough.
func (w *world) checkUnit() error {
	switch size := w.rules.Size; {
	case size <= 1:
	case len(w.m.Fences()) > 0:
		return conflictError{fmt.Errorf("a unit of size %d does not go with thin walls or one-way cells", size), "size"}
	case w.layout() != geom.Squares:
		return conflictError{fmt.Errorf("a unit of size %d does not go with hexagons", size), "size"}
	case w.rules.JumpPrice > 0:
		return conflictError{fmt.Errorf("a unit of size %d cannot have a jump price", size), "jumpPrice"}
	}
	return nil
}
