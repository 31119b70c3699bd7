package tiled

import (
	"cmp"
	"image"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file puts a tile's collision shapes where Tiled draws them.

// collisionShapes returns them in the pixels of the tile's image.
func (t *tile) collisionShapes() (shapes []shape) {
	space := identity
	if grid := t.set.IsometricGrid; grid != (tmx.Vector{}) { // The diamond lies at the foot of the image.
		space = isometric(grid).then(shift(tmx.Vector{X: grid.X / 2, Y: t.Size.Y - grid.Y}))
	}
	for _, o := range t.Shapes {
		shapes = append(shapes, shapeOf(o, space))
	}
	return shapes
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
	if has(tmx.FlipsDiagonally) && !r.isHexagonal() {
		a, size = a.then(affine{x: identity.y, y: identity.x}), tmx.Vector{X: size.Y, Y: size.X}
	}
	if has(tmx.FlipsAcross) {
		a = a.then(scale(-1, 1))
	}
	if has(tmx.FlipsDown) {
		a = a.then(scale(1, -1))
	}
	if has(tmx.FlipsDiagonally) && r.isHexagonal() {
		a = a.then(turn(60))
	}
	if has(tmx.Turns120) && r.isHexagonal() {
		a = a.then(turn(120))
	}
	return a.then(shift(tmx.Vector{X: size.X/2 + t.set.Offset.X*factor.X, Y: -size.Y/2 + t.set.Offset.Y*factor.Y}))
}

// The cells that a tile's shapes cover are the same wherever it lies, but for the shift of every second line of hexagons.
type footprintKey struct {
	tile   tmx.GID
	parity image.Point
}

// layShapes makes walls of the cells under the collision shapes of a tile at p.
func (r *reader) layShapes(p image.Point, gid tmx.GID, t *tile, isWallAnyway bool) error {
	key := footprintKey{gid, image.Pt(p.X&1, p.Y&1)}
	offsets, known := r.footprints[key]
	if !known {
		var err error
		if offsets, err = r.footprint(key, t); err != nil {
			return err
		}
		r.footprints[key] = offsets
	}
	if len(offsets) == 0 && !isWallAnyway && !r.survey.shapesMiss {
		r.survey.shapesMiss = true
		r.Notef("the collision shapes of some tiles cover no cell's centre, and make no wall; to make one a wall, list it as in %v", advice.Tiles.Set([]int{int(gid.ID())}))
	}
	err := r.tilesLeft.spend(int64(len(offsets)))
	for i := 0; i < len(offsets) && err == nil; i++ {
		err = r.setWall(p.Add(offsets[i]))
	}
	return err
}

// footprint returns the cells under a tile's shapes, from its own. A large tile reaches up and to the right.
func (r *reader) footprint(key footprintKey, t *tile) (offsets []image.Point, err error) {
	size := t.Size
	if t.set.RenderSize == "grid" {
		size = r.tileSize
	}
	centre := r.centre(key.parity)
	place := r.drawTile(t, key.tile, size).then(shift(tmx.Vector{X: centre.X - r.tileSize.X/2, Y: centre.Y + r.tileSize.Y/2}))
	reach := image.Rectangle{Min: r.bounds.Size().Mul(-1), Max: r.bounds.Size()}.Add(key.parity)
	for _, s := range moved(t.collisionShapes(), place) {
		if err := r.eachCellIn(s, reach, func(p image.Point) error {
			offsets = append(offsets, p.Sub(key.parity))
			const offsetBytes = 32 // They count as tests too, so that they are bounded where memory is not.
			return cmp.Or(r.testsLeft.spend(offsetBytes), r.Memory.Take(offsetBytes))
		}); err != nil {
			return nil, err
		}
	}
	return offsets, nil
}
