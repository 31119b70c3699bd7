package mapio_test

import (
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/sapper/sapper/mapio"
)

// tmx and tmj make maps of 3×2.
func tmx(content string) string {
	return `<?xml version="1.0" encoding="UTF-8"?>` + "\n" + `<map orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10">` + content + "</map>"
}

func tmj(tilesets, layers string) string {
	return `{"orientation":"isometric","width":3,"height":2,"tilewidth":20,"tileheight":10,"tilesets":[` + tilesets + `],"layers":[` + layers + `]}`
}

func xmlLayer(name, attributes, data string) string {
	return fmt.Sprintf(`<layer name="%s" width="3" height="2"><data %s>%s</data></layer>`, name, attributes, data)
}

func csvLayer(name, ids string) string { return xmlLayer(name, `encoding="csv"`, ids) }

func xmlTile(id int, name, value string) string {
	return fmt.Sprintf(`<tile id="%d">%s</tile>`, id, xmlProperty(name, value))
}

func xmlProperty(name, value string) string {
	return fmt.Sprintf(`<properties><property name="%s" value="%s"/></properties>`, name, value)
}

// tileWith makes a tileset in which the global ID 2 has a property.
func tileWith(name, value string) string {
	return `<tileset firstgid="1">` + xmlTile(1, name, value) + `</tileset>`
}

func packIDs(compression string, ids ...uint32) string {
	data := must(binary.Append(nil, binary.LittleEndian, ids))
	switch compression {
	case "gzip":
		data = []byte(compressed(gzip.NewWriter, data))
	case "zlib":
		data = []byte(compressed(zlib.NewWriter, data))
	case "zstd":
		data = []byte(compressed(func(w io.Writer) io.WriteCloser { return must(zstd.NewWriter(w)) }, data))
	}
	return base64.StdEncoding.EncodeToString(data)
}

func packedLayer(compression, data string) string {
	return xmlLayer("walls", `encoding="base64" compression="`+compression+`"`, "\n   "+data+"\n  ")
}

