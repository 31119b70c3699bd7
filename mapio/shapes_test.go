package mapio_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/sapper/sapper"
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
		{"capsule", tmx(wallObjects(`<object x="4" y="4" width="60" height="60"><capsule/></object><object x="4" y="4" width="22" height="8"><capsule/></object>`)), none, ".#./.## 0,0-0,1", ""},
		{"polygon with a notch", tmx(wallObjects(`<object x="1" y="1"><polygon points="0,0 28,0 28,18 20,18 14,6 8,18 0,18"/></object>`)), none, "###/#.#", ""},
		{"a slope through the centres", tmx(wallObjects(`<object><polygon points="0,0 20,20 0,20"/></object>`)), none, "#../##.", ""},
		{"shapes in nobody's way", tmx(wallObjects(dot(5, 5) + dot(10, 10) + `<object><polyline points="0,0 30,0 30,20"/></object><object x="5" y="5"><point/></object>`)), none, "#../...", "3 of its 4 shapes"},
		{"a line through centres", tmx(wallObjects(`<object x="15" y="0"><polyline points="0,0 0,15 20,15"/></object>`)), none, ".#./.##", ""},
		{"a line along sides", tmx(wallObjects(`<object x="10"><polyline points="0,0 0,10 20,10"/></object>`)), none, ".../... 0,0-1,0 1,0-1,1 2,0-2,1", ""},
		{"a line drawn by hand", tmx(wallObjects(`<object x="18" y="-1"><polyline points="0,0 3,9 1,22"/></object>`)), none, ".../... 1,0-2,0 1,1-2,1", ""},
		{"thin shapes", tmx(wallObjects(`<object x="9" width="2" height="10"/><object x="20" y="10" height="10"/><object x="2" y="9" width="6" height="2"><ellipse/></object>`)), none, ".../... 0,0-1,0 0,0-0,1 1,1-2,1", ""},
		{"a thin shape beside a later wall", tmx(wallObjects(`<object x="9" width="2" height="20"/>`) + csvLayer("walls", "0,1,0,0,0,0")), none, ".#./... 0,1-1,1", ""},
		{"a thin part of a thick shape", tmx(wallObjects(`<object><polygon points="0,0 10,0 10,9 20,9 20,11 0,11"/></object>`)), none, "#../... 1,0-1,1", ""},
		{"a line among hexagons", oriented(pointy, wallObjects(`<object x="14"><polyline points="0,0 0,9 7,12"/></object>`)), none, ".../... 0,0-1,0 1,0-0,1", ""},
		{"a line in JSON", tmj("", `{"type":"objectgroup","name":"walls","objects":[{"x":10,"y":0,"polyline":[{"x":0,"y":0},{"x":0,"y":10}]}]}`), none, ".../... 0,0-1,0", ""},
		{"a collision shape along a side", tmx(shapedTile("", "", `<object y="8" width="10" height="2"/>`) + csvLayer("", "1,2,1,1,2,2")), none, ".../... 0,0-0,1 2,0-2,1", ""},
		{"a wall's own thin shape", tmx(shapedTile("", "", `<object y="8" width="10" height="2"/>`) + csvLayer("walls", "1,0,0,0,0,0")), none, "#../...", ""},
		{"a collision shape at an offset", tmx(shapedTile("", "", dot(2, 5)) + `<group offsetx="13">` + csvLayer("", "1,2,2,2,1,2") + `</group>`), none, zeroOne, ""},
		{"oblique", oriented(`orientation="oblique" skewx="10" tilewidth="10" tileheight="10"`, wallObjects(`<object x="14" width="20" height="8" rotation="90"/>`)), none, "#../...", ""},
		{"oblique and upright", oriented(`orientation="oblique" skewx="10" skewy="3" tilewidth="10" tileheight="10"`, wallObjects(dot(15, 5)+dot(25, 15))), none, zeroOne, ""},
		{"staggered rows", oriented(`orientation="staggered" staggeraxis="y" staggerindex="odd" tilewidth="20" tileheight="10"`, wallObjects(dot(30, 5)+dot(60, 10))), none,
			zeroOne + " 0,0-1,0 1,0-2,0 0,1-1,1 1,1-2,1", "staggered"},
		{"staggered columns", oriented(`orientation="staggered" staggeraxis="x" staggerindex="even" tilewidth="20" tileheight="10"`, wallObjects(dot(20, 5)+dot(30, 20))), none,
			zeroOne + " 0,0-0,1 1,0-1,1 2,0-2,1", "staggered"},
		{"offset", tmx(`<group offsetx="10"><objectgroup name="walls" offsety="10">` + dot(5, 5) + `</objectgroup></group>`), none, ".../.#.", ""},
		{"an object's own property", tmx(`<objectgroup>` + dot(5, 5) + `<object x="10" width="10" height="10">` + xmlProperty("solid", "true") + `</object></objectgroup>`), none, ".#./...", ""},
		{"a false object among walls", tmx(wallObjects(dot(5, 5) + `<object x="10" width="10" height="10">` + notSolid + `</object>`)), none, "#../...", ""},
		{"a named layer of objects", tmx(`<objectgroup name="rocks">` + dot(25, 15) + `</objectgroup>`), opts{Layers: []string{"rocks"}}, ".../..#", ""},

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

