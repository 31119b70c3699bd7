package search

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/search/shortcut"
)

// A ring is the cells at one distance from the nearest goal, of those where a route might end.
type ring struct{ cells []image.Point }

// Beyond these, a field is the cheaper way to find the closest cell.
const (
	mostRings       = 3
	mostRingedGoals = 8
	widestRing      = 64
)

// next finds the first ring past a squared distance, and returns its own, or 0 if there is none.
// It may list cells that no move enters, but it misses none that one does.
func (ring *ring) next(p *engine.Problem, goals []image.Point, past int64) int64 {
	w := p.World
	for reach := 1; reach <= widestRing; reach *= 2 {
		least := int64(math.MaxInt64)
		for _, goal := range goals {
			box := image.Rect(goal.X-reach, goal.Y-reach, goal.X+reach+1, goal.Y+reach+1).Intersect(w.Bounds())
			for y := box.Min.Y; y < box.Max.Y; y++ {
				for x := box.Min.X; x < box.Max.X; x++ {
					at := image.Pt(x, y)
					gap := squaredGap(&w.Topology, at, goals)
					if gap <= past || gap > least || at != p.From && !shortcut.MayEnter(w, p.Features, at) {
						continue
					}
					if gap < least {
						least, ring.cells = gap, ring.cells[:0]
					}
					if !slices.Contains(ring.cells, at) {
						ring.cells = append(ring.cells, at)
					}
				}
			}
		}
		// A cell outside the boxes is at least this far, even on hexagons, whose rows lie closer.
		if least < int64(3*(reach+1)*(reach+1)/4) {
			return least
		}
	}
	return 0
}

// squaredGap is the least [geom.Topology.CrowFlies] to some cells.
func squaredGap(t *geom.Topology, p image.Point, cells []image.Point) int64 {
	gap := int64(math.MaxInt64)
	for _, cell := range cells {
		gap = min(gap, t.CrowFlies(p, cell))
	}
	return gap
}