func tiledReadings() []reading {
	walls := csvLayer("Walls", "0,1,0,\n0,0,1")
	set := `<tileset firstgid="1">` + xmlTile(0, "collides", "false") + xmlTile(1, "collides", "true") + xmlTile(9, "solid", "true") +
		`</tileset><tileset firstgid="10">` + xmlTile(1, "Solid", "1") + `</tileset>`
	ground, collides := csvLayer("ground", "1,2,1,1,1,2"), xmlProperty("collides", "true")
	readings := []reading{
		{"CSV", tmx(walls), none, zeroOne, ""},
		{"UTF-16", toUTF16(strings.Replace(tmx(walls), "UTF-8", "UTF-16", 1), false), none, zeroOne, ""},
		{"elements", tmx(xmlLayer("COLLISION", "", `<tile/><tile gid="4"/><tile gid="0"/><tile/><tile/><tile gid="1"/>`)), none, zeroOne, ""},
		{"properties and flips", tmx(set + csvLayer("ground", "1,4026531842,10,0,2147483649,268435467")), none, zeroOne, ""},
		{"flags alone are no tile", tmx(csvLayer("walls", "2147483648,1,0,0,0,1")), none, zeroOne, ""},
		{"hidden, in groups", tmx(`<group name="a" visible="0"><properties/><group>` + walls + `</group></group>`), none, zeroOne, ""},
		{"named layer", tmx(walls + csvLayer("rocks", "1,0,0,0,0,0")), opts{Layers: []string{"Rocks"}}, "#../...", ""},
		{"named group", tmx(`<group name="high">` + csvLayer("a", "0,1,0,0,0,0") + csvLayer("b", "0,0,0,0,0,1") + `</group>`), opts{Layers: []string{"high"}}, zeroOne, ""},
		{"named tiles", tmx(csvLayer("ground", "1,2,1,1,1,7")), opts{Tiles: []int{2, 7}}, zeroOne, ""},
		{"a layer with a like name", tmx(walls + csvLayer("Walls 2", "1,1,1,1,1,1")), none, zeroOne, `"Walls 2" is not read`},
		{"objects", tmx(walls + `<objectgroup name="collisions"><object x="1.5"/></objectgroup>`), none, zeroOne, "1 of its 1 shapes"},
		{"a group of walls", tmx(`<group name="Walls">` + csvLayer("stone", "0,1,0,0,0,1") + `</group>`), none, zeroOne, ""},
		{"a layer's property", tmx(strings.Replace(csvLayer("fence", "0,1,0,0,0,1"), "<data", collides+"<data", 1)), none, zeroOne, ""},
		{"a group's property", tmx(`<group>` + collides + csvLayer("fence", "0,1,0,0,0,1") + `</group>`), none, zeroOne, ""},
		{"a layer's property that is no truth", tmx(`<group>` + xmlProperty("collides", "player") + `<layer/></group>` + walls), none, zeroOne, "not true or false"},
		{"another property", tmx(tileWith("ge_collide", "true") + ground), opts{Properties: []string{"GE_collide"}}, zeroOne, ""},
		{"a property's value", tmx(tileWith("walkable", "false") + ground), opts{Properties: []string{"walkable=false"}}, zeroOne, ""},
		{"a property in place of the usual", tmx(set + `<group>` + xmlProperty("deep", "yes") + csvLayer("", "0,1,0,0,0,1") + `</group>` + csvLayer("", "2,0,0,0,0,0")), opts{Properties: []string{"deep"}}, zeroOne, ""},
		{"a property that is not read", tmx(tileWith("blocked", "true") + ground + walls), none, zeroOne, `--property "blocked"`},
		{"a tile's class", tmx(`<tileset firstgid="1"><tile id="1" type="Rock"/></tileset>` + ground), opts{Properties: []string{"class=rock"}}, zeroOne, ""},
		{"a class that is not read", tmx(`<tileset firstgid="1"><tile id="0" class="Wall"/></tileset>` + ground + walls), none, zeroOne, `--property "class=Wall"`},
		{"a member of a property", tmx(`<tileset firstgid="1"><tile id="1"><properties><property name="physics" type="class">` + xmlProperty("solid", "true") +
			`</property></properties></tile></tileset>` + ground), opts{Properties: []string{"physics.solid"}}, zeroOne, ""},
		{"a member of a property in JSON", tmj(`{"firstgid":1,"tiles":[{"id":1,"properties":[{"name":"physics","type":"class","value":{"solid":true}}]}]}`,
			`{"data":[1,2,1,1,1,2]}`), opts{Properties: []string{"physics.solid"}}, zeroOne, ""},
		{"a false tile on a true layer", tmx(set + `<group>` + collides + ground + `</group>`), none, zeroOne, ""},
		{"a false layer in a true group", tmx(`<group>` + collides + csvLayer("a", "0,1,0,0,0,1") + `<group>` + xmlProperty("collides", "false") + ground + `</group></group>`), none, zeroOne, ""},
		{"a false tile on a named layer", tmx(set + walls), none, zeroOne, ""},
		{"costs alone", tmx(tileWith("cost", "3") + ground), none, ".../...", "no cell is a wall"},
		{"a property with no value", tmx(tileWith("solid", "") + ground), none, zeroOne, "taken for true"},
		{"faults in tiles that are not used", tmx(`<tileset firstgid="1">` + xmlTile(5, "cost", "0") + xmlTile(6, "solid", "top") + xmlTile(7, "strength", "x") +
			`</tileset><tileset firstgid="20" source="lost.tsx"/>` + walls), none, zeroOne, ""},
		{"Tiled's own tileset", tmx(`<tileset firstgid="1" source=":/automap-tiles.tsx"/>` + walls), none, zeroOne, ""},
		{"a layer with no data", tmx(`<layer name="empty"/>` + walls), none, zeroOne, ""},
		{"Latin-1", strings.Replace(tmx(csvLayer("B\xe4ume", "0,1,0,0,0,1")), "UTF-8", "ISO-8859-1", 1), opts{Layers: []string{"Bäume"}}, zeroOne, ""},
		{"a tile that no cell has", tmx(ground), opts{Tiles: []int{2, 99}}, zeroOne, "no cell has the tile 99"},
		{"no wall", tmx(csvLayer("walls", "0,0,0,0,0,0")), none, ".../...", "no cell is a wall"},
		{"offset of solid tiles", tmx(tileWith("solid", "true") + `<group offsety="3">` + ground + `</group>`), none, zeroOne, "offset"},
		{"properties named as ROS names its keys", `{"properties":{"resolution":"low"},"width":3,"height":2,"tilesets":[{"firstgid":1,"image":"a.png"}],` +
			`"layers":[{"name":"walls","data":[0,1,0,0,0,1]}]}`, none, zeroOne, ""},
		{"an offset of whole tiles", tmx(`<group offsetx="-20"><group offsetx="10" offsety="-10">` + walls + `</group></group>`), none, ".#./...", ""},
		{"an offset of most of a tile", tmx(`<group offsetx="-8">` + walls + `</group>`), none, "#../.#.", "nearest"},
		{"an offset of half a tile", tmx(`<group offsetx="5" offsety="-5">` + walls + `</group>`), none, zeroOne, "nearest"},
		{"an offset on diamonds", oriented(diamonds, `<group offsetx="-10" offsety="-5">`+walls+`</group>`), none, "#../.#.", ""},
		{"an offset on hexagons", oriented(pointy, `<group offsetx="7" offsety="9">`+csvLayer("walls", "1,0,1,0,0,0")+`</group>`), none, ".../#.#", ""},
		{"an offset on an infinite map", `<map infinite="1" tilewidth="8" tileheight="8"><group offsetx="80">` +
			xmlLayer("walls", `encoding="csv"`, `<chunk x="0" y="0" width="3" height="2">0,1,0,0,0,1</chunk>`) + `</group></map>`, none, zeroOne, "tile 10,0"},
		{"a shadow's offset on an infinite map", `<map infinite="1" tilewidth="8" tileheight="8"><group offsety="8">` +
			xmlLayer("shadows", `encoding="csv"`, `<chunk x="0" y="0" width="3" height="2">0,1,0,0,0,1</chunk>`) + `</group>` +
			xmlLayer("walls", `encoding="csv"`, `<chunk x="0" y="0" width="3" height="2">0,1,0,0,0,1</chunk>`) + `</map>`, none, zeroOne, "unpainted"},
		{"a layer wider than the map", tmx(strings.Replace(csvLayer("walls", "0,1,0,1,0,0,1,1"), `width="3"`, `width="4"`, 1)), none, zeroOne, ""},
		{"a side's property beside the named one", tmx(`<tileset firstgid="1">` + xmlTile(0, "hit_collide_up", "true") + xmlTile(1, "hit", "true") + `</tileset>` + ground),
			opts{Properties: []string{"hit"}}, zeroOne, `--property "hit" --property "hit_collide_up"`},
		{"a cost of another name", tmx(tileWith("moveCost", "4") + ground + walls), none, zeroOne, `"moveCost" is not read`},
		{"a class with no project", tmx(`<tileset firstgid="1"><tile id="1" type="Rock"/></tileset>` + ground + walls), none, zeroOne, "no .tiled-project"},
		{"strength alone", tmx(`<tileset firstgid="1">` + xmlTile(0, "strength", "2") + `</tileset>` + walls), none, zeroOne, "strength"},
		{"infinite", `<map infinite="1" width="99" height="99"><layer name="empty" width="99" height="99"><data encoding="csv"/></layer>` + xmlLayer("walls", `encoding="csv"`,
			`<chunk x="-2" y="-1" width="2" height="1">0,1</chunk><chunk x="0" y="0" width="1" height="1">1</chunk>`) + `</map>`, none, zeroOne, "tile -2,-1"},

		{"JSON", tmj(`{"firstgid":5,"tiles":[{"id":1,"properties":[{"name":"collides","type":"bool","value":true}]}]}`,
			`{"type":"group","layers":[{"type":"tilelayer","width":3,"height":2,"data":[5,6,5, 5,5,2147483654]}]},{"type":"imagelayer","image":"sky.png"}`), none, zeroOne, ""},
		{"JSON before 1.2", tmj(`{"firstgid":1,"tiles":{"0":{}},"tileproperties":{"1":{"solid":true}}}`,
			`{"type":"tilelayer","data":[1,2,1,1,1,2]}`), none, zeroOne, ""},
		{"JSON, infinite", `{"infinite":true,"layers":[{"type":"tilelayer","name":"walls","chunks":[{"x":0,"y":0,"width":3,"height":2,"data":[0,1,0,0,0,1]}]}]}`, none, zeroOne, "4 unpainted cells"},
	}
	for _, compression := range []string{"", "gzip", "zlib", "zstd"} {
		data := packIDs(compression, 0, 1, 0, 0, 0, 1<<31|1)
		layer := fmt.Sprintf(`{"type":"tilelayer","name":"walls","encoding":"base64","compression":%q,"data":"%s"}`, compression, strings.ReplaceAll(data, "/", `\/`))
		readings = append(readings,
			reading{"base64 " + compression, tmx(packedLayer(compression, data)), none, zeroOne, ""},
			reading{"JSON base64 " + compression, tmj("", layer), none, zeroOne, ""})
	}
	return readings
}

