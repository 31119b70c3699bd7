package tiled

import (
	"cmp"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file is the second pass, which writes the cells. It takes Tiled's coordinates, and ignores those outside the map.

// lay puts a layer over what those below have left.
func (r *reader) lay(l *layer) error {
	if err := r.layObjects(l); err != nil {
		return err
	}
	return r.eachTile(l, func(p image.Point, gid tmx.GID, t *tile) error {
		cell := l.cellOf(p)
		if at := cell.Sub(r.bounds.Min); r.painted != nil && cell.In(r.bounds) {
			i := at.Y*r.bounds.Dx() + at.X
			r.painted[i/64] |= 1 << (i % 64)
		}
		err := r.layCell(cell, l.isWall(t), l.terrainOf(t))
		if l.readsShapes(t) && err == nil {
			err = r.layShapes(l, p, gid, t)
		}
		return err
	})
}

// layCell keeps a wall from below, and the cost or the strength if t lacks it.
func (r *reader) layCell(p image.Point, isWall bool, t sapper.Terrain) (err error) {
	hasTerrain := t != sapper.Terrain{}
	if !isWall && !hasTerrain || !p.In(r.bounds) {
		return nil
	}
	p = p.Sub(r.bounds.Min)
	cell := r.Map.At(p)
	if isWall {
		cell.Kind, r.hasWall = sapper.Wall, true
	}
	if hasTerrain {
		if cell.Terrain != 0 {
			below := r.Terrain[cell.Terrain]
			t.Cost, t.Strength = cmp.Or(t.Cost, below.Cost), cmp.Or(t.Strength, below.Strength)
		}
		if cell.Terrain, err = r.TerrainNumber(t); err != nil {
			return err
		}
	}
	return r.Map.Set(p, cell)
}

// layThinWalls comes after all the whole walls are known.
func (r *reader) layThinWalls(l *layer) error {
	if err := r.layThinObjects(l); err != nil || !l.hasThinShapes {
		return err
	}
	return r.eachTile(l, func(p image.Point, gid tmx.GID, t *tile) (err error) {
		if l.readsShapes(t) {
			for _, s := range r.footprints[footprintKey{gid, parityOf(p), l.Offset}].sides {
				err = cmp.Or(err, r.layThinWall(s.add(p)))
			}
		}
		return err
	})
}

// layThinWall lays none beside a whole wall, which it would keep from being broken.
func (r *reader) layThinWall(s side) error {
	isFloor := func(p image.Point) bool { return p.In(r.bounds) && r.Map.At(p.Sub(r.bounds.Min)).Kind == sapper.Floor }
	if !isFloor(s[0]) || !isFloor(s[1]) {
		return nil
	}
	r.hasWall = true
	return r.AddThinWall(s[0].Sub(r.bounds.Min), s[1].Sub(s[0]))
}

// partDiamonds closes the two sides of each hexagon at which the diamonds of a staggered map have only a corner.
func (r *reader) partDiamonds() (err error) {
	r.Notef("the staggered map is read as hexagons, with thin walls between the diamonds that share no side")
	along := image.Pt(0, 1)
	if r.layout.ShiftsRows() {
		along = image.Pt(1, 0)
	}
	size := r.bounds.Size()
	for i := 0; i < size.X*size.Y && err == nil; i++ {
		err = r.AddThinWall(image.Pt(i%size.X, i/size.X), along)
	}
	return err
}
