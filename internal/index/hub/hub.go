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
	"slices"

	"github.com/sapper/sapper/internal/index/corner"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// Labels holds those of all the corners. It is only read once it is built.
type Labels struct {
	Corners *corner.Map
	Gauge   model.Gauge
	Units   [2]uint32 // of a straight move, and of a diagonal one

	Entries []Entry  // corner by corner
	first   []uint32 // by corner, the index of its first; and one more for the end

	// A hub's routes form a tree. The trails hold each tree, less its leaves, as lists of cells that lead toward the
	// hub, so that a route is read from memory in order. Each list ends with a fork, or at the hub.
	trails  []uint32
	trailOf []uint32 // by entry, the fork to the corner after its own, or atHub
}

// An Entry is the units from a corner to a hub, in its high half, and the hub's rank.
type Entry uint64

func entryOf(units uint32, rank int32) Entry { return Entry(units)<<32 | Entry(rank) }

// Units returns the length to the hub.
func (e Entry) Units() uint32 { return uint32(e >> 32) }

// Hub returns the hub's rank.
func (e Entry) Hub() uint32 { return uint32(e) }

// mostUnits bounds an entry and a wedge, so that the sum of two of each fits 32 bits.
const mostUnits = 1<<30 - 1

// A word of a trail is a corner.Spot, or one of these.
const (
	fork  = 1 << 31 // plus the index at which the way goes on
	atHub = math.MaxUint32
)

// Of returns a corner's entries, and the index of the first.
func (l *Labels) Of(number int32) (entries []Entry, first uint32) {
	return l.Entries[l.first[number]:l.first[number+1]], l.first[number]
}

// AppendTrail appends the corners from that of an entry to its hub, both included. The entry is of one
// of some corners.
func (l *Labels) AppendTrail(points []image.Point, among []corner.Neighbour, entry uint32) []image.Point {
	own := slices.IndexFunc(among, func(n corner.Neighbour) bool { return l.first[n.Corner] <= entry && entry < l.first[n.Corner+1] })
	points = append(points, l.Corners.Spot(among[own].Corner).Point())
	for word := l.trailOf[entry]; word != atHub; {
		i := word - fork
		for word = l.trails[i]; word < fork; word = l.trails[i] {
			points, i = append(points, corner.Spot(word).Point()), i+1
		}
	}
	return points
}

// Bytes returns the memory that the labels take, with their corners.
func (l *Labels) Bytes() int64 {
	return l.Corners.Bytes() + run.Bytes(l.Entries) + run.Bytes(l.first) + run.Bytes(l.trails) + run.Bytes(l.trailOf)
}
