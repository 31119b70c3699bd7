package model

import "github.com/sapper/sapper/internal/bitgrid"

// A Map is all that every kind of unit shares: the cells, and what joins or parts them.
type Map struct {
	Grid   *bitgrid.Grid
	Links  *Links
	Fences *Fences
}

// NewMap returns a map of the cells, with no links or fences.
func NewMap(g *bitgrid.Grid) Map {
	return Map{g, &Links{leaving: linkEnds{grid: g}, entering: linkEnds{grid: g}}, &Fences{grid: g}}
}

// Clone returns a copy that shares nothing with m.
func (m Map) Clone() Map {
	g := m.Grid.Clone()
	return Map{g, new(m.Links.cloneOn(g)), new(m.Fences.cloneOn(g))}
}

// Version returns a number that every edit raises.
func (m Map) Version() uint64 { return m.Grid.Version() + m.Links.version + m.Fences.version }

// CopyFrom makes the edits by which m differs from a map of its size.
func (m Map) CopyFrom(source Map) {
	m.Grid.CopyFrom(source.Grid)
	m.Links.copyFrom(source.Links)
	m.Fences.copyFrom(source.Fences)
}
