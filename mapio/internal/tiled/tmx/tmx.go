// Package tmx parses the maps, tilesets, templates and projects of the Tiled editor, as XML or as JSON,
// into one form. It keeps only what says where things lie, and what properties they have.
package tmx

import (
	"bytes"
	"errors"
	"fmt"
	"image"

	"github.com/sapper/sapper/mapio/internal/input"
)

// The limits of a file.
const (
	maxBytes  = 1 << 28
	maxItems  = 1 << 21
	itemBytes = 512 // A few bytes of an item can take hundreds when parsed.
	maxDepth  = 64  // of groups within groups
)

// A Vector is a place or a size, in pixels.
type Vector struct{ X, Y float64 }

// A Map is a Tiled map. An infinite one's size means nothing.
type Map struct {
	Orientation               string
	StaggerAxis, StaggerIndex string
	HexSide                   float64
	Size                      image.Point
	TileSize                  Vector
	Skew                      Vector // of an oblique map: how far a row moves right, and a column down
	Infinite                  bool
	Tilesets                  []Tileset
	// Layers runs from the bottom to the top, with the groups dissolved.
	Layers []Layer
}

// A Tileset is a range of global tile IDs.
type Tileset struct {
	FirstID uint32
	// Source names the file that holds the rest, if that is not in the map.
	Source string
	// Tiles holds those that the file says anything of, by local ID.
	Tiles            map[uint32]Tile
	TileSize, Offset Vector
	// IsometricGrid is the size of the diamond on which collision shapes are drawn, if they are.
	IsometricGrid                         Vector
	ObjectAlignment, RenderSize, FillMode string
}

// A Tile has a Size only if it has an image of its own.
type Tile struct {
	Traits
	Size   Vector
	Shapes []Object
}

// Traits are what a tile, a layer or an object says of itself, without what it inherits.
type Traits struct {
	Class string
	// Properties maps names to values. A member of a property that is a class is named as in physics.solid.
	Properties map[string]string
	// PropertyClasses gives the class of each such property.
	PropertyClasses map[string]string
}

func set(table *map[string]string, name, value string) {
	if *table == nil { // Most objects have no properties.
		*table = map[string]string{}
	}
	(*table)[name] = value
}

// A Layer is a layer of tiles, or of objects.
type Layer struct {
	// Path lists the groups that it lies in, the outermost first, and then the layer itself.
	Path []Label
	// Offset includes those of its groups.
	Offset  Vector
	Objects []Object
	Chunks  []Chunk
}

// A Label is what a layer or a group says of itself.
type Label struct {
	Name string
	Traits
}

// Name returns the layer's own name.
func (l *Layer) Name() string { return l.Path[len(l.Path)-1].Name }

// A Shape is a kind of object.
type Shape uint8

// The shapes. An object that names none is a rectangle, or has its template's.
const (
	Rectangle Shape = iota
	Ellipse
	Capsule
	Polygon
	Polyline
	Point // or text
)

// An Object is a shape, or a tile that is placed freely.
type Object struct {
	At, Size Vector
	Rotation *float64 // clockwise in degrees, if it is given
	Shape    Shape
	Corners  []Vector // of a polygon or a polyline, from At
	Tile     GID
	Template string
	Traits
}

// A Template is an object that others take their defaults from. If that is a tile, it is one of Tileset.
type Template struct {
	Object  Object
	Tileset Tileset
}

// ParseMap parses a map.
func ParseMap(data []byte, memory *input.Memory) (*Map, error) {
	return parse(data, memory, parseXMLMap, parseJSONMap)
}

// ParseTileset parses the file of an external tileset.
func ParseTileset(data []byte, memory *input.Memory) (Tileset, error) {
	return parse(data, memory, parseXMLTileset, parseJSONTileset)
}

// ParseTemplate parses the file of a template.
func ParseTemplate(data []byte, memory *input.Memory) (Template, error) {
	return parse(data, memory, parseXMLTemplate, parseJSONTemplate)
}

func parse[T any](data []byte, memory *input.Memory, asXML, asJSON func([]byte) (T, error)) (none T, err error) {
	data = input.WithoutEndMark(data)
	as, countItems := asJSON, countJSONItems
	if input.HasPrefix(bytes.TrimSpace(data), "<") {
		as, countItems = asXML, countXMLItems
	}
	items := countItems(data)
	switch {
	case len(data) > maxBytes:
		return none, fmt.Errorf("the Tiled file is past the limit of %d bytes", maxBytes)
	case items > maxItems:
		return none, fmt.Errorf("the Tiled file is past the limit of %d items besides its tiles", maxItems)
	}
	// The decoders hold a layer's text in a buffer that grows by doubling, and copy it twice.
	if err := memory.Take(4*int64(len(data)) + itemBytes*int64(items)); err != nil {
		return none, err
	}
	return as(data)
}

// countXMLItems returns about how many tags there are, other than those of tiles.
func countXMLItems(data []byte) int {
	return bytes.Count(data, []byte("<")) - bytes.Count(data, []byte("<tile gid=")) - bytes.Count(data, []byte("<tile/>"))
}

// countJSONItems returns about how many values there are outside lists of tiles.
func countJSONItems(data []byte) int {
	count := 0
	for part := range bytes.SplitSeq(data, []byte(`"data"`)) {
		count += bytes.Count(bytes.TrimLeft(part, ":[0123456789, \t\r\n"), []byte(",")) + 1
	}
	return count
}

// within returns a layer or a group that lies in the group parent, whose zero value is the map.
func within(parent Layer, label Label, offset Vector) (Layer, error) {
	if len(parent.Path) > maxDepth {
		return Layer{}, errors.New("groups are nested past the limit of 64 deep")
	}
	return Layer{
		Path:   append(parent.Path[:len(parent.Path):len(parent.Path)], label),
		Offset: Vector{parent.Offset.X + offset.X, parent.Offset.Y + offset.Y},
	}, nil
}

// addTiles adds a layer of tiles. Unless it has chunks, or no data at all, its tiles are those of whole.
func (m *Map) addTiles(layer Layer, whole Chunk) {
	if len(layer.Chunks) == 0 && len(whole.text)+len(whole.ids) > 0 {
		if whole.Box.Size() == (image.Point{}) {
			whole.Box = box(0, 0, float64(m.Size.X), float64(m.Size.Y))
		}
		layer.Chunks = []Chunk{whole}
	}
	m.Layers = append(m.Layers, layer)
}

func objectsOf[Parsed interface{ object() Object }](parsed []Parsed) (objects []Object) {
	for _, p := range parsed {
		objects = append(objects, p.object())
	}
	return objects
}