func TestObjectsGiveTheirCostAndStrength(t *testing.T) {
	box := func(x, width int, name, value string) string {
		return fmt.Sprintf(`<object x="%d" width="%d" height="10">%s</object>`, x, width, xmlProperty(name, value))
	}
	doc := read(t, tmx(tileWith("cost", "7")+wallObjects(box(0, 10, "strength", "3"))+`<objectgroup name="mud">`+
		box(0, 30, "cost", "4")+box(20, 10, "cost", "2")+box(0, 30, "cost", "9 gold")+`<object gid="2" y="20"/></objectgroup>`), none)
	checkDocument(t, doc, "#../...", `"9 gold" is not a number`)
	var got []string
	for i := range 5 {
		got = append(got, fmt.Sprint(terrainAt(doc, i%3, i/3)))
	}
	if want := "4 3, 4 1, 2 1, 7 1, 1 1"; strings.Join(got, ", ") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}

func TestLayersGiveTheirCost(t *testing.T) {
	doc := read(t, tmx(tileWith("cost", "7")+`<group>`+xmlProperty("cost", "3")+csvLayer("", "1,2,0,0,0,0")+objects(`<object y="10" width="10" height="10"/>`)+`</group>`), none)
	for i, want := range []float64{3, 7, 1, 3} {
		if got, _ := terrainAt(doc, i%3, i/3); got != want {
			t.Errorf("cell %d: got %v, want %v", i, got, want)
		}
	}
}

// On an open staggered map, a route is as long as its ends are apart along the diamonds' two axes.
func TestStaggeredMapsHaveFourNeighbours(t *testing.T) {
	for i := range 4 {
		axis, index := "xy"[i%2:][:1], []string{"odd", "even"}[i/2]
		doc := read(t, fmt.Sprintf(`<map orientation="staggered" staggeraxis=%q staggerindex=%q width="5" height="5" tilewidth="8" tileheight="4">%s</map>`, axis, index, wallObjects("")), none)
		inHalves := func(p image.Point) image.Point {
			if axis == "x" {
				p = image.Pt(p.Y, p.X)
			}
			return image.Pt(2*p.X+(p.Y+i/2)%2, p.Y)
		}
		finder := must(sapper.NewFinder(doc.Map, sapper.Rules{Moves: doc.Moves}))
		for j := range 25 * 25 {
			q := sapper.Query{From: image.Pt(j%5, j/5%5), To: image.Pt(j/25%5, j/125)}
			apart := inHalves(q.To).Sub(inHalves(q.From))
			if got := must(finder.Shortest(t.Context(), q, 0)).Length; got != float64(max(apart.X, -apart.X, apart.Y, -apart.Y)) {
				t.Fatalf("%s %s, %v: got %g", axis, index, q, got)
			}
		}
	}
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
