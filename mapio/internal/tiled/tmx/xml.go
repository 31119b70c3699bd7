package tmx

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/sapper/sapper/mapio/internal/input"
)

type xmlMap struct {
	Orientation  string       `xml:"orientation,attr"`
	StaggerAxis  string       `xml:"staggeraxis,attr"`
	StaggerIndex string       `xml:"staggerindex,attr"`
	HexSide      float64      `xml:"hexsidelength,attr"`
	Width        int          `xml:"width,attr"`
	Height       int          `xml:"height,attr"`
	TileWidth    float64      `xml:"tilewidth,attr"`
	TileHeight   float64      `xml:"tileheight,attr"`
	SkewX        float64      `xml:"skewx,attr"`
	SkewY        float64      `xml:"skewy,attr"`
	Infinite     bool         `xml:"infinite,attr"`
	Tilesets     []xmlTileset `xml:"tileset"`
	Children     []xmlLayer   `xml:",any"`
	Strays       struct{}     `xml:"tile"` // kept out of Children, as maxItems does not count them
}

type xmlTileset struct {
	FirstID         uint32  `xml:"firstgid,attr"`
	Source          string  `xml:"source,attr"`
	TileWidth       float64 `xml:"tilewidth,attr"`
	TileHeight      float64 `xml:"tileheight,attr"`
	ObjectAlignment string  `xml:"objectalignment,attr"`
	RenderSize      string  `xml:"tilerendersize,attr"`
	FillMode        string  `xml:"fillmode,attr"`
	Offset          xmlBox  `xml:"tileoffset"`
	Grid            struct {
		Orientation string `xml:"orientation,attr"`
		xmlBox
	} `xml:"grid"`
	Tiles []struct {
		ID uint32 `xml:"id,attr"`
		xmlTraits
		Shapes []xmlObject `xml:"objectgroup>object"`
		Image  xmlBox      `xml:"image"`
		xmlBox             // the part of its image that it shows
	} `xml:"tile"`
}

// xmlTraits are what a tile, a layer or an object says of itself.
type xmlTraits struct {
	Class      string        `xml:"class,attr"`
	Type       string        `xml:"type,attr"`
	Properties []xmlProperty `xml:"properties>property"`
}

type xmlProperty struct {
	Name    string        `xml:"name,attr"`
	Type    string        `xml:"type,attr"`
	Class   string        `xml:"propertytype,attr"`
	Value   string        `xml:"value,attr"`
	Default string        `xml:"default,attr"`
	Text    string        `xml:",chardata"`
	Members []xmlProperty `xml:"properties>property"`
}

// An xmlLayer is any element of a map or a group: one type keeps their order.
type xmlLayer struct {
	XMLName  xml.Name
	Name     string      `xml:"name,attr"`
	OffsetX  float64     `xml:"offsetx,attr"`
	OffsetY  float64     `xml:"offsety,attr"`
	Data     *xmlData    `xml:"data"`
	Objects  []xmlObject `xml:"object"`
	Children []xmlLayer  `xml:",any"`
	Strays   struct{}    `xml:"tile"`
	xmlBox
	xmlTraits
}

// An xmlBox holds floats, because an object's box may be in fractions of a pixel.
type xmlBox struct {
	X      float64 `xml:"x,attr"`
	Y      float64 `xml:"y,attr"`
	Width  float64 `xml:"width,attr"`
	Height float64 `xml:"height,attr"`
}

func (b xmlBox) size() Vector { return Vector{b.Width, b.Height} }

type xmlObject struct {
	xmlBox
	xmlTraits
	Rotation *float64 `xml:"rotation,attr"`
	Tile     int64    `xml:"gid,attr"`
	Template string   `xml:"template,attr"`
	Shape    struct {
		XMLName xml.Name
		Points  string `xml:"points,attr"`
	} `xml:",any"`
}

type xmlData struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Chunks      []struct {
		xmlBox
		xmlTiles
	} `xml:"chunk"`
	xmlTiles
}

type xmlTiles struct {
	Text  []byte `xml:",chardata"`
	Tiles []struct {
		ID uint32 `xml:"gid,attr"`
	} `xml:"tile"`
}

var latin1 = input.Pattern(`(?i)^(iso.?8859.?1|latin.?1|(windows|cp).?1252)$`)

// decodeXML decodes a document whose outermost element must be called root.
func decodeXML(data []byte, root string, v any) error {
	d := xml.NewDecoder(bytes.NewReader(data))
	d.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if utf8.Valid(data) { // as UTF-16 is by now, whatever it declares
			return r, nil
		}
		if !latin1().MatchString(label) {
			return nil, errors.New("only UTF-8, UTF-16 and Latin-1 are read; save the file as UTF-8")
		}
		return charmap.Windows1252.NewDecoder().Reader(r), nil
	}
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return fmt.Errorf("the XML has no <%s> element", root)
		}
		if err != nil {
			return err
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		if start.Name.Local != root {
			return fmt.Errorf("the XML holds <%.40s>, not a Tiled <%s>", start.Name.Local, root)
		}
		err = d.DecodeElement(v, &start)
		if _, hasLine := errors.AsType[*xml.SyntaxError](err); err != nil && !hasLine {
			line, _ := d.InputPos()
			return fmt.Errorf("line %d: %s", line, explainXML(err))
		}
		return err
	}
}

