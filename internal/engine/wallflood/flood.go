package wallflood

import (
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/run"
)

// A Flood spreads from one end of a problem, its source, until it is beside the
// other, its target. It can be run a few visits at a time.
type Flood struct {
	tiles   []tileState
	touched []int32
	// The tiles with pending cells. Those that lie away from the target wait in
	// later, so that a near target is met without flooding far.
	stack, later []int32
	currentTiles []int32 // the tiles with cells of the present depth

	grid         *bitgrid.Grid
	fromStart    bool
	start        [1]image.Point
	targets      []image.Point
	wallGoals    []image.Point // the goals, until those that are walls have been added at depth 1
	targetTile   int
	compass      bitgrid.Compass
	cutCorners   bool
	jumpableOnly bool // only jumps over one wall can be paid for, so only jumpable walls are passed

	depth, deepest int
	// While the flood steps into the walls, how many of currentTiles have done
	// so. Otherwise it is filling floor, and this is -1.
	stepped int
}

type tileState struct {
	seen    uint64
	pending uint64 // seen, and not yet flooded from
	current uint64 // of the present depth
	// The two low bits of each cell's depth. Neighbours' depths differ by at most 1,
	// so two bits tell lower, equal and higher apart.
	low, high uint64
}

// An outcome is what a flood has found so far.
type outcome uint8

const (
	undecided outcome = iota
	met               // a target is beside a cell that was seen
	sealed
)

// mostWalls bounds the walls that a route within the budget enters or clears.
func mostWalls(p *engine.Problem) int {
	var walls int64
	rules := &p.World.Rules
	if p.Features.Has(model.Breaks) {
		walls += min(p.Budget/rules.BreakPrice, math.MaxInt32)
	} else if p.Features.Has(model.BreakLengths) { // breaks are free
		return math.MaxInt32
	}
	if p.Features.Has(model.Jumps) {
		walls += min(p.Budget/rules.JumpPrice, math.MaxInt32) * min(int64(rules.JumpSpan), math.MaxInt32)
	}
	return int(min(walls, math.MaxInt32))
}

func (f *Flood) begin(r *run.Run, p *engine.Problem, fromStart bool) {
	for _, tile := range f.touched {
		f.tiles[tile] = tileState{}
	}
	f.touched, f.stack, f.later, f.currentTiles = f.touched[:0], f.stack[:0], f.later[:0], f.currentTiles[:0]
	g := p.World.Grid
	f.tiles = run.Resize(r, f.tiles, len(g.Floor))
	f.grid, f.fromStart, f.start[0], f.depth, f.deepest, f.stepped = g, fromStart, p.From, 0, mostWalls(p), -1
	f.cutCorners = p.World.Rules.Moves == model.EightCutCorners || p.Features.Has(model.Hexagons)
	f.jumpableOnly = p.Features&(model.Breaks|model.BreakLengths|model.LongJumps|model.Hexagons) == 0 && g.IsFloor(p.From)
	// A start has depth 0 whatever its kind, but a goal is entered like any cell.
	sources := p.Goals
	f.targets, f.wallGoals = f.start[:], p.Goals
	if fromStart {
		sources, f.targets, f.wallGoals = f.start[:], p.Goals, nil
	}
	f.targetTile, f.compass = g.Tile(f.targets[0]), bitgrid.NewCompass(g, f.targets[0])
	for _, source := range sources {
		if fromStart || g.IsFloor(source) {
			f.stack = f.reach(r, f.stack, g.Tile(source), bitgrid.Bit(source))
		}
	}
}

// reach marks cells as seen, and adds their tile to a list to be flooded.
func (f *Flood) reach(r *run.Run, list []int32, tile int, cells uint64) []int32 {
	t := &f.tiles[tile]
	if f.jumpableOnly && f.stepped >= 0 {
		cells &= f.grid.JumpableWalls(tile)
	}
	cells &^= t.seen
	if cells == 0 {
		return list
	}
	if t.seen == 0 {
		f.touched = run.Push(r, f.touched, int32(tile))
	}
	if t.pending == 0 {
		list = run.Push(r, list, int32(tile))
	}
	t.seen |= cells
	t.pending |= cells
	return list
}

