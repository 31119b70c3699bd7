package mapio_test

import (
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"strings"
	"testing"

	"github.com/sapper/sapper/mapio"
)

// npyOf writes an array as numpy.save does. A shape that opens with F is in Fortran's order.
func npyOf(dtype, shape string, items any) string {
	shape, isFortran := strings.CutPrefix(shape, "F")
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }", dtype, map[bool]string{false: "False", true: "True"}[isFortran], shape)
	var order binary.ByteOrder = binary.LittleEndian
	if dtype[0] == '>' {
		order = binary.BigEndian
	}
	return fmt.Sprintf("\x93NUMPY\x01\x00v\x00%-117s\n%s", header, must(binary.Append(nil, order, items)))
}

const esriHeader = "ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 10\nNODATA_value -1\n"

func esriWith(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(esriHeader)
}

func withNoData(value float64) opts { return opts{Weighted: true, NoData: &value} }

// A raster is a reading, with the numbers of its cost layer.
type raster struct {
	reading
	costs string
}

func rasters() []raster {
	const kinds, costs = ".@./...", "1 NaN 0/0.5 4 5"
	nan := math.NaN()
	return []raster{
		{reading{"no data", "1 -1 0\n0.5 4 5", withNoData(-1), kinds, ""}, costs},
		{reading{"no data as a digit", "190\n245", withNoData(9), kinds, ""}, "1 NaN 0/2 4 5"},
		{reading{"no data as 0", "1 0 2", withNoData(0), ".@.", ""}, "1 NaN 2"},
		{reading{"no data as NaN", "1 nan 0\n0.5 4 5", withNoData(nan), kinds, ""}, costs},
		{reading{"no data as minus infinity", "1 -inf 0\n0.5 4 5", withNoData(math.Inf(-1)), kinds, ""}, costs},
		{reading{"no data at the end of a float32", "1 -3.40282346639e+38 0\n0.5 4 5", withNoData(-3.4028235e38), kinds, ""}, costs},
		{reading{"0 as a wall", "2 0", weighted, ".#", "--nodata"}, "2 1"},
		{reading{"0 named as a wall", "2 0", opts{Weighted: true, Wall: "0"}, ".#", ""}, "2 1"},
		{reading{"tiny costs", "1e-9,0.0007", weighted, "..", ""}, "1e-09 0.0007"},
		{reading{"missing values of other languages", "[[null, 2], [None, NA]]", weighted, "@./@@", ""}, "NaN 2/NaN NaN"},
		{reading{"a column with infinity on top", "inf\n2\n15", weighted, "@/./.", ""}, "+Inf/2/15"},
		{reading{"a column with no data", "12\n-1", withNoData(-1), "./@", ""}, "12/NaN"},
		{reading{"empty cells of pandas", "2,,3", opts{Weighted: true, Bedrock: " "}, ".@.", ""}, "2 1 3"},
		{reading{"labels of pandas", ",0,1,2\n0,1.5,2,3\n1,2,4,", opts{Weighted: true, Bedrock: " "}, ".../..@", "skipped as labels"}, "1.5 2 3/2 4 1"},
		{reading{"labels of R", `"","V1","V2"` + "\n\"1\",2,NA\n\"2\",4,5", weighted, ".@/..", "skipped as labels"}, "2 NaN/4 5"},
		{reading{"labels after a spreadsheet", ",0.0,1,\n \n0,5,6,\n1.0,7,8,\n,,,", weighted, "../..", "skipped as labels"}, "5 6/7 8"},
		{reading{"labels round 0 and 1", ",0,1,2\n0,0,1,0\n1,0,0,1", none, zeroOne, "skipped as labels"}, ""},
		{reading{"a column that counts", "1,5\n2,5\n3,5\n4,5", opts{Weighted: true, FirstLine: 1}, "../../../..", ""}, "1 5/2 5/3 5/4 5"},
		{reading{"empty cells at the ends", "5,6,\n3,4,", weighted, "../..", "--bedrock ' '"}, "5 6/3 4"},
		{reading{"missing in a spreadsheet", "2,#N/A", weighted, ".@", ""}, "2 NaN"},
		{reading{"a marker in a title", "null: 255\n1 255 1\n2 3 1", weighted, ".../...", "--nodata=255"}, "1 255 1/2 3 1"},
		{reading{"a size in a title", "ncols=3 nrows=2\n1 5 1\n2 3 1", weighted, ".../...", "title"}, "1 5 1/2 3 1"},
		{reading{"a marker that is not named", "1.5,3.4e38", weighted, "..", "--nodata=3.4e+38"}, "1.5 3.4e+38"},

		{reading{"array", npyOf("<f8", "(2, 3)", []float64{1, nan, 0, 0.5, 4, 5}), withNoData(nan), kinds, ""}, costs},
		{reading{"array by columns", npyOf(">f4", "F(2, 3)", []float32{1, 0.5, -0.1, 4, 0, 5}), withNoData(-0.1), kinds, ""}, costs},
		{reading{"array of one band", npyOf("<i2", "(1, 1, 3)", []int16{300, -9999, 0}), withNoData(-9999), ".@.", ""}, "300 NaN 0"},
		{reading{"array of half floats", npyOf(">f2", "(1, 3)", []uint16{0x3e00, 0x7c00, 0x0001}), weighted, ".@.", ""}, "1.5 +Inf 5.960464477539063e-08"},
		{reading{"array from another writer", "\x93NUMPY\x03\x00\x37\x00\x00\x00" + `{"shape":(1L,2L),"fortran_order":False,"descr":"i1"}  ` + "\n\x02\x7f", weighted, "..", ""}, "2 127"},
		{reading{"array of booleans", npyOf("|b1", "(2, 3)", []bool{false, true, false, false, false, true}), none, zeroOne, ""}, ""},
		{reading{"array under a legend", npyOf("<i8", "(1, 3)", []int64{0, 1, 2}), opts{Wall: "0", Bedrock: "2"}, "#.@", ""}, ""},
		{reading{"array of tiles that ends like DOS text", npyOf("|u1", "(1, 1, 2)", []uint8{200, 0x1a}), opts{Tiles: []int{26}}, ".#", ""}, ""},

		{reading{"grid", esriHeader + "1 -1 0\n0.5 4 5\n", none, kinds, ""}, costs},
		{reading{"grid, said to be weighted", esriHeader + "1 -1 0\n0.5 4 5\n", weighted, kinds, ""}, costs},
		{reading{"grid in lines of any length", strings.ToUpper(esriWith("\n", " \r\n", " ", "\t")) + " 1\r\n -1.0 0 0,5\r\n4 5", none, kinds, ""}, costs},
		{reading{"grid with a positive marker", esriWith("-1", "255") + "1 255 0 0.5 4 5", none, kinds, ""}, costs},
		{reading{"grid with NaN", esriWith("-1", "nan") + "1 nan 0 0.5 4 5", none, kinds, ""}, costs},
		{reading{"grid from Microsoft's C", esriWith("-1", "1.#QNAN") + "1 -1.#IND00 1.#INF -nan(ind) 4 5", none, ".@@/@..", ""}, "1 NaN +Inf/NaN 4 5"},
		{reading{"grid in minutes of arc", esriWith("cellsize 10", "cellsize 0.1667", "200", "50") + "1 -1 0 0.5 4 5", none, kinds, "degrees"}, costs},
		{reading{"grid of the globe", esriWith("cellsize 10", "cellsize 120", "200", "-90", "100", "-180") + "1 -1 0 0.5 4 5", none, kinds, "degrees"}, costs},
		{reading{"grid of a room", esriWith("cellsize 10", "cellsize 0.5", "200", "0", "100", "0") + "1 -1 0 0.5 4 5", none, kinds, ""}, costs},
		{reading{"grid with no marker", esriWith("NODATA_value -1\n", "") + "1 -9999 0 0.5 4 5", none, kinds, "0 is a cost"}, costs},
		{reading{"grid with a second marker", esriHeader + "1 -1 7 2 2 2", opts{NoData: new(7.0)}, ".@@/...", ""}, "1 NaN NaN/2 2 2"},
		{reading{"grid of 0 and 1", esriHeader + "0 1 0 0 0 1", none, ".../...", "--floor '0' --wall '1'"}, "0 1 0/0 0 1"},
		{reading{"grid under a legend", esriHeader + "0 1 -1 0 0 1", opts{Floor: "0", Wall: "1"}, ".#@/..#", ""}, "1 1 NaN/1 1 1"},
		{reading{"grid whose header is skipped", esriHeader + "0 1 0\n0 0 1", opts{FirstLine: 7}, zeroOne, ""}, ""},
		{reading{"grid in degrees", esriWith("cellsize 10", "dx 0.001\ndy 0.001", "200", "50") + "1 -1 0 0.5 4 5", none, kinds, "degrees"}, costs},

		{reading{"greys", "P5 3 1 255\n\x01\xc8\x00", weighted, "..#", "--nodata"}, "1 200 1"},
		{reading{"greys below 255", "P2 3 1 9 2 9 0", withNoData(9), ".@.", ""}, "2 NaN 0"},
		{reading{"greys up to 1000", "P2 3 1 1000 2 999 1000", weighted, "...", ""}, "2 999 1000"},
		{reading{"greys of 4 bits", rawPNG(2, 1, 4, 0, "", []byte("\x00\x3f")), weighted, "..", ""}, "3 15"},
		{reading{"greys of 16 bits", rawPNG(2, 1, 16, 0, "", []byte("\x00\x00\x03\xff\xff")), weighted, "..", ""}, "3 65535"},
		{reading{"clear pixels and colours", pngOf("-_b"), weighted, ".@.", "in colour"}, "150 NaN 29"},
	}
}

