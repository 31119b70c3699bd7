package mapio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// These are the tests of Tiled's geometry. A cell is 10 pixels wide and high, unless it is a diamond or a hexagon.

func wallObjects(objects string) string {
	return `<objectgroup name="walls">` + objects + `</objectgroup>`
}

// shapedTile makes a tileset in which the global ID 1 has a collision shape.
func shapedTile(attributes, children, shape string) string {
	return fmt.Sprintf(`<tileset firstgid="1" %s>%s<tile id="0"><objectgroup>%s</objectgroup></tile></tileset>`, attributes, children, shape)
}

func oriented(attributes, content string) string {
	return strings.Replace(tmx(content), `orientation="orthogonal" width="3" height="2" tilewidth="10" tileheight="10"`, `width="3" height="2" `+attributes, 1)
}

const (
	diamonds = `orientation="isometric" tilewidth="20" tileheight="10"`
	pointy   = `orientation="hexagonal" tilewidth="14" tileheight="12" hexsidelength="6" staggeraxis="y" staggerindex="odd"`
	flat     = `orientation="hexagonal" tilewidth="12" tileheight="14" hexsidelength="6" staggeraxis="x" staggerindex="even"`
)

func shapeReadings() []reading {
	// A tile of 2×2 cells, with a shape on its top right one.
	large := shapedTile(`tilewidth="20" tileheight="20"`, "", `<object x="11" y="1" width="8" height="8"/>`)
	atBottomLeft := func(gid uint32) string { return csvLayer("trees", fmt.Sprintf("0,0,0,%d,0,0", gid)) }
	const across, down, diagonally = 1 << 31, 1 << 30, 1 << 29
	dot := func(x, y int) string { return fmt.Sprintf(`<object x="%d" y="%d" width="2" height="2"/>`, x-1, y-1) }
	notSolid := xmlProperty("solid", "false")
	return []reading{
		{"rectangle", tmx(wallObjects(`<object x="10" y="-50" width="20" height="60"/>`)), none, ".##/...", ""},
		{"a centre on the edge", tmx(wallObjects(`<object x="5" y="15" width="10" height="1"/>`)), none, ".../##.", ""},
		{"turned", tmx(wallObjects(`<object x="20" y="0" width="20" height="10" rotation="90"/>`)), none, ".#./.#.", ""},
		{"ellipse", tmx(wallObjects(`<object x="3" y="3" width="24" height="24"><ellipse/></object>`)), none, ".#./###", ""},
		{"capsule", tmx(wallObjects(`<object x="4" y="4" width="60" height="60"><capsule/></object><object x="4" y="4" width="22" height="8"><capsule/></object>`)), none, ".#./.##", ""},
		{"polygon with a notch", tmx(wallObjects(`<object x="1" y="1"><polygon points="0,0 28,0 28,18 20,18 14,6 8,18 0,18"/></object>`)), none, "###/#.#", ""},
		{"a slope through the centres", tmx(wallObjects(`<object><polygon points="0,0 20,20 0,20"/></object>`)), none, "#../##.", ""},
		{"lines, points and thin shapes", tmx(wallObjects(dot(5, 5) + dot(10, 10) + `<object><polyline points="0,0 30,0 30,20"/></object><object x="5" y="5"><point/></object>`)), none, "#../...", "3 of its 4 shapes"},
		{"offset", tmx(`<group offsetx="10"><objectgroup name="walls" offsety="10">` + dot(5, 5) + `</objectgroup></group>`), none, ".../.#.", ""},
		{"an object's own property", tmx(`<objectgroup>` + dot(5, 5) + `<object x="10" width="10" height="10">` + xmlProperty("solid", "true") + `</object></objectgroup>`), none, ".#./...", ""},
		{"a false object among walls", tmx(wallObjects(dot(5, 5) + `<object x="10" width="10" height="10">` + notSolid + `</object>`)), none, "#../...", ""},
		{"an object's cost", tmx(wallObjects(dot(5, 5)) + `<objectgroup><object width="30" height="10">` + xmlProperty("cost", "4") + `</object></objectgroup>`), none, "#../...", "cost of an object is not read"},
		{"a named layer of objects", tmx(`<objectgroup name="rocks">` + dot(25, 15) + `</objectgroup>`), opts{Layers: []string{"rocks"}}, ".../..#", ""},
		{"a lost template off the wall layers", tmx(wallObjects(dot(5, 5)) + `<objectgroup><object template="a.tx"/></objectgroup>`), none, "#../...", "skipped"},

		{"collision shape", tmx(shapedTile("", "", dot(5, 5)) + csvLayer("ground", "2,1,2,2,2,1")), none, zeroOne, ""},
		{"collision shape beside a wall layer", tmx(shapedTile("", "", dot(5, 5)) + csvLayer("ground", "2,1,2,2,2,2") + csvLayer("walls", "0,0,0,0,0,2")), none, zeroOne, ""},
		{"collision shape beside a named layer", tmx(shapedTile("", "", dot(5, 5)) + csvLayer("ground", "2,1,2,2,2,2") + csvLayer("rocks", "0,0,0,0,0,2")), opts{Layers: []string{"rocks"}}, zeroOne, "make walls too"},
		{"collision shape on a false layer", tmx(shapedTile("", "", dot(5, 5)) + `<group>` + notSolid + csvLayer("", "1,1,1,1,1,1") + `</group>` + csvLayer("walls", "0,2,0,0,0,2")), none, zeroOne, ""},
		{"a false collision shape", tmx(shapedTile("", "", `<object width="10" height="10">`+notSolid+`</object>`) + csvLayer("", "1,1,1,1,1,1") + csvLayer("walls", "0,2,0,0,0,2")), none, zeroOne, ""},
		{"collision shape off the centre", tmx(shapedTile("", "", dot(1, 1)) + csvLayer("ground", "1,1,1,1,1,1")), none, ".../...", "--tile 1"},
		{"large tile", tmx(large + atBottomLeft(1)), none, ".#./...", ""},
		{"flipped across", tmx(large + atBottomLeft(across|1)), none, "#../...", ""},
		{"flipped down", tmx(large + atBottomLeft(down|1)), none, ".../.#.", ""},
		{"flipped diagonally", tmx(large + atBottomLeft(diagonally|1)), none, ".../#..", ""},
		{"turned clockwise", tmx(large + atBottomLeft(diagonally|across|1)), none, ".../.#.", ""},
		{"drawn at an offset", tmx(shapedTile("", `<tileoffset x="20" y="-10"/>`, dot(5, 5)) + atBottomLeft(1)), none, "..#/...", ""},
		{"drawn to fit the cell", tmx(shapedTile(`tilewidth="100" tileheight="100" tilerendersize="grid"`, "", dot(50, 50)) + atBottomLeft(1)), none, ".../#..", ""},
		{"a tile with its own image", tmx(`<tileset firstgid="1" tilewidth="99" tileheight="99"><tile id="0"><image width="10" height="20"/><objectgroup>` + dot(5, 5) + `</objectgroup></tile></tileset>` + atBottomLeft(1)), none, "#../...", ""},

		{"tile as a wall object", tmx(large + wallObjects(`<object gid="1" x="10" y="10" width="20" height="10"/>`)), none, ".##/...", ""},
		{"tile as an object, by its shape", tmx(large + `<objectgroup><object gid="1" x="10" y="20"/></objectgroup>`), none, "..#/...", ""},
		{"tile as a flipped object", tmx(large + `<objectgroup><object gid="2147483649" x="10" y="20"/></objectgroup>`), none, ".#./...", ""},
		{"tile as a turned object", tmx(large + `<objectgroup><object gid="1" x="0" y="0" rotation="90"/></objectgroup>`), none, ".../.#.", ""},
		{"tile aligned by its top right", tmx(shapedTile(`objectalignment="topright"`, "", dot(5, 5)) + `<objectgroup><object gid="1" x="30" y="10"/></objectgroup>`), none, ".../..#", ""},

		{"isometric object", oriented(diamonds, wallObjects(`<object x="10" y="10" width="20" height="10"/>`)), none, ".../.##", ""},
		{"isometric tile object", oriented(diamonds, shapedTile("", "", dot(10, 5))+`<objectgroup><object gid="1" x="20" y="10"/></objectgroup>`), none, ".#./...", ""},
		{"isometric collision shape", oriented(diamonds, shapedTile(`tilewidth="20" tileheight="30"`, `<grid orientation="isometric" width="20" height="10"/>`, dot(5, 5))+atBottomLeft(1)), none, ".../#..", ""},
		{"hexagons in rows", oriented(pointy, wallObjects(dot(7, 6)+dot(28, 15))), none, "#../.#.", ""},
		{"hexagons in columns", oriented(flat, wallObjects(dot(15, 7)+dot(24, 28))), none, ".#./..#", ""},
		{"collision shapes on hexagons", oriented(pointy, shapedTile("", "", dot(7, 6))+csvLayer("ground", "2,1,2,2,2,1")), none, zeroOne, ""},

		{"JSON objects", tmj("", `{"type":"objectgroup","name":"fence","properties":[{"name":"collides","value":true}],"objects":[`+
			`{"x":10,"y":0,"width":10,"height":10,"ellipse":true},{"x":20,"y":10,"polygon":[{"x":0,"y":0},{"x":20,"y":0},{"x":0,"y":20}]}]}`), none, zeroOne, ""},
		{"JSON collision shape", tmj(`{"firstgid":1,"tiles":[{"id":0,"objectgroup":{"objects":[{"x":8,"y":3,"width":4,"height":4}]}}]}`, `{"data":[2,1,2,2,2,1]}`), none, zeroOne, ""},
	}
}

