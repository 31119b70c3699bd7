package search

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
)

// snapshotOf returns the world of a copy of a map and of its layers, which nothing edits.
func snapshotOf(w *model.World) *model.World {
	rules := w.Rules.AsGiven()
	if rules.Costs != nil {
		rules.Costs = rules.Costs.Clone()
	}
	rules.Steps = rules.Steps.Clone()
	snapshot := model.NewWorld(w.Map.Clone(), rules)
	keepJournals(snapshot) // as its first field would, so that its Bytes stay the same
	snapshot.Refresh()
	return snapshot
}

// visitDifferences visits each cell in which two worlds of one size differ, as [model.Map.Differences] does, or
// whose numbers in some layer do.
func visitDifferences(w, other *model.World, visit func(image.Point)) {
	w.Map.Differences(other.Map, visit)
	own, others := w.Layers(), other.Layers()
	for i := range own {
		for cell := 0; (!own[i].IsBlank() || !others[i].IsBlank()) && cell < w.Cells(); cell++ {
			if own[i].Factor(cell) != others[i].Factor(cell) {
				visit(w.PointOf(cell))
			}
		}
	}
}

// isEasierAt compares a cell, with the links and the fences that leave it, to the same in an older
// world under the same rules. If no cell is easier, then each move that spends nothing was there
// before, and was no longer. The one exception is a mean cost from a layer's bedrock, which only
// a start can stand on.
func isEasierAt(w, old *model.World, p image.Point) bool {
	rules, cell := &w.Rules, w.CellOf(p)
	kind, oldKind := w.KindAt(p), old.KindAt(p)
	if !rules.Breaks() && kind == bitgrid.Wall {
		kind = bitgrid.Bedrock
	}
	costCounts := kind != bitgrid.Bedrock || rules.CountsBlockedCosts()
	if kind < oldKind || costCounts && w.CostAt(p) < old.CostAt(p) ||
		kind == bitgrid.Wall && oldKind == bitgrid.Wall && w.TerrainAt(cell).Strength < old.TerrainAt(cell).Strength {
		return true
	}
	if rules.ReadsHeights() && w.Map.Heights.Factor(cell) != old.Map.Heights.Factor(cell) {
		return true
	}
	for d, heading := range geom.Headings {
		if old.IsFenced(p, p.Add(heading)) && !w.IsFenced(p, p.Add(heading)) || w.StepLayers[d].Factor(cell) < old.StepLayers[d].Factor(cell) {
			return true
		}
	}
	links, oldLinks := w.Links.Leaving.At(p), old.Links.Leaving.At(p)
	isNew := func(l model.Link) bool { return l.Price == 0 && !old.HasFreeLink(l) }
	isNewPortal := func(number int32) bool { return !old.Map.Portals.Covers(w.Map.Portals.All()[number], p) }
	return !slices.Equal(links, oldLinks) && slices.ContainsFunc(links, isNew) || slices.ContainsFunc(w.Map.Portals.At(p), isNewPortal)
}
