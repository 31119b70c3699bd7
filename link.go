package sapper

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/sapper/sapper/internal/model"
)

// UnitKinds is a set of up to 64 kinds of unit, a bit each, which are the caller's to name:
//
//	const (
//		cart sapper.UnitKinds = 1 << iota
//		raider
//	)
type UnitKinds = model.UnitKinds

// A Link is a one-way move between any two cells: stairs, a teleporter, a ladder or a
// ferry. A unit can take it if it would stand on floor at the far end. Fences and the
// cells' costs do not bear on it.
type Link struct {
	From, To image.Point
	// Length runs up to [MaxCost]; 0 means 1.
	Length float64
	// Instant gives the link a length of 0, in place of Length.
	Instant bool
	// Price is spent from the same budget as breaks and jumps.
	Price int64
	// ClosedTo shuts out the units whose [Rules.Unit] has any of these kinds.
	ClosedTo UnitKinds
}

// MaxPortalCells is the most cells of one portal. Its links grow as the square of their number.
const MaxPortalCells = 1024

// AddLink adds a link. Several may join the same two cells.
func (m *Map) AddLink(l Link) error {
	if err := cmp.Or(m.checkPoint("its start", l.From), m.checkPoint("its end", l.To), l.check()); err != nil {
		return fmt.Errorf("the link from %d,%d to %d,%d: %w", l.From.X, l.From.Y, l.To.X, l.To.Y, err)
	}
	m.inner.Links.Add(model.Link(l))
	return nil
}

func (l Link) check() error {
	switch {
	case !(l.Length >= 0 && l.Length <= MaxCost):
		return fmt.Errorf("length %g is outside 0 to %g", l.Length, MaxCost)
	case l.Instant && l.Length != 0:
		return errors.New("it is instant, and so cannot have a length")
	case l.Price < 0:
		return fmt.Errorf("price %d is negative", l.Price)
	}
	return nil
}

// AddPortal links each of the cells to all the others, with links that have nothing set
// but their ends. After an error the map is as it was.
func (m *Map) AddPortal(cells ...image.Point) error {
	if len(cells) > MaxPortalCells {
		return fmt.Errorf("a portal of %d cells is past the limit of %d", len(cells), MaxPortalCells)
	}
	if err := m.checkPoints("the portal's cell", cells); err != nil {
		return err
	}
	for _, from := range cells {
		for _, to := range cells {
			if from != to {
				m.inner.Links.Add(model.Link{From: from, To: to})
			}
		}
	}
	return nil
}

// RemoveLink removes one link that is like l in every way, and reports whether there was one.
func (m *Map) RemoveLink(l Link) bool {
	return !m.Bounds().Empty() && m.inner.Links.Remove(model.Link(l))
}

// Links returns the map's links, in the reading order of the cells that they leave.
func (m *Map) Links() (links []Link) {
	if m.Bounds().Empty() {
		return nil
	}
	for _, l := range m.inner.Links.All() {
		links = append(links, Link(l))
	}
	return links
}