func explainXML(err error) string {
	if strings.Contains(err.Error(), "depth") {
		return "elements are nested too deep"
	}
	if _, cause, found := strings.Cut(err.Error(), ": parsing "); found {
		return fmt.Sprintf("an attribute has the wrong kind of value: %.80s", cause)
	}
	return err.Error()
}

func parseXMLMap(data []byte) (*Map, error) {
	var x xmlMap
	if err := decodeXML(data, "map", &x); err != nil {
		return nil, err
	}
	m := &Map{
		Orientation: x.Orientation, StaggerAxis: x.StaggerAxis, StaggerIndex: x.StaggerIndex, HexSide: x.HexSide,
		Size: image.Pt(x.Width, x.Height), TileSize: Vector{x.TileWidth, x.TileHeight}, Skew: Vector{x.SkewX, x.SkewY}, Infinite: x.Infinite,
	}
	for _, set := range x.Tilesets {
		m.Tilesets = append(m.Tilesets, set.tileset())
	}
	return m, m.addXML(x.Children, Layer{})
}

func parseXMLTileset(data []byte) (Tileset, error) {
	var x xmlTileset
	err := decodeXML(data, "tileset", &x)
	return x.tileset(), err
}

func parseXMLTemplate(data []byte) (Template, error) {
	var x struct {
		Object  xmlObject  `xml:"object"`
		Tileset xmlTileset `xml:"tileset"`
	}
	err := decodeXML(data, "template", &x)
	return Template{x.Object.object(), x.Tileset.tileset()}, err
}

func (x *xmlTileset) tileset() Tileset {
	set := Tileset{
		FirstID: x.FirstID, Source: x.Source, Tiles: map[uint32]Tile{},
		TileSize: Vector{x.TileWidth, x.TileHeight}, Offset: Vector{x.Offset.X, x.Offset.Y},
		ObjectAlignment: x.ObjectAlignment, RenderSize: x.RenderSize, FillMode: x.FillMode,
	}
	if x.Grid.Orientation == "isometric" {
		set.IsometricGrid = x.Grid.size()
	}
	for _, tile := range x.Tiles {
		set.Tiles[tile.ID] = Tile{tile.traits(), cmp.Or(tile.size(), tile.Image.size()), objectsOf(tile.Shapes)}
	}
	return set
}

func (x xmlTraits) traits() Traits {
	t := Traits{Class: cmp.Or(x.Class, x.Type)}
	for _, p := range x.Properties {
		if p.Type != "class" {
			set(&t.Properties, p.Name, p.value())
			continue
		}
		set(&t.PropertyClasses, p.Name, p.Class)
		for _, member := range p.Members {
			if member.Type != "class" {
				set(&t.Properties, p.Name+"."+member.Name, member.value())
			}
		}
	}
	return t
}

func (p xmlProperty) value() string {
	if p.Type == "bool" {
		return cmp.Or(p.Value, p.Default, p.Text, "false")
	}
	return cmp.Or(p.Value, p.Default, p.Text)
}

var xmlShapes = map[string]Shape{"ellipse": Ellipse, "capsule": Capsule, "polygon": Polygon, "polyline": Polyline, "point": Point, "text": Point}

func (x xmlObject) object() Object {
	o := Object{
		At: Vector{x.X, x.Y}, Size: x.size(), Rotation: x.Rotation, Shape: xmlShapes[x.Shape.XMLName.Local],
		Tile: GID(x.Tile), Template: x.Template, Traits: x.traits(),
	}
	for pair := range strings.FieldsSeq(x.Shape.Points) {
		var corner Vector
		if _, err := fmt.Sscanf(pair, "%g,%g", &corner.X, &corner.Y); err != nil {
			o.Shape = Point
		}
		o.Corners = append(o.Corners, corner)
	}
	return o
}

func (m *Map) addXML(children []xmlLayer, parent Layer) error {
	for _, x := range children {
		layer, err := within(parent, Label{x.Name, x.traits()}, Vector{x.OffsetX, x.OffsetY})
		switch kind := x.XMLName.Local; {
		case err != nil:
		case kind == "group":
			err = m.addXML(x.Children, layer)
		case kind == "objectgroup":
			layer.Objects = objectsOf(x.Objects)
			m.Layers = append(m.Layers, layer)
		case kind == "layer":
			data := cmp.Or(x.Data, &xmlData{})
			for _, c := range data.Chunks {
				layer.Chunks = append(layer.Chunks, data.chunk(c.xmlBox, c.xmlTiles))
			}
			m.addTiles(layer, data.chunk(x.xmlBox, data.xmlTiles))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *xmlData) chunk(b xmlBox, tiles xmlTiles) Chunk {
	c := Chunk{Box: box(b.X, b.Y, b.Width, b.Height), encoding: d.Encoding, compression: d.Compression, text: bytes.TrimSpace(tiles.Text)}
	for _, tile := range tiles.Tiles {
		c.ids = append(c.ids, tile.ID)
	}
	return c
}
