// Package hub gives the corners of a plain map hub labels (Cohen and others, 2003). A corner's label
// lists a few others, its hubs, with the length to each. Any two corners that a route joins have a
// hub in common that lies on a shortest one, so that length is the least sum over their shared hubs.
//
// Hubs are ranked, and a corner has a hub only if no shortest route between them passes one that
// ranks before it. So labels are short if the corners that most routes pass come first; see order.go.
package hub

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/index/corner"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Labels holds those of all the corners, and which corners each cell watches. It is only read once it is built.
type Labels struct {
	World *model.World // that they are of
	Gauge length.Gauge[uint32]
	units [2]uint32 // of a straight move, and of a diagonal one

	corners []labelled // and one more for the end
	entries []Entry    // corner by corner, each's by rank

	// Tile by tile, the corners that its cells watch, and which cells do. A corner watches only itself.
	firstWatched []uint32
	watched      []int32
	watchers     []uint64

	// A hub's routes form a tree. The trails hold each tree, less its leaves, as lists of corners that lead
	// toward the hub, so that a route is read from memory in order. Each list ends with a fork, or at the hub.
	trails []uint32
	wayOn  []uint32 // by entry, the fork to the corner after its own, or atHub
}

type labelled struct {
	at    corner.Spot
	first uint32 // of its entries
}

// An Entry is a hub, by its rank, and the units from a corner to it.
type Entry struct{ Hub, Units uint32 }

// mostUnits bounds an entry and a wedge, so that the sum of two of each fits 32 bits.
const mostUnits = 1<<30 - 1

// A word of a trail is a corner.Spot, or one of these.
const (
	fork  = 1 << 31 // plus the index at which the way goes on
	atHub = math.MaxUint32
)

// Hubs returns how many there are.
func (l *Labels) Hubs() int { return len(l.corners) - 1 }

// Between returns the units from one cell to another over open ground.
func (l *Labels) Between(a, b image.Point) uint32 {
	dx, dy := geom.Apart(a, b)
	return uint32(max(dx, dy))*l.units[0] + uint32(min(dx, dy))*(l.units[1]-l.units[0])
}

// MostMoves returns how many moves a route of so many units can have.
func (l *Labels) MostMoves(units uint32) int { return int(units / l.units[0]) }

// MostWatched is the most corners that the cells of one tile watch.
const MostWatched = 1 << 12

// Watched returns the corners that a floor cell watches, in the given memory; see corner.Map.Watchers.
func (l *Labels) Watched(into *[MostWatched]int32, p image.Point) []int32 {
	tile, cell, count := l.World.Grid.Tile(p), bitgrid.Bit(p), 0
	first, end := l.firstWatched[tile], l.firstWatched[tile+1]
	watched := l.watched[first:end]
	for i, cells := range l.watchers[first:end] {
		into[count%MostWatched] = watched[i]
		count += bit.If(cells&cell != 0)
	}
	return into[:count]
}

// At returns the cell of a corner.
func (l *Labels) At(number int32) image.Point { return l.corners[number].at.Point() }

// Of returns a corner's entries.
func (l *Labels) Of(number int32) []Entry {
	return l.entries[l.corners[number].first:l.corners[number+1].first]
}

// AppendTrail appends the corners from one to the hub of its ith entry, both included.
func (l *Labels) AppendTrail(spots []corner.Spot, number int32, i int) []corner.Spot {
	spots = append(spots, l.corners[number].at)
	for word := l.wayOn[int(l.corners[number].first)+i]; word != atHub; {
		next := word - fork
		for word = l.trails[next]; word < fork; word = l.trails[next] {
			spots, next = append(spots, corner.Spot(word)), next+1
		}
	}
	return spots
}

// Bytes returns the memory that the labels take.
func (l *Labels) Bytes() int64 {
	return run.Bytes(l.corners) + run.Bytes(l.entries) + run.Bytes(l.firstWatched) + run.Bytes(l.watched) + run.Bytes(l.watchers) +
		run.Bytes(l.trails) + run.Bytes(l.wayOn)
}
