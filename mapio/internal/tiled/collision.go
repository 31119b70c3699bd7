package tiled

import (
	"cmp"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file puts a tile's collision shapes where Tiled draws them.

// collectShapes lists those of a tile's shapes that make walls.
func (r *reader) collectShapes(t *tile) error {
	space := identity
	if grid := t.set.IsometricGrid; grid != (tmx.Vector{}) { // The diamond lies at the foot of the image.
		space = isometric(grid).then(shift(tmx.Vector{X: grid.X / 2, Y: t.Size.Y - grid.Y}))
	}
	for _, parsed := range t.Shapes {
		o, err := r.resolve(parsed, t.set.Source)
		if err != nil {
			return err
		}
		if r.judgeLeniently("a collision shape", o.properties, saysWall).verdict == saysWall {
			t.shapes = append(t.shapes, shapeOf(o.Object, space))
		}
	}
	return nil
}

// drawTile returns the transform from the pixels of a tile's image to a box of this size,
// whose bottom left corner is 0,0.
func (r *reader) drawTile(t *tile, gid tmx.GID, size tmx.Vector) affine {
	factor := tmx.Vector{X: size.X / t.Size.X, Y: size.Y / t.Size.Y}
	if least := min(factor.X, factor.Y); t.set.FillMode == "preserve-aspect-fit" {
		factor = tmx.Vector{X: least, Y: least}
	}
	a := shift(tmx.Vector{X: -t.Size.X / 2, Y: -t.Size.Y / 2}).then(scale(factor.X, factor.Y))
	has := func(flag tmx.GID) bool { return gid&flag != 0 }
	if has(tmx.FlipsDiagonally) && !r.hasHexagonalTiles {
		a, size = a.then(affine{x: identity.y, y: identity.x}), tmx.Vector{X: size.Y, Y: size.X}
	}
	if has(tmx.FlipsAcross) {
		a = a.then(scale(-1, 1))
	}
	if has(tmx.FlipsDown) {
		a = a.then(scale(1, -1))
	}
	if has(tmx.FlipsDiagonally) && r.hasHexagonalTiles {
		a = a.then(turn(60))
	}
	if has(tmx.Turns120) && r.hasHexagonalTiles {
		a = a.then(turn(120))
	}
	return a.then(shift(tmx.Vector{X: size.X/2 + t.set.Offset.X*factor.X, Y: -size.Y/2 + t.set.Offset.Y*factor.Y}))
}

// A footprint is the cells and the sides that a tile's shapes close, counted from the tile's own cell.
type footprint struct {
	cells []image.Point
	sides []side
}

// A footprint is the same wherever the tile lies, but for the shift of every second line of hexagons.
type footprintKey struct {
	tile   tmx.GID
	parity image.Point
	offset tmx.Vector // of its layer
}

// layShapes makes whole walls of the collision shapes of a tile at p.
func (r *reader) layShapes(l *layer, p image.Point, gid tmx.GID, t *tile) (err error) {
	key := footprintKey{gid, parityOf(p), l.Offset}
	f, known := r.footprints[key]
	if !known {
		if f, err = r.footprintOf(key, t); err != nil {
			return err
		}
		r.footprints[key] = f
	}
	l.hasThinShapes = l.hasThinShapes || len(f.sides) > 0
	if !l.isWall(t) && len(f.cells)+len(f.sides) == 0 && !r.survey.shapesMiss {
		r.survey.shapesMiss = true
		r.Notef("the collision shapes of some tiles lie neither on a cell's centre nor between two, and make no wall; "+
			"to make one a wall, list it as in %v", advice.Tiles.Set([]int{int(gid.ID())}))
	}
	err = r.tilesLeft.spend(int64(len(f.cells) + len(f.sides)))
	for i := 0; i < len(f.cells) && err == nil; i++ {
		err = r.layCell(p.Add(f.cells[i]), true, sapper.Terrain{})
	}
	return err
}

// footprintOf allows for a large tile, which reaches up and to the right.
func (r *reader) footprintOf(key footprintKey, t *tile) (f footprint, err error) {
	size := t.Size
	if t.set.RenderSize == "grid" {
		size = r.tileSize
	}
	place := r.drawTile(t, key.tile, size).then(shift(r.centre(key.parity))).then(shift(r.tileFoot)).then(shift(key.offset))
	own := key.parity.Add(r.cellsMoved(key.parity, key.offset))
	reach := image.Rectangle{Min: r.bounds.Size().Mul(-1), Max: r.bounds.Size()}.Add(own)
	keep := func() error {
		const entryBytes = 64 // They count as tests too, so that they are bounded where memory is not.
		return cmp.Or(r.testsLeft.spend(entryBytes/2), r.Memory.Take(entryBytes))
	}
	for _, s := range moved(t.shapes, place) {
		errCells := r.eachCellIn(s, reach, func(p image.Point) error {
			f.cells = append(f.cells, p.Sub(key.parity))
			return keep()
		})
		errSides := r.eachSideCut(s, reach, func(cut side) error {
			f.sides = append(f.sides, cut.add(key.parity.Mul(-1)))
			return keep()
		})
		if err := cmp.Or(errCells, errSides); err != nil {
			return f, err
		}
	}
	return f, nil
}
