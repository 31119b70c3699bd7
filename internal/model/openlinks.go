package model

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
)

// openLinks is a unit's own copy of the links that are open to it, so that the others cost its searches nothing.
// It follows the map's journal.
type openLinks struct {
	links           *Links // nil while no link is closed to the unit
	version, synced uint64 // of the map's links and of its journal, as of the copy
	scratch         []Link
}

// follow returns the links of a map that are open to a unit. They are the map's own if all are.
func (o *openLinks) follow(all *Links, unit UnitKinds) *Links {
	if unit == 0 || o.links == nil && o.version == all.version {
		return all
	}
	g, kept := all.Leaving.grid, o.links != nil
	switch {
	case o.version == all.version:
	case !all.anyClosedTo(unit):
		o.links = nil
	case kept && g.Journal.Lists(o.synced):
		for from := range g.Journal.Since(o.synced) {
			o.copyLeaving(all, from, unit)
		}
	default:
		g.Journal.Open(g.Bounds().Max)
		// A grid of its own keeps the copy's edits out of the map's journal.
		o.links = newLinks(&bitgrid.Grid{Width: g.Width, Height: g.Height, Tiling: g.Tiling})
		for from := range all.Leaving.All {
			o.copyLeaving(all, from, unit)
		}
	}
	o.version, o.synced = all.version, g.Journal.Version
	if o.links == nil {
		return all
	}
	return o.links
}

func (o *openLinks) copyLeaving(all *Links, from image.Point, unit UnitKinds) {
	o.scratch = append(o.scratch[:0], all.Leaving.At(from)...)
	o.links.setLeaving(from, slices.DeleteFunc(o.scratch, func(l Link) bool { return l.ClosedTo&unit != 0 }))
}