func TestTiled(t *testing.T) { checkReadings(t, tiledReadings()) }

func tiledRefusals() []refusal {
	walls := csvLayer("walls", "0,1,0,0,0,1")
	withTile := func(name, value string) string {
		return tmx(`<tileset firstgid="1">` + xmlTile(0, name, value) + `</tileset>` + walls)
	}
	sized := func(input, size string) string { return strings.ReplaceAll(input, `width="3" height="2"`, size) }
	refusals := []refusal{
		{"another orientation", strings.Replace(tmj("", ""), "isometric", "polar", 1), none, `"polar"`},
		{"a lost template off the wall layers", tmx(walls + `<objectgroup><object template="a.tx"/></objectgroup>`), none, `template "a.tx" … separate file`},
		{"no walls", tmx(csvLayer("sky", "0,0,0,0,0,0") + `<objectgroup name="doors"/>`), none, `"sky", "doors" … --layer`},
		{"a property of another name", tmx(tileWith("ge_collide", "true") + csvLayer("a", "2,2,2,2,2,2")), none, `nothing marks … --property "ge_collide"`},
		{"no such property", tmx(walls), opts{Properties: []string{"hard"}}, `no tile, layer or object has the property "hard"`},
		{"tile 0", tmx(walls), opts{Tiles: []int{0}}, "start at 1"},
		{"shapes with no tile size", `<map width="1" height="1"><objectgroup name="walls"><object width="1" height="1"/></objectgroup></map>`, none, "tilewidth"},
		{"many huge shapes", sized(tmx(`<objectgroup name="walls">`+strings.Repeat(`<object width="1e9" height="1e9"/>`, 20)+`</objectgroup>`), `width="100" height="100"`), opts{MaxCells: 10000}, "past the limit"},
		{"other encoding of text", strings.Replace(tmx(csvLayer("\x95\xc7", "")), "UTF-8", "Shift_JIS", 1), none, "Shift_JIS … UTF-8"},
		{"no such layer", tmx(walls), opts{Layers: []string{"rocks"}}, `"rocks" … "walls"`},
		{"too few tiles", tmx(csvLayer("walls", "0,1")), none, `layer "walls" … fewer`},
		{"too many tiles", tmx(csvLayer("walls", "0,0,0,0,0,0,0")), none, "more than"},
		{"bad tile", tmx(csvLayer("walls", "0,-1")), none, `"-1"`},
		{"bad base64", tmx(packedLayer("", "!!!!")), none, "cannot be read"},
		{"part of a tile", tmx(packedLayer("", "AAA=")), none, "truncated"},
		{"other encoding", tmx(xmlLayer("walls", `encoding="hex"`, "00")), none, `"hex"`},
		{"other compression", tmx(packedLayer("lzma", "AAAA")), none, `"lzma"`},
		{"part of a row", tmx(xmlLayer("walls", `encoding="csv"`, `<chunk width="1.5" height="2">0,1,0</chunk>`)), none, "whole number of tiles"},
		{"past the limit", sized(tmx(walls), `width="99999" height="99999"`), none, "limit"},
		{"too short for its size", sized(tmx(walls), `width="30000" height="30000"`), none, "fewer"},
		{"many huge layers", sized(tmx(walls+walls+walls), `width="30000" height="30000"`), none, "layers together"},
		{"size in words", sized(tmx(""), `width="three"`), none, `line 2 … "three"`},
		{"empty and infinite", `<map infinite="1"/>`, none, "no tiles"},
		{"truncated XML", tmx(walls)[:120], none, "line 2"},
		{"truncated JSON", "{\n\"layers\":[", none, "line 2"},
		{"damaged JSON with the keys of a ROS map", `{"image":"a.png","resolution":NaN,"layers":[]}`, none, "JSON"},
		{"JSON of the wrong type", `{"width":"3"}`, none, "width"},
		{"deep groups", tmx(strings.Repeat("<group>", 100) + strings.Repeat("</group>", 100)), none, "nested"},
		{"deep XML", tmx(strings.Repeat("<group>", 100000)), none, "nested"},
		{"deep JSON", `{"layers":` + strings.Repeat("[", 100000), none, "depth"},
		{"a flood of elements", tmx(strings.Repeat("<a/>", 1<<21)), none, "items"},
		{"a flood of JSON values", tmj("", strings.Repeat("0,", 1<<21)+"0"), none, "items"},
		{"entities", `<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>`, none, "entity"},
		{"a tileset", `<tileset name="a"/>`, none, "<tileset>, not a Tiled <map>"},
		{"bad cost", withTile("cost", "0"), none, "tile 0 … cost of 0"},
		{"bad strength", withTile("strength", "1.5"), none, `strength "1.5"`},
		{"bad truth", withTile("collides", "top"), none, `"top"`},
	}
	for _, compression := range []string{"gzip", "zlib", "zstd"} {
		bomb := tmx(packedLayer(compression, packIDs(compression, make([]uint32, 1<<21)...)))
		refusals = append(refusals, refusal{compression + " bomb", bomb, none, "more than its 3×2"})
	}
	return refusals
}

