package mapio_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// A layer holds costs or heights.
type layer interface {
	Bounds() image.Rectangle
	At(image.Point) float64
}

// numbers shows a layer as rows parted by '/'.
func numbers(layer layer) string {
	var rows []string
	for y := range layer.Bounds().Dy() {
		var row []string
		for x := range layer.Bounds().Dx() {
			row = append(row, fmt.Sprint(layer.At(image.Pt(x, y))))
		}
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, "/")
}

// costFiles all hold the same layer.
var costFiles = map[string]string{
	"spaces":           "1 2 0\n3 4 5\n",
	"digits":           "120\n345",
	"CSV from Windows": "\ufeff1,2,0\r\n3,4,5\r\n",
	"decimal commas":   "1,0;2,0;0,0\n3,0;4,0;5,0",
	"NumPy's savetxt":  "1.0e+00 2.0e+00 0.0e+00\n3.0e+00 4.0e+00 5.0e+00",
	"JSON":             "[[1,2,0],[3,4,5]]",
	"column numbers":   "0,1,2\n1,2,0\n3,4,5",
	"column names":     "west,mid,east\n1,2,0\n3,4,5",
	"pandas":           ",0,1,2\n0,1,2,0\n1,3,4,5",
	"a size header":    "2 3\n1 2 0\n3 4 5",
	"a comment":        "# danger\n1 2 0\n3 4 5",
	"a NumPy array":    npyOf("<f8", "(2, 3)", []float64{1, 2, 0, 3, 4, 5}),
	"an ESRI grid":     esriHeader + "1 2 0\n3 4 5",
	"a picture":        "P2 3 2 5 1 2 0 3 4 5",
}

func TestCostFilesAsPeopleSaveThem(t *testing.T) {
	for name, input := range costFiles {
		doc, err := mapio.ReadCosts(strings.NewReader(input), image.Pt(3, 2), none)
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if got := numbers(doc.Costs); got != "1 2 0/3 4 5" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestTheMapsSizeSettlesWhatACostFileMeans(t *testing.T) {
	for _, c := range []struct {
		input string
		size  image.Point
		want  string
	}{
		{"12\n34", image.Pt(2, 2), "1 2/3 4"},
		{"12\n34", image.Pt(1, 2), "12/34"},
		{"2 2\n1 1\n1 1", image.Pt(2, 2), "1 1/1 1"},
		{"2 2\n1 1\n1 1", image.Pt(2, 3), "2 2/1 1/1 1"},
		{"inf NaN\n-nan 1e-9", image.Pt(2, 2), "+Inf NaN/NaN 1e-09"},
	} {
		if got := numbers(must(mapio.ReadCosts(strings.NewReader(c.input), c.size, none)).Costs); got != c.want {
			t.Errorf("%q as %v: got %s, want %s", c.input, c.size, got, c.want)
		}
	}
}

func TestBadCostFiles(t *testing.T) {
	for input, want := range map[string]string{
		"":              "no costs",
		"1 1 1\n1 1 1":  "cost layer is 3×2, but the map is 2×2",
		"# c\n1 1\n1 1": "2×3 … first row is line 1",
		"1 1\n1 -2":     "line 2, column 2 … negative",
		"1 1\n1 -inf":   "line 2, column 2 … negative",
		"1 1\n1 1e60":   "line 2, column 2 … 1e+50",
		"1 1\n1 #":      "'#' is not a number",
		"1 1\n1 many":   `"many" is not a number`,
		"1,1\n,1":       "line 2, column 1 … empty",
		"1 1\n1 1 1":    "unequal",
		"P2 1 2 9\n1 1": "cost layer is 1×2, but the map is 2×2",
		"<map/>":        "a Tiled map, but costs are numbers",
	} {
		_, err := mapio.ReadCosts(strings.NewReader(input), image.Pt(2, 2), none)
		checkError(t, err, want)
	}
}

func TestWeightsAreTheMapsOwnCosts(t *testing.T) {
	doc := read(t, "S 2.5 0\ninf 7 G", weighted)
	checkDocument(t, doc, "S.#/@.G", "0 is read as a wall")
	for name, rules := range map[string]sapper.Rules{"no rules": {}, "the document's": {Terrain: doc.Terrain, Costs: doc.Costs}} {
		finder := must(sapper.NewFinder(doc.Map, rules))
		if r := must(finder.Shortest(t.Context(), sapper.Query{From: doc.Starts[0], To: doc.Goals[0]}, 0)); r.Length != 10.5 {
			t.Errorf("%s: length %g, want 10.5", name, r.Length)
		}
	}
	if doc := read(t, "110\n011", weighted); doc.Costs != nil {
		t.Errorf("a map of 0 and 1 has the layer %s", numbers(doc.Costs))
	}
}

func TestARasterTakesLittleMoreThanItsLayer(t *testing.T) {
	const side = 400
	var raster []byte
	for i := range side * side {
		raster = fmt.Appendf(raster, "%.4f%c", 1+math.Sqrt(float64(i)), " \n"[(i%side+1)/side])
	}
	text := string(raster)
	if bytes := allocated(func() { read(t, text, weighted) }); bytes > uint64(4*len(text)+16*side*side) {
		t.Errorf("%d bytes of text took %d to read", len(text), bytes)
	}
}

func TestMarksAreFloorAndAreListed(t *testing.T) {
	doc := read(t, "SP#\n>P#", opts{Marks: "P>x"})
	checkDocument(t, doc, "S.#/..#", "")
	if len(doc.Marks) != 2 || !slices.Equal(doc.Marks['P'], []image.Point{{1, 0}, {1, 1}}) || !slices.Equal(doc.Marks['>'], []image.Point{{0, 1}}) {
		t.Errorf("got %v", doc.Marks)
	}
}