func TestRasters(t *testing.T) {
	for _, r := range rasters() {
		t.Run(r.name, func(t *testing.T) {
			doc := read(t, r.input, r.opts)
			if checkDocument(t, doc, r.want, r.note); numbers(doc.Costs) != r.costs {
				t.Errorf("got the costs %s, want %s", numbers(doc.Costs), r.costs)
			}
		})
	}
}

func rasterRefusals() []refusal {
	array := npyOf("<f8", "(1, 2)", []float64{2, -1})
	return []refusal{
		{"a negative cost", "2 -1 -1", weighted, "column 2 … negative … --nodata=-1"},
		{"labels that do not count", ",0,1\n4,5,6\n9,7,8", weighted, "line 1, column 1 … table with labels"},
		{"several negative costs", "2 -1 -3", weighted, "column 2 … one value alone"},
		{"no data without weights", "2 -1", opts{NoData: new(-1.0)}, "--weighted"},

		{"negative in an array", array, weighted, "cell 1,0 … --nodata=-1"},
		{"truncated array", array[:len(array)-1], weighted, "truncated … 16 bytes"},
		{"array too short for its size", npyOf("<f8", "(30000, 30000)", []byte{}), none, "truncated"},
		{"array past the limit", npyOf("|u1", "(99999, 99999)", []byte{}), none, "limit"},
		{"array of records", strings.Replace(npyOf("<i4", "(1, 1)", make([]byte, 4)), "'<i4'", "[('a'", 1), none, `"structured" … astype`},
		{"an empty row of costs", "7,5\n,\n3,4", opts{Weighted: true}, "line 2 … spacing, or a row of missing numbers"},
		{"an empty first row", ",\n7,5\n3,4", opts{Weighted: true}, "line 1 … spacing"},
		{"array of objects", npyOf("|O", "(1, 1)", []byte{0}), none, `"|O" … astype`},
		{"damaged header", strings.Replace(array, "shape", "shade", 1), none, "header is damaged … numpy.save"},
		{"huge header", "\x93NUMPY\x02\x00\xff\xff\xff\x7f", none, "header is damaged"},

		{"short grid", esriHeader + "1 2 3 4 5", none, "ends after 5 numbers … 6"},
		{"long grid", esriHeader + "1 2 3\n4 5 6\n7", none, "line 9 … more than the 6"},
		{"grid too short for its size", esriWith(" 3\n", " 30000\n", " 2\n", " 30000\n"), none, "truncated"},
		{"word in a grid", esriHeader + "1 2 3\n4 x 6", none, `line 8 … "x"`},
		{"negative in a grid", esriHeader + "1 2 3\n4 -5 6", none, "cell 1,1 … --nodata=-5"},
		{"grid with no cell size", esriWith("cellsize 10\n", "") + "1 2 3 4 5 6", none, "lacks cellsize"},
		{"grid with a keyword twice", "nrows 2\n" + esriHeader, none, "line 3 … nrows twice"},
		{"oblong cells", esriWith("cellsize 10", "dx 10\ndy 20") + "1 2 3 4 5 6", none, "10 wide and 20 high … --oblong"},
		{"cells of no height", esriWith("cellsize 10", "dx 10\ndy 0") + "1 2 3 4 5 6", opts{Oblong: true}, "dy/dx must be"},
		{"grid under a title", "Slopes of the valley\n" + esriHeader + "1 2 3\n4 5 6", weighted, "ESRI grid … above"},
		{"grid from a spreadsheet", esriWith(" ", ",") + "1,2,3\n4,5,6", weighted, "ESRI grid … commas"},
	}
}

