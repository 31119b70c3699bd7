package model

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
)

// views are the private grids through which a unit sees a map. Each follows the one before.
type views struct {
	all []*bitgrid.View // none if the unit sees the map as it is
	// ofLayers are those that show the bedrock of the cost layer and of the heights. Each is nil until its layer first has some.
	ofLayers [2]*bitgrid.View
	synced   [2]uint64 // the versions of those layers that they show
}

func (w *World) bedrockLayers() [2]*costlayer.Layer {
	return [2]*costlayer.Layer{w.Rules.Costs, w.Map.Heights}
}

func hasBedrock(layer *costlayer.Layer) bool { return layer != nil && layer.Summary().Bedrock }

// makeViews sets w.Grid and w.cells.
func (w *World) makeViews() {
	w.Grid, w.views = w.Map.Grid, views{}
	if slices.ContainsFunc(w.Rules.Terrain, func(t Terrain) bool { return t.leastKind() != bitgrid.Floor }) {
		leastKinds := make([]bitgrid.Kind, len(w.Rules.Terrain))
		for number, t := range w.Rules.Terrain {
			leastKinds[number] = t.leastKind()
		}
		w.lookThrough(bitgrid.NewTerrainView(w.Grid, leastKinds))
	}
	for i, layer := range w.bedrockLayers() {
		if hasBedrock(layer) {
			layer.KeepJournal()
			w.views.ofLayers[i], w.views.synced[i] = bitgrid.NewLayerView(w.Grid, layer.Numbers), layer.Version()
			w.lookThrough(w.views.ofLayers[i])
		}
	}
	w.cells = w.Grid
	if w.Rules.Size > 1 {
		w.lookThrough(bitgrid.NewPlacesView(w.Grid, w.Rules.Size))
	}
}

func (w *World) lookThrough(v *bitgrid.View) { w.Grid, w.views.all = v.Grid, append(w.views.all, v) }

func (w *World) refreshViews() {
	layers := w.bedrockLayers()
	for i, layer := range layers {
		if hasBedrock(layer) && w.views.ofLayers[i] == nil {
			w.makeViews()
		}
	}
	for _, v := range w.views.all {
		if i := slices.Index(w.views.ofLayers[:], v); i >= 0 {
			v.Follow(&layers[i].Journal, w.views.synced[i])
			w.views.synced[i] = layers[i].Version()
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
