package regions

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/patch"
	"github.com/sapper/sapper/internal/run"
)

// An edit gives a patch new pieces. Where those join two regions, the two are merged. Where the pieces that touched an
// old one no longer all touch one of the new, their region may have split. Two floods then race from the two sides. If one
// runs dry before they meet, it has found a region of its own. So a split costs about what its smaller side has.

// repair is the scratch for that.
type repair struct {
	old    []uint64   // the masks of the patch that was edited
	sides  []int32    // the pieces that may have come apart
	floods [2][]int32 // the pieces that each has come to
	stamp  uint32
}

// IsWorn reports whether edits have made so many regions that it is time to build them afresh.
func (g *Regions) IsWorn() bool {
	return len(g.merged) > 2*len(g.pieces)+len(g.first) || g.repair.stamp > 1<<31
}

// Edited catches up with some cells. If it is stopped the regions are of no use until they are built again.
func (g *Regions) Edited(r *run.Run, cells image.Rectangle) {
	g.crossed.isCurrent = false
	places := patch.PlacesHolding(cells.Intersect(g.world.Bounds()))
	for row := places.Min.Y; row < places.Max.Y; row++ {
		for column := places.Min.X; column < places.Max.X; column++ {
			g.renew(r, g.placeAt(column, row))
		}
	}
}

func (g *Regions) renew(r *run.Run, place int32) {
	s := &g.repair
	s.old, s.sides = s.old[:0], s.sides[:0]
	for g.first[place] != 0 {
		id := g.first[place]
		p := &g.pieces[id]
		s.old = run.Push(r, s.old, p.cells)
		g.first[place], p.next, g.free = p.next, g.free, id
	}
	g.findMasks(r, place)
	g.addPieces(r, place)
	for _, cells := range s.old {
		if !slices.ContainsFunc(g.masks, func(now uint64) bool { return g.stillJoins(place, cells, now) }) {
			for other := range g.touching(place, cells) {
				s.sides = run.Push(r, s.sides, other)
			}
		}
	}
	// Each side is raced against the first that is in its region, until it is that one or has met it.
	for i, side := range s.sides {
		first := slices.IndexFunc(s.sides[:i], func(other int32) bool { return g.regionOf(other) == g.regionOf(side) })
		if first >= 0 && s.sides[first] != side {
			g.race(r, s.sides[first], side)
		}
	}
}

// stillJoins reports whether all the pieces that touched an old one of a patch touch a new one.
func (g *Regions) stillJoins(place int32, old, now uint64) bool {
	before, after := sharedCells(old), sharedCells(now)
	for side := range before {
		for id := g.first[g.beside(place, side)]; id != 0 && before[side]&^after[side] != 0; id = g.pieces[id].next {
			if cells := g.pieces[id].cells; cells&before[side] != 0 && cells&after[side] == 0 {
				return false
			}
		}
	}
	return true
}

// race floods from two pieces in turn. If they are not joined, the one that runs dry first gets a new region.
func (g *Regions) race(r *run.Run, a, b int32) {
	s := &g.repair
	s.stamp += 2
	for i, id := range [2]int32{a, b} {
		s.floods[i], g.pieces[id].seen = run.Push(r, s.floods[i][:0], id), s.stamp+uint32(i)
	}
	for turn := uint32(0); ; turn++ {
		r.Worked(2)
		flood, own := &s.floods[turn&1], s.stamp+turn&1
		if int(turn/2) == len(*flood) {
			region := g.newRegion(r)
			for _, id := range *flood {
				g.pieces[id].region = region
			}
			return
		}
		p := &g.pieces[(*flood)[turn/2]]
		for id := range g.touching(p.place, p.cells) {
			switch other := &g.pieces[id]; other.seen {
			case own ^ 1:
				return
			case own:
			default:
				other.seen, *flood = own, run.Push(r, *flood, id)
			}
		}
	}
}
