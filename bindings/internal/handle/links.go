package handle

import (
	"slices"

	"github.com/sapper/sapper"
)

func (l *Link) toGo() sapper.Link {
	link := sapper.Link{From: l.Start.toGo(), To: l.End.toGo(), Instant: l.Length == 0, Price: l.Price, ClosedTo: sapper.UnitKinds(l.ClosedTo)}
	if l.Length != 1 { // a portal's links leave it unset, and must be found again to be removed
		link.Length = l.Length
	}
	return link
}

func linkOf(l sapper.Link) Link {
	if l.Length == 0 && !l.Instant {
		l.Length = 1
	}
	return Link{pointOf(l.From), pointOf(l.To), l.Length, l.Price, uint64(l.ClosedTo)}
}

// MapAddLink adds a link.
func MapAddLink(call *Call, h Handle, link *Link) Status {
	return onMap(call, h, writing, func(b *board) error {
		if link == nil {
			return errNull
		}
		return b.AddLink(link.toGo())
	})
}

// MapAddLinks adds all of some links or, after an error, none.
func MapAddLinks(call *Call, h Handle, list *List[Link]) Status {
	return onMap(call, h, writing, func(b *board) error {
		links, err := list.slice()
		for i := range links {
			if err := b.AddLink(links[i].toGo()); err != nil {
				for _, added := range slices.Backward(links[:i]) {
					b.RemoveLink(added.toGo())
				}
				return err
			}
		}
		return err
	})
}

// MapAddPortal links some cells to each other.
func MapAddPortal(call *Call, h Handle, cells *List[Point]) Status {
	return MapAddPortalOfLength(call, h, cells, 1)
}

// MapAddPortalOfLength is MapAddPortal with any length.
func MapAddPortalOfLength(call *Call, h Handle, cells *List[Point], length float64) Status {
	return onMap(call, h, writing, func(b *board) error {
		points, err := pointsOf(cells)
		if err != nil {
			return err
		}
		return b.AddPortalOfLength(length, points...)
	})
}

// MapRemoveLink removes a link.
func MapRemoveLink(call *Call, h Handle, link *Link, removed *int64) Status {
	return onMap(call, h, writing, func(b *board) error {
		if link == nil || removed == nil {
			return errNull
		}
		*removed = flag(b.RemoveLink(link.toGo()))
		return nil
	})
}

// MapLinks lists a map's links.
func MapLinks(call *Call, h Handle, links *List[Link]) Status {
	return onMap(call, h, reading, func(b *board) error { return give(links, b.Links(), linkOf) })
}

// MapSingleLinks lists those that are not a portal's.
func MapSingleLinks(call *Call, h Handle, links *List[Link]) Status {
	return onMap(call, h, reading, func(b *board) error { return give(links, b.SingleLinks(), linkOf) })
}

// MapPortals lists the cells of a map's portals.
func MapPortals(call *Call, h Handle, cells *List[PortalCell]) Status {
	return onMap(call, h, reading, func(b *board) error {
		var all []PortalCell
		for number, portal := range b.Portals() {
			for _, at := range portal.Cells {
				all = append(all, PortalCell{pointOf(at), int64(number), portal.Length})
			}
		}
		return give(cells, all, func(c PortalCell) PortalCell { return c })
	})
}
