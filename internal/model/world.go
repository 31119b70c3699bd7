package model

import (
	"fmt"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
)

// A World is a map under one set of rules. The exported fields are for reading.
type World struct {
	Map Map
	// Grid is the map as the unit sees it: blocked terrain is bedrock, as is a cost layer's, a locked door is a
	// wall, and for a large unit only the cells where it can stand are floor. It has no
	// terrain.
	Grid  *bitgrid.Grid
	Links *Links // the single ones that are open to the unit
	Rules Rules  // with the defaults filled in
	geom.Topology
	Directions geom.Directions // of a step
	Straight   geom.Directions // of a jump
	// StepLayers holds that of each direction, or nil.
	StepLayers [8]*costlayer.Layer
	Metric
	// Outliers is the few cells, if there are any, whose numbers in the cost layer are far below all the others.
	Outliers costlayer.Outliers

	cells *bitgrid.Grid // Grid, before the unit's size is taken into account
	views views

	open openLinks

	refreshed          uint64   // 1 more than the versions of the map and the layer at the last Refresh
	measured           contents // what the fields below, and the metric, were worked out for
	links              linkSummary
	handicaps          length.Numbers // of the search under way
	always, ifBreaking Features       // the second, if the budget pays the break price
	walksNeedOnlyFloor bool           // it is of squares, with no fence
}

// contents is all that the metric and the features depend on, but for the rules.
type contents struct {
	terrain               bitgrid.TerrainSet
	layer, heights, steps kernel.Summary
	links                 *Links
	linkEdits             uint64 // the versions of those and of the portals, summed
	fenced                bool
	handicaps             length.Numbers
}

// NewWorld returns the world of a map, under a copy of valid rules. Call Refresh
// before using it, and after any edit of the map or of the cost layer.
func NewWorld(m Map, rules Rules) *World {
	w := &World{Map: m, Grid: m.Grid, Rules: rules.withDefaults()}
	w.Topology = *m.Shape
	w.Layout = LayoutOf(rules.Moves)
	w.Directions, w.Straight = DirectionsOf(rules.Moves)
	w.setSlants()
	for i := 0; rules.Steps != nil && i < len(rules.Steps); i++ {
		if facing, ok := w.Layout.FacingOf(geom.Side(i+1), w.Directions); ok {
			w.StepLayers[facing.Direction()] = rules.Steps[i]
		}
	}
	w.makeViews()
	return w
}

// Admit makes the next Refresh choose a scale that suits a field's handicaps too. There may be none.
func (w *World) Admit(handicaps []float64) {
	if len(handicaps) == 0 && w.handicaps.Most == 0 {
		return
	}
	w.handicaps, w.refreshed = length.Numbers{}, 0
	for _, handicap := range handicaps {
		w.handicaps = w.handicaps.With(length.NumbersOf(handicap))
	}
}

// Refresh catches up with the edits.
func (w *World) Refresh() {
	if version := 1 + w.Map.Version() + w.Rules.Version(); version != w.refreshed {
		w.refreshed = version
		w.catchUp()
	}
}

func (w *World) catchUp() {
	w.refreshViews()
	w.Outliers.Refresh(w.Rules.Costs)
	w.Links = w.open.follow(w.Map.Links, w.Rules.Unit)
	now := contents{w.Map.Grid.TerrainInUse(), costlayer.Ones, w.Map.Heights.Summary(), w.summariseSteps(), w.Links, w.LinkEdits(), w.Map.Fences.total > 0, w.handicaps}
	if w.Rules.Costs != nil {
		now.layer = w.Rules.Costs.Summary()
	}
	if now != w.measured {
		w.measured, w.links = now, summaryOf(w.Links, w.Map.Portals)
		w.measure()
		w.findFeatures()
		w.walksNeedOnlyFloor = w.Features(Unlimited).Within(QuickKnows &^ (Hexagons | Fenced | Directed | Shaped))
	}
}

// summariseSteps returns the summary of the step layers and of a 1, which stands for the moves that have none.
func (w *World) summariseSteps() kernel.Summary {
	summary := costlayer.Ones
	for _, layer := range w.StepLayers {
		if layer != nil {
			summary = summary.With(layer.Summary())
		}
	}
	return summary
}

