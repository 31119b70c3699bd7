package tiled

import (
	"cmp"
	"image"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// A region is the shape of an object, with what it does to the cells beneath.
type region struct {
	shape
	isWall  bool
	terrain sapper.Terrain // with 0 for what it leaves as it is
	hits    int            // the centres that it covers, and the sides that it closes
}

// collectRegions lists the walls and the costs among a layer's objects.
func (r *reader) collectRegions(l *layer) error {
	for _, parsed := range l.Objects {
		o, err := r.resolve(parsed, "")
		var t *tile
		if err == nil && o.set != nil {
			t, err = r.use(o.set, o.localID)
		}
		if err != nil {
			return err
		}
		regions := r.regionsOf(l, o, t)
		count := int64(len(regions))
		if err := cmp.Or(r.Memory.Take(2*regionBytes*count), r.testsLeft.spend(16*count)); err != nil {
			return err
		}
		l.regions = append(l.regions, regions...)
	}
	return nil
}

const regionBytes = 136

// regionsOf is given the object's tile, or nil.
func (r *reader) regionsOf(l *layer, o object, t *tile) (regions []region) {
	whole, parts := shapeOf(o.Object, r.objectSpace), []shape(nil)
	if t != nil {
		place := r.placeTileObject(o.Object, t)
		whole, parts = shape{size: t.Size, toScreen: place}, moved(t.shapes, place)
	}
	switch r.verdictOf(l, o, t) {
	case saysWall:
		parts = []shape{whole}
	case saysFloor:
		parts = nil
	case unsaid:
	}
	// This refuses no map, since an object's strength may be a monster's, and its cost a sword's.
	terrain, err := terrainOf(o.properties)
	if err != nil {
		terrain = sapper.Terrain{}
		if len(parts) > 0 || whole.hasArea() {
			r.noteOnce("the cost and strength of an object are not read: %v", err)
		}
	}
	terrain.Cost = cmp.Or(terrain.Cost, l.cost)
	if terrain.Cost != 0 && whole.hasArea() {
		r.noteOnce("the objects of layer %s give their cost to the cells beneath", input.Quote(l.Name()))
		regions = append(regions, region{shape: whole.moved(shift(l.Offset)), terrain: sapper.Terrain{Cost: terrain.Cost}})
	}
	for _, part := range parts {
		regions = append(regions, region{shape: part.moved(shift(l.Offset)), isWall: true, terrain: sapper.Terrain{Strength: terrain.Strength}})
	}
	return regions
}

func (r *reader) verdictOf(l *layer, o object, t *tile) verdict {
	outer := l.verdict
	if l.isNamed {
		outer = saysWall
	}
	j := r.judgeLeniently("an object", o.properties, outer)
	if t != nil && t.isListed && j.source <= fromTile {
		return saysWall
	}
	return j.verdict
}

func (r *reader) layObjects(l *layer) (err error) {
	for i := 0; i < len(l.regions) && err == nil; i++ {
		area := &l.regions[i]
		err = r.eachCellIn(area.shape, r.bounds, func(p image.Point) error {
			area.hits++
			return r.layCell(p, area.isWall, area.terrain)
		})
	}
	return err
}

func (r *reader) layThinObjects(l *layer) error {
	walls, missed := 0, 0
	for _, area := range l.regions {
		if !area.isWall {
			continue
		}
		if err := r.eachSideCut(area.shape, r.bounds, func(s side) error {
			area.hits++
			return r.layThinWall(s)
		}); err != nil {
			return err
		}
		walls, missed = walls+1, missed+bit.If(area.hits == 0)
	}
	if missed > 0 {
		r.Notef("layer %s: no wall comes of %d of its %d shapes, which lie neither on a cell's centre nor between two", input.Quote(l.Name()), missed, walls)
	}
	return nil
}

// placeTileObject returns the transform from the pixels of an object's tile to the screen.
func (r *reader) placeTileObject(o tmx.Object, t *tile) affine {
	size, alignment := cmp.Or(o.Size, t.Size), t.set.ObjectAlignment
	if alignment == "" || alignment == "unspecified" {
		alignment = r.usualAlignment
	}
	bottomLeft := tmx.Vector{X: -size.X / 2, Y: size.Y / 2} // from the object's point
	switch {
	case strings.HasSuffix(alignment, "left"):
		bottomLeft.X = 0
	case strings.HasSuffix(alignment, "right"):
		bottomLeft.X = -size.X
	}
	switch {
	case strings.HasPrefix(alignment, "bottom"):
		bottomLeft.Y = 0
	case strings.HasPrefix(alignment, "top"):
		bottomLeft.Y = size.Y
	}
	return r.drawTile(t, o.Tile, size).then(shift(bottomLeft)).then(rotationOf(o)).then(shift(r.objectSpace.apply(o.At)))
}
