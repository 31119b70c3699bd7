package tiled

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file gives tiles, layers and objects all that they inherit, as Tiled shows it. Nothing else
// reads a template, or the properties of a parsed item.

// A source is where a property comes from. A later one overrides an earlier one.
type source uint8

const (
	fromClass source = iota
	fromTile
	fromTemplate
	fromItself
)

// An ancestry has what each source says of one item.
type ancestry [fromItself + 1]tmx.Traits

type property struct {
	value  string
	source source
}

// properties are those of an item, by name. Its class counts as one, under both names that Tiled has had for it.
type properties map[string]property

// inherit is given what kind of item it is, as [tmx.Class.UseAs] names that.
func (r *reader) inherit(a ancestry, kind string) (all properties, err error) {
	class := cmp.Or(a[fromItself].Class, a[fromTemplate].Class)
	if class == "" && a[fromTile].Class != "" {
		class, kind = a[fromTile].Class, "tile"
	}
	if a[fromClass], err = r.class(class, kind); err != nil {
		return nil, err
	}
	all = properties{}
	add := func(prefix string, values map[string]string, from source) error {
		if err := r.propertiesLeft.spend(int64(len(values))); err != nil {
			return err
		}
		for name, value := range values {
			all[prefix+name] = property{strings.TrimSpace(value), from}
		}
		return nil
	}
	for i, traits := range a {
		from := source(i)
		if traits.Class != "" {
			all["class"], all["type"] = property{traits.Class, from}, property{traits.Class, from}
		}
		for name, class := range traits.PropertyClasses {
			members, err := r.class(class, "property")
			if err := cmp.Or(err, r.propertiesLeft.spend(1), add(name+".", members.Properties, from)); err != nil {
				return nil, err
			}
		}
		if err := add("", traits.Properties, from); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// An object is a parsed one, filled in from its template.
type object struct {
	tmx.Object
	properties properties
	// If it is a tile, these say which.
	set     *tileset
	localID uint32
}

// resolve is given the file that holds the object, or "" for the map.
func (r *reader) resolve(parsed tmx.Object, file string) (o object, err error) {
	o.Object = parsed
	a := ancestry{fromItself: parsed.Traits}
	if id := o.Tile.ID(); id != 0 {
		o.set, o.localID = r.tilesetOf(id)
	}
	if o.Template != "" {
		t := r.template(beside(file, o.Template))
		if t.err != nil {
			return o, fmt.Errorf("template %s: %w", input.Quote(o.Template), t.err)
		}
		a[fromTemplate] = t.Object.Traits
		o.fillFrom(t)
	}
	if o.set != nil {
		a[fromTile] = o.set.Tiles[o.localID].Traits
	}
	o.properties, err = r.inherit(a, "object")
	return o, err
}

func (o *object) fillFrom(t *template) {
	base := t.Object
	o.Size = tmx.Vector{X: cmp.Or(o.Size.X, base.Size.X), Y: cmp.Or(o.Size.Y, base.Size.Y)}
	o.Rotation = cmp.Or(o.Rotation, base.Rotation)
	if o.Shape == tmx.Rectangle {
		o.Shape, o.Corners = base.Shape, base.Corners
	}
	if o.set == nil && base.Tile.ID() != 0 {
		o.Tile, o.set, o.localID = base.Tile, t.set, base.Tile.ID()-t.Tileset.FirstID
	}
}

type template struct {
	tmx.Template
	set *tileset
	err error
}

func (r *reader) template(name string) *template {
	if t := r.templates[name]; t != nil {
		return t
	}
	if len(r.templates) == maxFiles {
		return &template{err: fmt.Errorf("the map is past the limit of %d templates", maxFiles)}
	}
	t := &template{}
	t.Template, t.err = readNamed(r, name, tmx.ParseTemplate)
	t.set = r.tilesetFile(beside(name, t.Tileset.Source))
	r.templates[name] = t
	return t
}

// beside returns the path, from the map's folder, of a file that another names.
func beside(file, name string) string {
	if name == "" || path.IsAbs(name) || strings.Contains(name, ":") {
		return name
	}
	folder, _ := path.Split(file)
	return folder + name
}

func readNamed[Parsed any](r *reader, name string, parse func([]byte, *input.Memory) (Parsed, error)) (none Parsed, err error) {
	data, err := r.ReadNamed(name)
	if err != nil {
		return none, err
	}
	return parse(data, r.Memory)
}
