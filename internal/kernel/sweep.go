package kernel

import (
	"image"
	"math"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// MostSide is the longest side of a map, in cells, whose tiles a QueuedTile can place.
const MostSide = 1 << 16

// A QueuedTile names a tile to visit. From the top, it holds the distance in tiles
// from the goal's tile; the column, counted so that the goal's is GoalColumn; and
// the tile's index. A greater one is therefore no nearer the goal.
type QueuedTile uint64

// The parts of a QueuedTile.
const (
	PerDistance QueuedTile = 1 << 48
	PerColumn   QueuedTile = 1 << 32
	GoalColumn             = 1 << 15
)

// Index returns the tile's index in the map.
func (q QueuedTile) Index() int { return int(uint32(q)) }

// A TileState is what a sweep keeps about a tile besides its cells.
type TileState struct {
	Due    int32 // 1 + the latest level for which the tile was queued
	Latest int32 // its latest record, or 0; when not recording, 1 once it is visited
}

// A Header goes with each record of what a visit reached. It gives the visit's
// level, and the tile's record before.
type Header struct{ Level, Earlier int32 }

// A Sweep is what the kernels with a budget share. It runs one level of detours
// over tiles of 8×8 cells, farthest from the goal first. In that order a tile has
// had all of a level's moves toward the goal before its one visit, and none of
// the next level's moves away, so it can be changed in place.
//
// An outward sweep has a root in place of a goal, and takes every move away from that
// for one toward the goal. So it reaches each cell that it can, nearest first.
//
// The caller leaves room in the slices for Visits more visits. One adds at most
// one tile each to Touched and NextOwn, and four each to Toward and NextAway.
type Sweep struct {
	Floor, Wall []uint64
	Stride      int
	Tiles       []TileState
	Touched     []int32 // gains each visited tile whose Latest is 0, so perhaps more than once

	// The vector forms always write a record just past the end of Headers, and of
	// the kernel's Records to match, and then add Recording to the length.
	Headers   []Header
	Recording int // 1 or 0
	// RecordedTiles has the tile of each of the latest records, at the low byte of its index.
	RecordedTiles [256]int32

	Level  int
	Visits int // counts down, and the kernel returns at 0

	// The level's tiles are in three queues, each farthest first and ended by a 0
	// just past its length: those that queued themselves, those entered by a move
	// away, and those entered by a move toward the goal. Appending keeps them in
	// order, since visits go farthest first and each queue gains tiles at one fixed
	// distance from the visited one.
	Own, Away, Toward             []QueuedTile
	OwnHead, AwayHead, TowardHead int
	NextOwn, NextAway             []QueuedTile

	// Columns and Rows are indexed by a tile's place: before the goal's column or
	// row, in it, or past it. The goal's row runs from RowStart to RowEnd.
	Columns, Rows    [3]Axis
	RowStart, RowEnd int
}

// Begin aims the sweep at a goal, and queues the start's tile. The queues must be
// empty, and NextOwn have room.
func (s *Sweep) Begin(g *bitgrid.Grid, start, goal image.Point) {
	s.aim(g, goal, inward)
	across, down := start.X>>3-goal.X>>3, start.Y>>3-goal.Y>>3
	distance := max(across, -across) + max(down, -down)
	s.NextOwn = append(s.NextOwn, QueuedTile(distance)*PerDistance+QueuedTile(GoalColumn+across)*PerColumn+QueuedTile(g.Tile(start)))
}

// BeginOutward is Begin for an outward sweep.
func (s *Sweep) BeginOutward(g *bitgrid.Grid, root image.Point) {
	const distance = MostSide / 4 // of the root's tile. Those of the others are less, and above 0
	s.aim(g, root, outward)
	s.NextOwn = append(s.NextOwn, distance*PerDistance+GoalColumn*PerColumn+QueuedTile(g.Tile(root)))
}

// BeginLevel makes the next level's queues the present ones. The caller must then
// end each with its 0.
func (s *Sweep) BeginLevel(level int) {
	s.Own, s.NextOwn, s.Away, s.NextAway, s.Toward = s.NextOwn, s.Own[:0], s.NextAway, s.Away[:0], s.Toward[:0]
	s.OwnHead, s.AwayHead, s.TowardHead, s.Level = 0, 0, 0, level
}

// Take returns the next tile to visit, the farthest of the three queues, or 0.
// It passes over a tile that is all bedrock, which keeps a kernel from looking
// past the map's border.
func (s *Sweep) Take() QueuedTile {
	for s.Visits > 0 {
		own, away, toward := s.Own[:s.OwnHead+1][s.OwnHead], s.Away[:s.AwayHead+1][s.AwayHead], s.Toward[:s.TowardHead+1][s.TowardHead]
		next := max(own, away, toward)
		if next == 0 {
			break
		}
		s.OwnHead += bit.If(next == own)
		s.AwayHead += bit.If(next == away)
		s.TowardHead += bit.If(next == toward)
		s.Visits--
		tile := next.Index()
		if s.Tiles[tile].Latest == 0 {
			s.Touched, s.Tiles[tile].Latest = append(s.Touched, int32(tile)), int32(1-s.Recording)
		}
		if s.Floor[tile]|s.Wall[tile] != 0 {
			return next
		}
		s.retire(tile)
	}
	return 0
}

// retire keeps a tile from being queued again.
func (s *Sweep) retire(tile int) { s.Tiles[tile].Due = math.MaxInt32 }

// Axes returns the masks for the moves of a tile.
func (s *Sweep) Axes(q QueuedTile) (across, down *Axis) {
	column, tile := uint16(q/PerColumn), q.Index()
	return &s.Columns[bit.If(column >= GoalColumn)+bit.If(column > GoalColumn)], &s.Rows[bit.If(tile >= s.RowStart)+bit.If(tile >= s.RowEnd)]
}

// AddHeader adds the header of the record that was just appended.
func (s *Sweep) AddHeader(tile, level int) {
	s.RecordedTiles[uint8(len(s.Headers))] = int32(tile)
	s.Headers = append(s.Headers, Header{int32(level), s.Tiles[tile].Latest})
	s.Tiles[tile].Latest = int32(len(s.Headers) - 1)
}

// QueueAgain queues the visited tile for the next level.
func (s *Sweep) QueueAgain(q QueuedTile) { s.NextOwn = s.enqueue(s.NextOwn, q, s.Level+1) }

// QueueNeighbour queues a tile that a move has entered: for this level if the move
// led toward the goal, and otherwise for the next.
func (s *Sweep) QueueNeighbour(q QueuedTile, toward bool) {
	if toward {
		s.Toward = s.enqueue(s.Toward, q, s.Level)
	} else {
		s.NextAway = s.enqueue(s.NextAway, q, s.Level+1)
	}
}

// enqueue appends a tile that is due at a level, unless it is queued already.
func (s *Sweep) enqueue(queue []QueuedTile, q QueuedTile, level int) []QueuedTile {
	if state := &s.Tiles[q.Index()]; int(state.Due) <= level {
		state.Due = int32(level + 1)
		queue = append(queue, q, 0)[:len(queue)+1]
	}
	return queue
}
