package model

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
)

// A Map is all that every kind of unit shares: the cells, and what joins or parts them.
type Map struct {
	Grid    *bitgrid.Grid
	Links   *Links
	Portals *Portals
	Fences  *Fences
	Heights *costlayer.Layer
	Shape   *geom.Topology // on squares
}

// NewMap returns a map of the cells, with no links or fences.
func NewMap(g *bitgrid.Grid) Map {
	shape := &geom.Topology{Width: g.Width, Height: g.Height}
	return Map{g, newLinks(g), &Portals{numbers: byCell[int32]{grid: g}}, &Fences{grid: g, shape: shape}, costlayer.NewHeights(g.Bounds().Max), shape}
}

// Clone returns a copy that shares nothing with m.
func (m Map) Clone() Map {
	g, shape := m.Grid.Clone(), new(*m.Shape)
	return Map{g, new(m.Links.cloneOn(g)), new(m.Portals.cloneOn(g)), new(m.Fences.cloneOn(g, shape)), m.Heights.Clone(), shape}
}

// Version returns a number that every edit raises.
func (m *Map) Version() uint64 {
	return m.Grid.Version() + m.Links.version + m.Portals.version + m.Fences.version + m.Heights.Journal.Version
}

// Differences visits each cell in which two maps of one size differ, or in the links or the fences
// that leave it. It may visit one more than once, and does not look at heights.
func (m Map) Differences(other Map, visit func(image.Point)) {
	m.Grid.Differences(other.Grid, visit)
	m.Links.differences(other.Links, visit)
	m.Portals.differences(other.Portals, visit)
	other.Portals.differences(m.Portals, visit)
	m.Fences.differences(other.Fences, visit)
}

// CopyFrom makes the edits by which m differs from a map of its size and shape.
func (m Map) CopyFrom(source Map) {
	m.Grid.Differences(source.Grid, func(p image.Point) { m.Grid.Set(p, source.Grid.Kind(p), source.Grid.Terrain(p)) })
	m.Links.differences(source.Links, func(from image.Point) { m.Links.setLeaving(from, source.Links.Leaving.At(from)) })
	m.Portals.replace(source.Portals.all)
	m.Fences.differences(source.Fences, func(from image.Point) {
		for d := range geom.Direction(len(geom.Headings)) {
			if to := m.Shape.Beside(from, d); m.Shape.Has(to) {
				m.Fences.Set(from, to, source.Fences.Has(from, to))
			}
		}
	})
	m.Heights.CopyFrom(source.Heights)
}

// AllLinks returns the single links and those of the portals, in the reading order of the cells that they leave.
func (m Map) AllLinks() []Link {
	all := m.Links.All()
	for _, portal := range m.Portals.all {
		for _, from := range portal.Cells {
			for _, to := range portal.Cells {
				if from != to {
					all = append(all, portal.Link(from, to))
				}
			}
		}
	}
	slices.SortStableFunc(all, func(a, b Link) int { return geom.ReadingOrder(a.From, b.From) })
	return all
}

// RemoveLink removes one link that is like l, and reports whether there was one. If it is a portal's, the cell that
// it leaves gets single links in place of that portal.
func (m Map) RemoveLink(l Link) bool {
	if m.Links.remove(l) {
		return true
	}
	for _, lost := range m.Portals.release(l) {
		m.Links.Add(lost)
	}
	return m.Links.remove(l)
}
