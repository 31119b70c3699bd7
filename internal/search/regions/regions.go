// Package regions answers Reachable with no search, from the parts of a map that a unit can roam for free. It
// keeps those current under edits.
//
// A piece is some cells of one patch that two-way steps within the patch join. Two pieces touch if they share a cell, which
// lies on the edge between their patches. A region is pieces that touching joins, so any of its cells has a route to any other.
//
//	regions.go  the pieces, and which region each is in
//	edits.go    catching up with edits
//	links.go    going from one region to another
package regions

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// Knows is the features under which a route within a region is a route. A maximum length is not among them.
const Knows = (patch.Knows | model.Turning) &^ (patch.FieldsOnly | model.LengthLimit | model.ClimbLimits | model.StepBars)

// allFree is those under which each move is free, and is a step or a link.
const allFree = model.LengthsAlone | model.Diagonals | model.Hexagons | model.BreakLengths | model.Strengths | model.Fenced | model.FreeLinks |
	model.SeveralGoals | model.Floors

const pitch = kernel.Pitch

// WorkPerPatch is about what it takes to find the pieces of one, as [run.Run.Worked] counts.
const WorkPerPatch = 16

// Regions holds those of one world.
type Regions struct {
	world   *model.World
	stride  int     // places in a row, with one more past the map
	first   []int32 // by place, after a row of empty ones: the head of the list of its pieces
	pieces  []piece // piece 0 is none
	free    int32   // the head of the list of those that are not in use
	merged  []int32 // by region, one that it has become part of, or itself. Region 0 is none
	masks   []uint64
	repair  repair
	crossed crossings
}

type piece struct {
	cells  uint64
	place  int32
	next   int32
	region int32
	seen   uint32 // the stamp of the last flood that came to it
}

// Patches returns how many a map has.
func Patches(t *geom.Topology) int { return ((t.Width-1)/pitch + 1) * ((t.Height-1)/pitch + 1) }

// Build finds the regions of a world. If it is stopped they are of no use until it has run again.
func (g *Regions) Build(r *run.Run, w *model.World) {
	rows := (w.Height-1)/pitch + 1
	g.world, g.stride, g.free = w, (w.Width-1)/pitch+2, 0
	g.first = run.Resize(r, g.first, g.stride*(rows+2))
	clear(g.first)
	g.pieces, g.merged = run.Resize(r, g.pieces[:0], 1), run.Resize(r, g.merged[:0], 1)
	g.crossed.isCurrent = false
	for row := range rows {
		for column := range g.stride - 1 {
			place := g.placeAt(column, row)
			g.findMasks(r, place)
			g.addPieces(r, place)
		}
	}
}

func (g *Regions) placeAt(column, row int) int32 { return int32((row+1)*g.stride + column) }

// findMasks lists the cells of each piece that a patch has now.
func (g *Regions) findMasks(r *run.Run, place int32) {
	r.Worked(WorkPerPatch)
	origin := image.Pt(int(place)%g.stride, int(place)/g.stride-1).Mul(pitch)
	g.masks = patch.AppendPieces(run.Grow(r, g.masks[:0], 64), g.world, origin)
}

// addPieces gives those to a patch that has none, and merges the regions that they join.
func (g *Regions) addPieces(r *run.Run, place int32) {
	for _, cells := range g.masks {
		var region int32
		for other := range g.touching(place, cells) {
			if theirs := g.regionOf(other); region == 0 {
				region = theirs
			} else {
				region = g.merge(region, theirs)
			}
		}
		if region == 0 {
			region = g.newRegion(r)
		}
		id := g.free
		g.free = g.pieces[id].next
		if id == 0 {
			id, g.pieces = int32(len(g.pieces)), run.Push(r, g.pieces, piece{})
		}
		p := &g.pieces[id]
		p.cells, p.place, p.next, p.region, p.seen = cells, place, g.first[place], region, 0
		g.first[place] = id
	}
}

// touching yields the pieces of other patches that share any of some cells of one.
func (g *Regions) touching(place int32, cells uint64) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for side, shared := range sharedCells(cells) {
			if shared == 0 {
				continue
			}
			for id := g.first[g.beside(place, side)]; id != 0; id = g.pieces[id].next {
				if g.pieces[id].cells&shared != 0 && !yield(id) {
					return
				}
			}
		}
	}
}

// sharedCells returns, for each side, those of some cells that the patch there holds too, as that one numbers them.
func sharedCells(cells uint64) [4]uint64 {
	return [4]uint64{
		geom.East: cells & bitgrid.EastEdge >> pitch, geom.West: cells & bitgrid.WestEdge << pitch,
		geom.South: cells >> (8 * pitch), geom.North: cells << (8 * pitch),
	}
}

func (g *Regions) beside(place int32, side int) int32 {
	return place + int32(geom.Headings[side&3].X+geom.Headings[side&3].Y*g.stride)
}

func (g *Regions) newRegion(r *run.Run) int32 {
	g.merged = run.Push(r, g.merged, int32(len(g.merged)))
	return int32(len(g.merged) - 1)
}

// merge returns the region that two have become.
func (g *Regions) merge(a, b int32) int32 {
	g.merged[max(a, b)] = min(a, b)
	return min(a, b)
}

// regionOf returns that of a piece, and shortens the way there.
func (g *Regions) regionOf(id int32) int32 {
	region := g.pieces[id].region
	for g.merged[region] != region {
		g.merged[region] = g.merged[g.merged[region]]
		region = g.merged[region]
	}
	g.pieces[id].region = region
	return region
}

// at returns the region of a cell, or 0 if the unit cannot come there for free.
func (g *Regions) at(cell image.Point) int32 {
	x, y := uint32(cell.X), uint32(cell.Y)
	bit, id := uint64(1)<<(y%pitch*8+x%pitch), g.first[g.placeAt(int(x/pitch), int(y/pitch))]
	for id != 0 && g.pieces[id].cells&bit == 0 {
		id = g.pieces[id].next
	}
	return g.regionOf(id)
}

// Answer reports whether a query has a route, if the regions know. They must be current, and know its features.
func (g *Regions) Answer(r *run.Run, request *engine.Request, f model.Features) (reachable, known bool) {
	start := g.at(request.From)
	if start == 0 {
		return false, false
	}
	reachable = slices.ContainsFunc(request.Goals, func(goal image.Point) bool { return g.at(goal) == start })
	if !reachable && f.Has(model.FreeLinks) {
		reachable = g.crossesTo(r, start, request.Goals)
	}
	return reachable, reachable || f.Within(allFree) && g.world.Map.Fences.AreTwoWay()
}
