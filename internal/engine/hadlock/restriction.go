package hadlock

import (
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A Restriction changes which moves a search may make. It can let a route into cells
// that are not floor, and such moves may be one-way. Between two floor cells that it
// lets a route enter, it must allow the move both ways, because trace relies on that.
type Restriction interface {
	// Affects reports whether any of these tiles differs from plain walking.
	Affects(tiles [8]int) bool
	// Tile returns the cells of a tile that may be entered, and its gates: the cells
	// from which a move east, west, south and north is allowed.
	Tile(tile int) (passable uint64, gates [4]uint64)
}

func (s *Search) loadGated(r *run.Run, index int32, window *kernel.Window) {
	var passable [8]uint64
	var gates [4][8]uint64
	for i, tile := range window.Tiles {
		var own [4]uint64
		passable[i], own = s.restriction.Tile(tile)
		gates[0][i], gates[1][i], gates[2][i], gates[3][i] = own[0], own[1], own[2], own[3]
	}
	number := len(s.gates)
	s.gates = run.Resize(r, s.gates, number+1)
	s.history.Tiles = run.Push(r, s.history.Tiles, kernel.TileState{})
	window.PackGates(&s.gates[number], &gates)
	s.walk.Load(index, window, &passable)
	block := &s.walk.Blocks[index]
	block.Gates, block.Ungated = int32(number), false
}
