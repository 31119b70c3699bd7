package model

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
)

// Snapshot returns the world of a copy of the map and of the cost layer, which nothing edits.
func (w *World) Snapshot() *World {
	rules := w.GivenRules()
	if rules.Costs != nil {
		rules.Costs = rules.Costs.Clone()
	}
	snapshot := NewWorld(w.source.Clone(), rules)
	snapshot.KeepJournals() // as its first field would, so that Bytes stays the same
	snapshot.Refresh()
	return snapshot
}

// GivenRules returns rules that make the same world again.
func (w *World) GivenRules() Rules {
	rules := w.Rules
	rules.Terrain = rules.Terrain[:len(rules.Terrain)-1] // see withDefaults
	return rules
}

// Source returns the map.
func (w *World) Source() Map { return w.source }

// Bytes returns about how much memory the map, its views and the cost layer take.
func (w *World) Bytes() int64 {
	bytes := w.source.Grid.Bytes() + w.source.Links.Bytes()
	for _, v := range w.views {
		bytes += v.Bytes()
	}
	for _, bitmap := range w.source.Fences.bitmaps {
		bytes += 8 * int64(len(bitmap))
	}
	if w.Rules.Costs != nil {
		bytes += 8 * int64(w.Cells())
	}
	return bytes
}

// Differences visits each cell in which two worlds of one size differ, as [Map.Differences] does, or
// whose numbers in their cost layers do.
func (w *World) Differences(other *World, visit func(image.Point)) {
	w.source.Differences(other.source, visit)
	for cell := 0; (w.Rules.Costs != nil || other.Rules.Costs != nil) && cell < w.Cells(); cell++ {
		if w.numberAt(cell) != other.numberAt(cell) {
			visit(w.PointOf(cell))
		}
	}
}

// numberAt returns a cell's number in the cost layer, which is infinite for bedrock, and 1 if there is no layer.
func (w *World) numberAt(cell int) float64 {
	switch layer := w.Rules.Costs; {
	case layer == nil:
		return 1
	case costlayer.IsBedrock(layer.Numbers[cell]):
		return math.Inf(1)
	default:
		return layer.Numbers[cell]
	}
}

// IsEasierAt compares a cell, with the links and the fences that leave it, to the same in an older
// world under the same rules. If no cell is easier, then each move that spends nothing was there
// before, and was no longer. The one exception is a mean cost from a layer's bedrock, which only
// a start can stand on.
func (w *World) IsEasierAt(p image.Point, old *World) bool {
	rules, cell := &w.Rules, w.CellOf(p)
	kind, oldKind, terrain, oldTerrain := w.kindOf(p), old.kindOf(p), w.TerrainAt(cell), old.TerrainAt(cell)
	if !rules.breaks() && kind == bitgrid.Wall {
		kind = bitgrid.Bedrock
	}
	costCounts := kind != bitgrid.Bedrock || rules.MeanCost || rules.Size > 1 && rules.breaks()
	if kind < oldKind || costCounts && w.CostAt(p) < old.CostAt(p) ||
		kind == bitgrid.Wall && oldKind == bitgrid.Wall && terrain.Strength < oldTerrain.Strength {
		return true
	}
	for _, heading := range geom.Headings {
		if old.IsFenced(p, p.Add(heading)) && !w.IsFenced(p, p.Add(heading)) {
			return true
		}
	}
	links, oldLinks := w.source.Links.leaving.at(p), old.source.Links.leaving.at(p)
	isFree := func(l Link) bool { return l.Price == 0 && l.ClosedTo&rules.Unit == 0 }
	return !slices.Equal(links, oldLinks) && slices.ContainsFunc(links, func(l Link) bool {
		return isFree(l) && !slices.ContainsFunc(oldLinks, func(o Link) bool { return isFree(o) && o.To == l.To && o.length() <= l.length() })
	})
}
