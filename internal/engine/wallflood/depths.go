package wallflood

import (
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/bitgrid"
)

// These methods read a flood that has met its one target.

// FromStart reports whether the flood's source is the start, and not the goal.
func (f *Flood) FromStart() bool { return f.fromStart }

// Walls returns the fewest walls that a route from the start to the goal enters.
func (f *Flood) Walls() int { return f.depth + bit.If(f.fromStart && f.grid.IsWall(f.targets[0])) }

// Seen returns the cells of a tile that the flood reached.
func (f *Flood) Seen(tile int) uint64 { return f.tiles[tile].seen }

// Depths holds the two low bits of the depth of each Known cell of a tile.
type Depths struct{ Known, Low, High uint64 }

// Depths returns those of a tile.
//
// The flood stopped before it had filled its last depth, so the target, and all the
// floor that has no depth yet, is given that one. For some floor it is too low. But no
// Known wall lies beside such floor, or its depth would be right, so it is a dead end.
func (f *Flood) Depths(tile int) Depths {
	t, floor := &f.tiles[tile], f.grid.Floor[tile]
	if tile == f.targetTile {
		floor |= bitgrid.Bit(f.targets[0])
	}
	rest := floor &^ (t.seen &^ t.pending)
	return Depths{t.seen | floor, t.low | rest&-uint64(f.depth&1), t.high | rest&-uint64(f.depth>>1&1)}
}
