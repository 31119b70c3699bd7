package sapper

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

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

// A Portal is a set of cells, each with a link to all the others. Those have no price, and are open to every unit.
type Portal struct {
	Cells  []image.Point
	Length float64 // of each link, from 0 to [MaxCost]
}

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

// AddPortal adds a [Portal] with a length of 1. It takes memory in proportion to its cells.
func (m *Map) AddPortal(cells ...image.Point) error { return m.AddPortalOfLength(1, cells...) }

// AddPortalOfLength adds a [Portal] with any length from 0 to [MaxCost]. After an error the map is as it was.
func (m *Map) AddPortalOfLength(length float64, cells ...image.Point) error {
	if err := (Link{Length: length}).check(); err != nil {
		return fmt.Errorf("the portal's %w", err)
	}
	if err := m.checkPoints("the portal's cell", cells); err != nil || len(cells) == 0 {
		return err
	}
	m.inner.Portals.Add(cells, length)
	return nil
}

// RemoveLink removes one link that is like l in every way, and reports whether there was one. It may be a
// portal's. The cell that it leaves then has single links in place of that portal.
func (m *Map) RemoveLink(l Link) bool {
	return l.From.In(m.Bounds()) && l.To.In(m.Bounds()) && m.inner.RemoveLink(model.Link(l))
}

// Links returns all the map's links, in the reading order of the cells that they leave. A portal of n cells
// has n(n − 1), so for large ones see [Map.SingleLinks] and [Map.Portals].
func (m *Map) Links() []Link {
	if m.Bounds().Empty() {
		return nil
	}
	return publicLinks(m.inner.AllLinks())
}

// SingleLinks returns those of [Map.Links] that are not a portal's.
func (m *Map) SingleLinks() []Link {
	if m.Bounds().Empty() {
		return nil
	}
	return publicLinks(m.inner.Links.All())
}

func publicLinks(inner []model.Link) (links []Link) {
	for _, l := range inner {
		links = append(links, Link(l))
	}
	return links
}

// Portals returns the map's portals, in the order in which they were added. Each has two or more cells, in reading order.
func (m *Map) Portals() (portals []Portal) {
	if m.Bounds().Empty() {
		return nil
	}
	for _, p := range m.inner.Portals.All() {
		portals = append(portals, Portal{slices.Clone(p.Cells), p.Length})
	}
	return portals
}
