package model

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
)

// views are the private grids through which a unit sees a map. Each follows the one before.
type views struct {
	all []*bitgrid.View // none if the unit sees the map as it is
	// ofLayer is the one of them that shows a cost layer's bedrock. It is nil until the layer first has some.
	ofLayer     *bitgrid.View
	layerSynced uint64
}

// makeViews sets w.Grid and w.cells.
func (w *World) makeViews(showsLayer bool) {
	w.Grid, w.views = w.Map.Grid, views{}
	if slices.ContainsFunc(w.Rules.Terrain, func(t Terrain) bool { return t.leastKind() != bitgrid.Floor }) {
		leastKinds := make([]bitgrid.Kind, len(w.Rules.Terrain))
		for number, t := range w.Rules.Terrain {
			leastKinds[number] = t.leastKind()
		}
		w.lookThrough(bitgrid.NewTerrainView(w.Grid, leastKinds))
	}
	if layer := w.Rules.Costs; showsLayer {
		layer.KeepJournal()
		w.views.ofLayer, w.views.layerSynced = bitgrid.NewLayerView(w.Grid, layer.Numbers), layer.Version()
		w.lookThrough(w.views.ofLayer)
	}
	w.cells = w.Grid
	if w.Rules.Size > 1 {
		w.lookThrough(bitgrid.NewPlacesView(w.Grid, w.Rules.Size))
	}
}

func (w *World) lookThrough(v *bitgrid.View) { w.Grid, w.views.all = v.Grid, append(w.views.all, v) }

func (w *World) refreshViews() {
	layer := w.Rules.Costs
	if layer != nil && layer.Summary().Bedrock && w.views.ofLayer == nil {
		w.makeViews(true)
	}
	for _, v := range w.views.all {
		if v == w.views.ofLayer {
			v.Follow(&layer.Journal, w.views.layerSynced)
			w.views.layerSynced = layer.Version()
		} else {
			v.Refresh()
		}
	}
}

// StandsOnFloor reports whether the unit would cover nothing but floor at a cell of the map.
func (w *World) StandsOnFloor(p image.Point) bool { return w.Grid.IsFloor(p) }

// KindAt returns what one cell, which may be outside the map, is to the unit.
func (w *World) KindAt(p image.Point) bitgrid.Kind {
	if !w.Has(p) {
		return bitgrid.Bedrock
	}
	return w.cells.Kind(p)
}

// KindsFrom is KindAt for the 8×8 cells from a point on, which may lie past the map's east or south edge.
func (w *World) KindsFrom(origin image.Point) (floor, walls uint64) {
	if !w.Has(origin) {
		return 0, 0
	}
	return w.cells.Window(w.cells.Floor, origin), w.cells.Window(w.cells.Wall, origin)
}
