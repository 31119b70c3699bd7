package kernel

import (
	"image"
	"math"
	"math/bits"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// Wavefront is the kernel that gives each floor cell its length from a root, in four directions. It is Hadlock's
// algorithm turned outward. A move away from the root is free, and one back toward it begins the next level. So a cell's
// length is its Manhattan distance plus twice its level, and one visit floods a tile and writes all that it reaches.
//
// It returns when it is [Wavefront.Finished], when Visits is 0, or when it has used the tiles that are Ready. Each queue needs
// room for five more for each of the Visits.
type Wavefront struct {
	Field *Tiles
	Ready int // so many of the field's entries, which may be past their length, have one LengthTile

	Floor, Wall  []uint64
	States       []WavefrontState // by tile
	Queues       [2][]PlacedTile  // of the tiles that have a frontier, by the parity of its level
	Head         int              // the first of this level's queue that has not been visited
	Level        int
	LastLevel    int
	Visits       int // counts down
	RootX, RootY int
}

// A WavefrontState is what the kernel keeps for one tile. A tile is queued just while it has a frontier.
type WavefrontState struct {
	Closed   uint64
	Frontier [2]uint64
}

// A PlacedTile holds, from the top, the y and the x of a tile's first cell from the root, each plus Middle; and the tile's index.
type PlacedTile uint64

// The parts of a PlacedTile.
const (
	PerY   PlacedTile = 1 << 48
	PerX   PlacedTile = 1 << 32
	Middle            = 1 << 15
)

// Outward tells, for one axis of a tile, the moves that lead away from the root.
type Outward struct {
	Into     [2]uint64 // going forward and going backward: the cells that they enter from within the tile
	IsDetour [2]uint64 // 1 if leaving the tile that way is no such move
}

// Outwards holds them for columns and for rows, by 1 plus the root's offset in the tile, which counts from -1 to 8.
var Outwards = func() (all [2][10]Outward) {
	for axis, before := range [2]func(int) uint64{bitgrid.ColumnsBefore, bitgrid.RowsBefore} {
		for root := -1; root <= 8; root++ {
			all[axis][root+1] = Outward{
				Into:     [2]uint64{^before(max(root, 0) + 1), before(min(max(root, 0), 7))},
				IsDetour: [2]uint64{uint64(bit.If(root > 7)), uint64(bit.If(root < 0))},
			}
		}
	}
	return all
}()

// Begin queues the root. The states must all be 0, and the first queue have room.
func (w *Wavefront) Begin(g *bitgrid.Grid, root image.Point, into *Tiles) {
	w.Field, w.Floor, w.Wall, w.RootX, w.RootY, w.Head, w.Level = into, g.Floor, g.Wall, root.X, root.Y, 0, 0
	w.States[g.Tile(root)].Frontier[0] = bitgrid.Bit(root)
	w.Queues[0] = append(w.Queues[0], PlacedTile(Middle-root.Y&7)*PerY+PlacedTile(Middle-root.X&7)*PerX+PlacedTile(g.Tile(root)))
}

// End makes the states all 0 again, and lets go of the field.
func (w *Wavefront) End() {
	for i := 1; i < len(w.Field.Entries); i++ {
		w.States[w.Field.Tile(w.Field.Entries[i].Origin())].Closed = 0
	}
	for parity, queue := range w.Queues {
		for _, q := range queue {
			w.States[uint32(q)].Frontier[parity] = 0
		}
		w.Queues[parity] = queue[:0]
	}
	w.Field = nil
}

// Finished reports whether the present level is flooded, and is the last that is wanted or has any frontier.
func (w *Wavefront) Finished() bool {
	return w.Head == len(w.Queues[w.Level&1]) && (w.Level == w.LastLevel || !w.HasNextLevel())
}

// HasNextLevel reports whether a detour has led anywhere.
func (w *Wavefront) HasNextLevel() bool { return len(w.Queues[^w.Level&1]) > 0 }

func (w *Wavefront) runPureGo() {
	for w.Visits > 0 && len(w.Field.Entries) < w.Ready && !w.Finished() {
		now := w.Level & 1
		if w.Head == len(w.Queues[now]) {
			w.Queues[now], w.Head, w.Level = w.Queues[now][:0], 0, w.Level+1
			continue
		}
		w.Head, w.Visits = w.Head+1, w.Visits-1
		w.visit(w.Queues[now][w.Head-1], uint64(now))
	}
}

func (w *Wavefront) visit(q PlacedTile, now uint64) {
	tile, x, y := uint32(q), int(uint16(q/PerX))-Middle, int(q/PerY)-Middle
	s := &w.States[tile]
	open := w.Floor[tile] &^ s.Closed
	cells := s.Frontier[now&1] & open
	s.Frontier[now&1] = 0
	if cells == 0 {
		return
	}
	across, down := &Outwards[0][min(max(1-x, 0), 9)], &Outwards[1][min(max(1-y, 0), 9)]
	east, west, south, north := across.Into[0]&open, across.Into[1]&open, down.Into[0]&open, down.Into[1]&open
	for more := true; more; more = (cells<<1&east|cells>>1&west)&^cells != 0 {
		cells = runBothWays(runBothWays(cells, east, west, 1), south, north, 8)
	}
	s.Closed |= cells
	w.write(int(tile), cells, x, y)

	stride := PlacedTile(w.Field.Stride)
	w.arrive(q, now^1, bitgrid.East(cells)|bitgrid.West(cells)|bitgrid.South(cells)|bitgrid.North(cells))
	w.arrive(q+8*PerX+1, now^across.IsDetour[0], cells&bitgrid.EastEdge>>7)
	w.arrive(q-8*PerX-1, now^across.IsDetour[1], cells&bitgrid.WestEdge<<7)
	w.arrive(q+8*PerY+stride, now^down.IsDetour[0], cells>>56)
	w.arrive(q-8*PerY-stride, now^down.IsDetour[1], cells<<56)
}

// runBothWays adds all that moves along one axis reach, in doubling steps. It is given the cells that may be entered each way.
func runBothWays(cells, forward, backward uint64, step uint) uint64 {
	cells |= cells<<step&forward | cells>>step&backward
	forward, backward = forward&(forward<<step), backward&(backward>>step)
	cells |= cells<<(2*step)&forward | cells>>(2*step)&backward
	forward, backward = forward&(forward<<(2*step)), backward&(backward>>(2*step))
	return cells | cells<<(4*step)&forward | cells>>(4*step)&backward
}

// write gives some cells their lengths, and first makes the tile's entry if it has none.
func (w *Wavefront) write(tile int, cells uint64, x, y int) {
	f := w.Field
	if f.Numbers[tile] == 0 {
		f.Numbers[tile], f.Entries = int32(len(f.Entries)), f.Entries[:len(f.Entries)+1]
		e := &f.Entries[f.Numbers[tile]]
		e.Floor, e.Walls, e.X, e.Y, e.Lengths[0] = w.Floor[tile], w.Wall[tile], int32(w.RootX+x), int32(w.RootY+y), LengthTile{}
	}
	lengths, atRoot := &f.Entries[f.Numbers[tile]].Lengths[0], math.MaxUint16-2*w.Level
	for ; cells != 0; cells &= cells - 1 {
		cell := bits.TrailingZeros64(cells) & 63
		dx, dy := x+cell&7, y+cell>>3
		lengths[cell] = uint16(atRoot - max(dx, -dx) - max(dy, -dy))
	}
}

// arrive adds the open ones of some cells to a tile's frontier. It has no branch.
func (w *Wavefront) arrive(q PlacedTile, parity, cells uint64) {
	s, queue := &w.States[uint32(q)], &w.Queues[parity&1]
	before := s.Frontier[parity&1]
	cells &= w.Floor[uint32(q)] &^ s.Closed
	s.Frontier[parity&1] = before | cells
	*queue = append(*queue, q)[:len(*queue)+bit.If(before == 0)&bit.If(cells != 0)]
}
