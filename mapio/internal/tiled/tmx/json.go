package tmx

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strconv"

	"github.com/sapper/sapper/mapio/internal/input"
)

type jsonMap struct {
	Orientation, StaggerAxis, StaggerIndex string
	Width, Height                          int
	TileWidth, TileHeight, HexSideLength   float64
	SkewX, SkewY                           float64
	Infinite                               bool
	Tilesets                               []jsonTileset
	Layers                                 []jsonLayer
}

type jsonTileset struct {
	Type, Source                              string
	FirstID                                   uint32 `json:"firstgid"`
	TileWidth, TileHeight                     float64
	ObjectAlignment, TileRenderSize, FillMode string
	TileOffset                                Vector
	Grid                                      struct {
		Orientation   string
		Width, Height float64
	}
	Tiles jsonTiles
	// Before Tiled 1.2, the properties stood here, by the tile's ID.
	TileProperties map[uint32]jsonProperties
}

type jsonTile struct {
	jsonTraits
	ID                                     uint32
	ObjectGroup                            struct{ Objects []jsonObject }
	Width, Height, ImageWidth, ImageHeight float64
}

type jsonTiles map[uint32]jsonTile

// UnmarshalJSON takes a list, or the object that stood for it before Tiled 1.2.
func (t *jsonTiles) UnmarshalJSON(data []byte) error {
	if data[0] == '{' {
		return json.Unmarshal(data, (*map[uint32]jsonTile)(t))
	}
	var list []jsonTile
	err := json.Unmarshal(data, &list)
	*t = jsonTiles{}
	for _, tile := range list {
		(*t)[tile.ID] = tile
	}
	return err
}

// jsonTraits are what a tile or an object says of itself.
type jsonTraits struct {
	Class, Type string
	Properties  jsonProperties
}

func (j jsonTraits) traits() Traits { return j.Properties.of(cmp.Or(j.Class, j.Type)) }

type jsonProperties Traits

// of returns the traits of an owner that has this class.
func (p jsonProperties) of(class string) Traits {
	return Traits{class, p.Properties, p.PropertyClasses}
}

// UnmarshalJSON takes a list, or the object that stood for it before Tiled 1.2.
func (p *jsonProperties) UnmarshalJSON(data []byte) (err error) {
	values := map[string]any{}
	var list []struct {
		Name, Type, PropertyType string
		Value                    any
	}
	if data[0] == '{' {
		err = json.Unmarshal(data, &values)
	} else {
		err = json.Unmarshal(data, &list)
	}
	for _, property := range list {
		values[property.Name] = property.Value
		if property.Type == "class" {
			set(&p.PropertyClasses, property.Name, property.PropertyType)
		}
	}
	for name, value := range values {
		p.set(name, value)
		members, _ := value.(map[string]any)
		for member, value := range members {
			p.set(name+"."+member, value)
		}
	}
	return err
}

func (p *jsonProperties) set(name string, value any) {
	switch v := value.(type) {
	case map[string]any: // a class, which has only its members' values
	case float64:
		set(&p.Properties, name, strconv.FormatFloat(v, 'f', -1, 64))
	default:
		set(&p.Properties, name, fmt.Sprint(v))
	}
}

type jsonLayer struct {
	Type, Name, Class     string
	Encoding, Compression string
	OffsetX, OffsetY      float64
	Properties            jsonProperties
	Layers                []jsonLayer
	Objects               []jsonObject
	Chunks                []jsonChunk
	jsonChunk
}

type jsonChunk struct {
	X, Y, Width, Height float64
	Data                json.RawMessage
}

type jsonObject struct {
	jsonTraits
	X, Y, Width, Height     float64
	Rotation                *float64
	GID                     int64
	Template                string
	Ellipse, Capsule, Point bool
	Polygon, Polyline       []Vector
	Text                    any
}

