package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// A wallObject makes walls of the cells under it. A strength of 0 leaves theirs as it is.
type wallObject struct {
	shape
	strength int64
}

// collectWalls lists the walls among a layer's objects.
func (r *reader) collectWalls(l *layer) error {
	outer := l.verdict
	if l.isNamed {
		outer = saysWall
	}
	for _, o := range l.Objects {
		o, t, err := r.resolve(o)
		if err != nil && outer == saysWall {
			return err
		}
		if err != nil {
			r.noteOnce("objects of layer %s are skipped: %v", input.Quote(l.Name()), err)
			continue
		}
		shapes := moved(r.wallShapes(o, t, outer), shift(l.Offset))
		count := int64(len(shapes))
		if err := cmp.Or(r.Memory.Take(2*shapeBytes*count), r.testsLeft.spend(16*count)); err != nil {
			return err
		}
		strength := r.strengthOf(o, t, count > 0)
		for _, s := range shapes {
			l.walls = append(l.walls, wallObject{s, strength})
		}
	}
	return nil
}

// wallShapes goes by the object's own properties, or else its tile's, or else its layer's.
func (r *reader) wallShapes(o tmx.Object, t *tile, outer verdict) []shape {
	if t != nil {
		outer = cmp.Or(t.verdict, outer)
	}
	switch v := r.judgeLeniently("an object", o.Properties, outer); {
	case v == saysWall && t == nil:
		return []shape{shapeOf(o, r.objectSpace)}
	case v == saysWall:
		return moved([]shape{{tmx.Object{Size: t.Size}, identity}}, r.placeTileObject(o, t))
	case v == unsaid && t != nil:
		return moved(t.collisionShapes(), r.placeTileObject(o, t))
	}
	return nil
}

// strengthOf does not refuse a map, since an object's strength or cost may be a monster's or a sword's.
func (r *reader) strengthOf(o tmx.Object, t *tile, isWall bool) int64 {
	own, err := terrainOf(o.Properties)
	switch {
	case err != nil && isWall:
		r.noteOnce("an object: %v", err)
		return 0
	case err == nil && own.Cost != 0 && t == nil && shapeOf(o, identity).hasArea():
		r.noteOnce("the cost of an object is not read; give it to the tiles beneath")
	}
	if t != nil {
		return cmp.Or(own.Strength, t.terrain.Strength)
	}
	return own.Strength
}

func (r *reader) layObjects(l *layer) error {
	missed := 0
	for _, wall := range l.walls {
		covers := false
		if err := r.eachCellIn(wall.shape, r.bounds, func(p image.Point) error {
			if covers = true; wall.strength == 0 {
				return r.setWall(p)
			}
			return cmp.Or(r.setWall(p), r.layTerrain(p.Sub(r.bounds.Min), sapper.Terrain{Strength: wall.strength}))
		}); err != nil {
			return err
		}
		missed += bit.If(!covers)
	}
	if missed > 0 {
		r.Notef("layer %s: no wall comes of %d of its %d shapes, which cover no cell's centre; lines and points never do", input.Quote(l.Name()), missed, len(l.walls))
	}
	return nil
}

// resolve fills an object in from its template, and returns its tile if it is one.
func (r *reader) resolve(o tmx.Object) (_ tmx.Object, t *tile, err error) {
	if o.Tile.ID() != 0 {
		t, err = r.tileOf(o.Tile.ID())
	}
	if o.Template == "" || err != nil {
		return o, t, err
	}
	from := r.readTemplate(o.Template)
	if from.err != nil {
		return o, nil, fmt.Errorf("template %s: %w", input.Quote(o.Template), from.err)
	}
	base := from.Object
	o.Size, o.Rotation = tmx.Vector{X: cmp.Or(o.Size.X, base.Size.X), Y: cmp.Or(o.Size.Y, base.Size.Y)}, cmp.Or(o.Rotation, base.Rotation)
	if o.Shape == tmx.Rectangle {
		o.Shape, o.Corners = base.Shape, base.Corners
	}
	properties := tmx.Properties{}
	maps.Copy(properties, base.Properties)
	maps.Copy(properties, o.Properties)
	if o.Properties = properties; t == nil && base.Tile.ID() != 0 {
		o.Tile = base.Tile
		t, err = r.use(from.tiles, base.Tile.ID()-from.tiles.FirstID, false)
	}
	return o, t, err
}

type template struct {
	tmx.Template
	tiles *tileset
	err   error
}

func (r *reader) readTemplate(name string) *template {
	if t := r.templates[name]; t != nil {
		return t
	}
	if len(r.templates) == maxFiles {
		return &template{err: fmt.Errorf("the map is past the limit of %d templates", maxFiles)}
	}
	t := &template{}
	var data []byte
	if data, t.err = r.ReadNamed(name); t.err == nil {
		t.Template, t.err = tmx.ParseTemplate(data, r.Memory)
	}
	if source := t.Tileset.Source; source != "" && !path.IsAbs(source) && !strings.Contains(source, ":") {
		folder, _ := path.Split(name)
		t.Tileset.Source = folder + source
	}
	t.tiles, r.templates[name] = r.loadTileset(t.Tileset), t
	return t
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