func TestTiledRefusals(t *testing.T) { checkRefusals(t, tiledRefusals()) }

func TestTiledTerrainFromExternalTilesets(t *testing.T) {
	path := writeFiles(t,
		"maps/keep.tmx", tmx(`<tileset firstgid="1" source="../ground.tsx"/><tileset firstgid="3" source="built.tsj"/>`+
			csvLayer("ground", "1,1,1,2,2,2")+`<group>`+csvLayer("built", "0,3,4,0,0,0")+`</group>`+csvLayer("top", "0,0,0,0,0,1")),
		"ground.tsx", `<tileset>`+xmlTile(0, "cost", "2.5")+`</tileset>`,
		"maps/built.tsj", `{"type":"tileset","tiles":[{"id":0,"properties":[{"name":"cost","value":1}]},
			{"id":1,"properties":[{"name":"solid","value":true},{"name":"strength","value":30000000}]}]}`)
	doc := must(mapio.ReadFile(path, none))
	checkDocument(t, doc, "..#/...", "")
	var got []string
	for i := range 6 {
		got = append(got, fmt.Sprint(terrainAt(doc, i%3, i/3)))
	}
	if want := "2.5 1, 1 1, 2.5 30000000, 1 1, 1 1, 2.5 1"; strings.Join(got, ", ") != want || len(doc.Files) != 3 {
		t.Errorf("got %q from the files %q, want %s", got, doc.Files, want)
	}
}