func TestRasterRefusals(t *testing.T) { checkRefusals(t, rasterRefusals()) }

func TestAGridsWorld(t *testing.T) {
	want := mapio.World{Resolution: 10, OriginX: 100, OriginY: 200, Size: image.Pt(3, 2), FromTop: true}
	for _, header := range []string{esriHeader, esriWith("xllcorner 100", "xllcenter 105", "yllcorner 200", "yllcenter 205")} {
		doc := read(t, header+"1 2 3 4 5 6", none)
		if cost, _ := terrainAt(doc, 2, 1); *doc.World != want || doc.Occupancy || cost != 6 {
			t.Errorf("got %+v, occupancy %v, and a last cost of %g", doc.World, doc.Occupancy, cost)
		}
	}
}

func TestPointsOnAGridsLinesGoAsInGDAL(t *testing.T) {
	world := read(t, esriHeader+"1 2 3 4 5 6", none).World
	for at, want := range map[[2]float64]string{
		{100, 220}: "(0,0)", {110, 210}: "(1,1)", {129, 200}: "(2,1)", {130, 210}: "outside", {100, 220.1}: "outside", {100, 199.9}: "outside",
	} {
		checkParts(t, fmt.Sprint(world.Cell(at[0], at[1])), strings.Replace(want, ")", ") <nil>", 1))
	}
}

func TestAGridOfOblongCells(t *testing.T) {
	doc := read(t, esriWith("cellsize 10", "dx 10\ndy 40", "yllcorner 200", "yllcenter 220")+"1 2 3 4 5 6", opts{Oblong: true})
	x, y := doc.World.Centre(image.Pt(2, 0))
	if doc.CellWidth != 1 || doc.CellHeight != 4 || x != 125 || y != 260 {
		t.Errorf("the cells are %g×%g, and 2,0 is at %g,%g", doc.CellWidth, doc.CellHeight, x, y)
	}
	if cell, err := doc.World.Cell(101, 239); cell != image.Pt(0, 1) || err != nil {
		t.Errorf("101,239 is in %v, %v", cell, err)
	}
	_, err := doc.World.Cell(101, 281)
	checkError(t, err, "100,200 to 130,280")
}