func TestTiledShapes(t *testing.T) { checkReadings(t, shapeReadings()) }

func TestAWallObjectKeepsItsStrength(t *testing.T) {
	doc := read(t, tmx(wallObjects(`<object width="10" height="10">`+xmlProperty("strength", "3")+`</object>`)), none)
	if _, strength := terrainAt(doc, 0, 0); strength != 3 {
		t.Errorf("got a strength of %d", strength)
	}
}

func TestTiledTemplates(t *testing.T) {
	path := writeFiles(t,
		"keep.tmx", tmx(wallObjects(`<object template="parts/bar.tx" x="0" y="0"/><object template="parts/bar.tx" x="20" y="10" width="10"/>`)+
			`<objectgroup><object template="parts/rock.tj" x="0" y="20"/></objectgroup>`),
		"parts/bar.tx", `<template><object width="20" height="10"/></template>`,
		"parts/rock.tj", `{"type":"template","tileset":{"firstgid":1,"source":"../rocks.tsx"},"object":{"gid":3}}`,
		"rocks.tsx", `<tileset>`+xmlTile(2, "collides", "true")+`</tileset>`)
	checkDocument(t, must(mapio.ReadFile(path, none)), "##./#.#", "")
	_, err := mapio.Read(strings.NewReader(tmx(wallObjects(`<object template="bar.tx"/>`))), none)
	checkError(t, err, `template "bar.tx" … separate file`)
}

func TestHexagonalMapsImplyTheirLayout(t *testing.T) {
	for _, c := range []struct {
		axis, index string
		x, y        int // of the one chunk
		want        sapper.Moves
	}{
		{"y", "odd", 0, 0, sapper.HexOddR}, {"y", "even", 0, 0, sapper.HexEvenR}, {"x", "odd", 0, 0, sapper.HexOddQ}, {"x", "even", 0, 0, sapper.HexEvenQ},
		{"y", "odd", 0, -3, sapper.HexEvenR}, {"y", "odd", -3, 0, sapper.HexOddR}, {"x", "even", 5, 2, sapper.HexOddQ},
	} {
		input := fmt.Sprintf(`{"orientation":"hexagonal","staggeraxis":%q,"staggerindex":%q,"infinite":true,`+
			`"layers":[{"name":"walls","chunks":[{"x":%d,"y":%d,"width":1,"height":1,"data":[1]}]}]}`, c.axis, c.index, c.x, c.y)
		if got := read(t, input, none).Moves; got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