// advance works for about so many visits.
func (f *Flood) advance(r *run.Run, visits int) outcome {
	for ; visits > 0; visits-- {
		switch {
		case f.stepped >= 0 && f.stepped < len(f.currentTiles):
			tile := int(f.currentTiles[f.stepped])
			cells := f.tiles[tile].current
			f.tiles[tile].current = 0
			f.step(r, tile, cells, f.grid.Wall)
			f.stepped++
		case f.stepped >= 0:
			f.deepen(r)
		case len(f.stack) > 0:
			if tile := f.fill(r); tile == f.targetTile && f.isBeside(f.targets[0]) {
				return met
			}
		case len(f.later) > 0 && (len(f.targets) > 1 || !f.isBeside(f.targets[0])):
			f.stack, f.later = f.later, f.stack
		// From here on, the present depth is complete.
		case slices.ContainsFunc(f.targets, f.isBeside):
			return met
		case f.depth == f.deepest || len(f.currentTiles) == 0 && len(f.wallGoals) == 0:
			return sealed
		default:
			f.stepped = 0
		}
	}
	return undecided
}

// deepen begins the next depth, whose walls are now pending.
func (f *Flood) deepen(r *run.Run) {
	for _, goal := range f.wallGoals {
		if f.grid.IsWall(goal) {
			f.stack = f.reach(r, f.stack, f.grid.Tile(goal), bitgrid.Bit(goal))
		}
	}
	f.currentTiles, f.wallGoals, f.stepped = f.currentTiles[:0], nil, -1
	f.depth++
	for _, tile := range f.stack {
		f.setDepth(int(tile), f.tiles[tile].pending)
	}
}

// fill floods the floor of one tile from its pending cells, and returns the tile.
func (f *Flood) fill(r *run.Run) int {
	tile := int(f.stack[len(f.stack)-1])
	f.stack = f.stack[:len(f.stack)-1]
	t, floor := &f.tiles[tile], f.grid.Floor[tile]
	cells := t.pending
	if floor == ^uint64(0) {
		cells |= ^t.seen
	}
	for open := floor &^ t.seen; bitgrid.Spread(cells)&open&^cells != 0; {
		for range 4 {
			cells |= bitgrid.Spread(cells) & open
		}
	}
	if t.current == 0 {
		f.currentTiles = run.Push(r, f.currentTiles, int32(tile))
	}
	t.seen, t.current, t.pending = t.seen|cells, t.current|cells, 0
	f.setDepth(tile, cells)
	f.step(r, tile, cells, f.grid.Floor)
	return tile
}

func (f *Flood) setDepth(tile int, cells uint64) {
	f.tiles[tile].low |= cells & -uint64(f.depth&1)
	f.tiles[tile].high |= cells & -uint64(f.depth>>1&1)
}

// step reaches the cells of one kind, floor or wall, that are one move from the given ones.
func (f *Flood) step(r *run.Run, tile int, cells uint64, kind []uint64) {
	stride, intoWalls := f.grid.Stride, f.stepped >= 0
	if f.cutCorners {
		// A diagonal move is a move along a row and then one along a column.
		for side, row := range [3]uint64{bitgrid.OverWest(cells), cells | bitgrid.East(cells) | bitgrid.West(cells), bitgrid.OverEast(cells)} {
			column := tile + side - 1
			f.stack = f.reach(r, f.stack, column, (row|bitgrid.South(row)|bitgrid.North(row))&kind[column])
			f.stack = f.reach(r, f.stack, column+stride, bitgrid.OverSouth(row)&kind[column+stride])
			f.stack = f.reach(r, f.stack, column-stride, bitgrid.OverNorth(row)&kind[column-stride])
		}
		return
	}
	if intoWalls { // fill has done the tile's own floor
		f.stack = f.reach(r, f.stack, tile, bitgrid.Spread(cells)&kind[tile])
	}
	column, row := f.compass.Place(tile)
	cross := func(tile int, cells uint64, towardTarget bool) {
		cells &= kind[tile] &^ f.tiles[tile].seen
		if cells == 0 {
			return
		}
		if towardTarget || intoWalls {
			f.stack = f.reach(r, f.stack, tile, cells)
		} else {
			f.later = f.reach(r, f.later, tile, cells)
		}
	}
	cross(tile+stride, bitgrid.OverSouth(cells), row == bitgrid.BeforeTarget)
	cross(tile-stride, bitgrid.OverNorth(cells), row == bitgrid.PastTarget)
	cross(tile+1, bitgrid.OverEast(cells), column == bitgrid.BeforeTarget)
	cross(tile-1, bitgrid.OverWest(cells), column == bitgrid.PastTarget)
}

// isBeside reports whether a neighbour of p has been seen.
func (f *Flood) isBeside(p image.Point) bool {
	for _, heading := range geom.Headings[:4+4*bit.If(f.cutCorners)] {
		if q := p.Add(heading); f.tiles[f.grid.Tile(q)].seen&bitgrid.Bit(q) != 0 {
			return true
		}
	}
	return false
}