func parseJSONMap(data []byte) (*Map, error) {
	var j jsonMap
	if err := input.DecodeJSON(data, "Tiled", &j); err != nil {
		return nil, err
	}
	if j.Layers == nil {
		return nil, errors.New(`the JSON object has no "layers" or "levels", so it is not from Tiled or LDtk; any other JSON map must be a list of rows, like [[0,1],[0,0]]`)
	}
	m := &Map{
		Orientation: j.Orientation, StaggerAxis: j.StaggerAxis, StaggerIndex: j.StaggerIndex, HexSide: j.HexSideLength,
		Size: image.Pt(j.Width, j.Height), TileSize: Vector{j.TileWidth, j.TileHeight}, Skew: Vector{j.SkewX, j.SkewY}, Infinite: j.Infinite,
	}
	for _, set := range j.Tilesets {
		m.Tilesets = append(m.Tilesets, set.tileset())
	}
	return m, m.addJSON(j.Layers, Layer{})
}

func parseJSONTileset(data []byte) (Tileset, error) {
	var j jsonTileset
	err := input.DecodeJSON(data, "Tiled", &j)
	if err == nil && j.Type != "" && j.Type != "tileset" {
		err = fmt.Errorf("the JSON holds a %.40q, not a tileset", j.Type)
	}
	return j.tileset(), err
}

func parseJSONTemplate(data []byte) (Template, error) {
	var j struct {
		Object  jsonObject
		Tileset jsonTileset
	}
	err := input.DecodeJSON(data, "Tiled", &j)
	return Template{j.Object.object(), j.Tileset.tileset()}, err
}

func (j *jsonTileset) tileset() Tileset {
	set := Tileset{
		FirstID: j.FirstID, Source: j.Source, Tiles: map[uint32]Tile{},
		TileSize: Vector{j.TileWidth, j.TileHeight}, Offset: j.TileOffset,
		ObjectAlignment: j.ObjectAlignment, RenderSize: j.TileRenderSize, FillMode: j.FillMode,
	}
	if j.Grid.Orientation == "isometric" {
		set.IsometricGrid = Vector{j.Grid.Width, j.Grid.Height}
	}
	for id, tile := range j.Tiles {
		size := cmp.Or(Vector{tile.Width, tile.Height}, Vector{tile.ImageWidth, tile.ImageHeight})
		set.Tiles[id] = Tile{tile.traits(), size, objectsOf(tile.ObjectGroup.Objects)}
	}
	for id, properties := range j.TileProperties {
		tile := set.Tiles[id]
		tile.Traits = properties.of(tile.Class)
		set.Tiles[id] = tile
	}
	return set
}

func (j jsonObject) object() Object {
	o := Object{
		At: Vector{j.X, j.Y}, Size: Vector{j.Width, j.Height}, Rotation: j.Rotation, Corners: j.Polygon,
		Tile: GID(j.GID), Template: j.Template, Traits: j.traits(),
	}
	switch {
	case j.Ellipse:
		o.Shape = Ellipse
	case j.Capsule:
		o.Shape = Capsule
	case j.Polygon != nil:
		o.Shape = Polygon
	case j.Polyline != nil:
		o.Shape, o.Corners = Polyline, j.Polyline
	case j.Point || j.Text != nil:
		o.Shape = Point
	}
	return o
}

func (m *Map) addJSON(children []jsonLayer, parent Layer) error {
	for _, j := range children {
		layer, err := within(parent, Label{j.Name, j.Properties.of(j.Class)}, Vector{j.OffsetX, j.OffsetY})
		switch {
		case err != nil:
		case j.Type == "group":
			err = m.addJSON(j.Layers, layer)
		case j.Type == "objectgroup":
			layer.Objects = objectsOf(j.Objects)
			m.Layers = append(m.Layers, layer)
		case j.Type == "tilelayer" || j.Type == "":
			for _, c := range j.Chunks {
				layer.Chunks = append(layer.Chunks, j.chunk(c))
			}
			m.addTiles(layer, j.chunk(j.jsonChunk))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// chunk reads the data as Tiled does, by its type: a list is CSV in brackets.
func (j *jsonLayer) chunk(c jsonChunk) Chunk {
	chunk := Chunk{Box: box(c.X, c.Y, c.Width, c.Height), encoding: "csv", text: bytes.Trim(c.Data, "[] \t\r\n")}
	var text string
	if json.Unmarshal(c.Data, &text) == nil {
		chunk.encoding, chunk.compression, chunk.text = cmp.Or(j.Encoding, "base64"), j.Compression, []byte(text)
	}
	return chunk
}
