package tiled

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"strings"

	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// collectShapes lists the walls among a layer's objects.
func (r *reader) collectShapes(l *layer) error {
	for _, o := range l.Objects {
		o, t, err := r.resolve(o)
		if err != nil && l.isWall {
			return err
		}
		if err != nil {
			r.noteOnce("objects of layer %s are skipped: %v", input.Quote(l.Name()), err)
			continue
		}
		isWall := r.isMarked("an object", o.Properties) || l.isWall
		var shapes []shape
		switch {
		case t != nil && (isWall || t.solid):
			shapes = moved([]shape{{tmx.Object{Size: t.Size}, identity}}, r.placeTileObject(o, t))
		case t != nil:
			shapes = moved(t.collisionShapes(), r.placeTileObject(o, t))
		case isWall:
			shapes = []shape{shapeOf(o, r.objectSpace)}
		}
		if err := r.Memory.Take(2 * shapeBytes * int64(len(shapes))); err != nil {
			return err
		}
		if err := r.work(16 * int64(len(shapes))); err != nil {
			return err
		}
		l.shapes = append(l.shapes, moved(shapes, shift(l.Offset))...)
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
