package legend

import (
	"fmt"
	"math"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file reads numbers as tiles, as level editors export a layer.

// isTile reports whether a number fits 32 bits, with a sign or without.
func isTile(value float64) bool {
	return value == math.Trunc(value) && value >= math.MinInt32 && value <= math.MaxUint32
}

// unflipped drops the bits by which Tiled's export flips a tile.
func unflipped(tile int64) uint32 { return tmx.GID(tile).ID() }

func (l *Legend) listTiles() {
	l.wallTiles, l.usedTiles = map[uint32]*Symbol{}, map[uint32]bool{}
	for _, tile := range l.Tiles {
		id := unflipped(int64(tile))
		l.wallTiles[id] = &Symbol{Kind: sapper.Wall, OnFirstUse: func(*draft.Draft) { l.usedTiles[id] = true }}
	}
}

func (l *Legend) tile(value float64) (*Symbol, error) {
	if !isTile(value) {
		return nil, fmt.Errorf("%g is not the number of a tile", value)
	}
	if wall := l.wallTiles[unflipped(int64(value))]; wall != nil {
		return wall, nil
	}
	l.lastNumber = Symbol{}
	return &l.lastNumber, nil
}

func (l *Legend) noteUnusedTiles(d *draft.Draft) {
	for _, tile := range l.Tiles {
		if !l.usedTiles[unflipped(int64(tile))] {
			d.Notef("no cell has the tile %d", tile)
		}
	}
}