// Layers returns every layer whose numbers bear on a move. Some may be nil.
func (w *World) Layers() (all [MostLayers]*costlayer.Layer) {
	all[0], all[1] = w.Rules.Costs, w.Map.Heights
	copy(all[2:], w.StepLayers[:])
	return all
}

// MostLayers counts the costs, the heights, and a step layer for each direction.
const MostLayers = 2 + len(geom.Headings)

// LinkEdits returns a number that every edit of the portals raises, and every edit of w.Links.
func (w *World) LinkEdits() uint64 { return w.Links.version + w.Map.Portals.version }

// Bytes returns about how much memory the map, its views and the layers take.
func (w *World) Bytes() int64 {
	bytes := w.Map.Grid.Bytes() + w.Map.Links.Bytes() + w.Map.Portals.Bytes()
	if w.open.links != nil {
		bytes += w.open.links.Bytes()
	}
	for _, v := range w.views.all {
		bytes += v.Bytes()
	}
	for _, bitmap := range w.Map.Fences.bitmaps {
		bytes += 8 * int64(len(bitmap))
	}
	bytes += 8 * int64(len(w.Map.Fences.any))
	for _, layer := range w.Layers() {
		bytes += layer.Bytes()
	}
	return bytes
}

// Conflict reports fences that do not go with the rules. They may be added at any time.
func (w *World) Conflict() error {
	switch fences := w.Map.Fences; {
	case fences.total == 0:
	case w.Rules.Size > 1:
		return fmt.Errorf("a unit of size %d does not go with fences, and the map has %d", w.Rules.Size, fences.total)
	case !fences.suit(w.Layout):
		for from, to := range fences.All() {
			if w.Layout.Steps(from, w.Unwrapped(from, to)) > 1 {
				return fmt.Errorf("the fence from %d,%d to %d,%d: under these moves the cells are not neighbours, as they share no side", from.X, from.Y, to.X, to.Y)
			}
		}
	}
	return nil
}

// terrainInUse yields each terrain whose cost a move may have, with its number.
func (w *World) terrainInUse(yield func(int, *Terrain) bool) {
	blockedCounts := w.Rules.CountsBlockedCosts()
	last, set := len(w.Rules.Terrain)-1, &w.measured.terrain
	for number := range w.Rules.Terrain {
		t, inUse := &w.Rules.Terrain[number], set.Has(number) || number == last && set.HasFrom(last)
		if inUse && (!t.Blocked || blockedCounts) && !yield(number, t) {
			return
		}
	}
}

// terrainOf returns a cell's index in the tables of terrain.
func (w *World) terrainOf(cell int) int {
	return int(min(w.Map.Grid.TerrainOf(cell), uint32(len(w.moves)-1)))
}

// TerrainAt returns the terrain of a cell, given by its number.
func (w *World) TerrainAt(cell int) *Terrain { return &w.Rules.Terrain[w.terrainOf(cell)] }

// HasFreeLink reports whether the unit has one with the same ends as l, and no longer.
func (w *World) HasFreeLink(l Link) bool {
	isSingle := func(o Link) bool { return o.Price == 0 && o.To == l.To && LengthOf(&o) <= LengthOf(&l) }
	isPortal := func(number int32) bool {
		p := w.Map.Portals.all[number]
		return p.Length <= LengthOf(&l) && p.has(l.To)
	}
	return slices.ContainsFunc(w.Links.Leaving.At(l.From), isSingle) || slices.ContainsFunc(w.Map.Portals.At(l.From), isPortal)
}

// LinkEntries yields each cell that a link or a portal leaves, in no fixed order and some perhaps twice.
func (w *World) LinkEntries(yield func(image.Point) bool) {
	for from := range w.Links.Leaving.All {
		if !yield(from) {
			return
		}
	}
	for from := range w.Map.Portals.numbers.All {
		if !yield(from) {
			return
		}
	}
}

// CellsDearerThanLeast counts those whose terrain is. It may miss some whose numbers are past the rules' own, or above 255.
func (w *World) CellsDearerThanLeast() (cells int) {
	for number, t := range w.Rules.Terrain[:min(len(w.Rules.Terrain), 256)] {
		if t.Cost > w.LeastTerrainCost && !t.Blocked {
			cells += w.Map.Grid.CellsOfTerrain(uint8(number))
		}
	}
	return cells
}
