package mapio_test

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/mapio"
)

// pointLists each hold the point 1,2, on the line given.
var pointLists = map[string]int{
	"1 2":                             1,
	"# posts\r\n\r\n 1,2 # why\r\n":   3,
	"\"x\";\"y\"\r\"1\";2.0;\r;;":     2,
	"Y,X\n2,1":                        2,
	"row col\n2 1":                    2,
	"tile_x,tile_y\n1,2":              2,
	",x,y\n0,1,2":                     2,
	"id y x\n7 2 1":                   2,
	"name\tx\ty\tnote\n\t1\t2\t":      2,
	"Post,X,Y\n\"Gate #2, west\",1,2": 2,
	toUTF16("x\ty\n1\t2\n", false):    2,
}

func TestPoints(t *testing.T) {
	for input, line := range pointLists {
		if got, err := mapio.ReadPoints(strings.NewReader(input), nil); err != nil || !slices.Equal(got, []mapio.ListedPoint{{At: image.Pt(1, 2), Line: line}}) {
			t.Errorf("%q: got %v, %v", input, got, err)
		}
	}
	world := &mapio.World{Resolution: 0.5, OriginX: -1, Size: image.Pt(4, 3)}
	if got := must(mapio.ReadPoints(strings.NewReader("-0.9 0.1"), world)); got[0].At != image.Pt(0, 2) {
		t.Errorf("in metres: got %v", got)
	}
}

func TestPointRefusals(t *testing.T) {
	for input, want := range map[string]string{
		"0 0\n\n0":               "line 3 … two numbers",
		"0 0 1":                  "line 1 … two numbers",
		"0,,1":                   "line 1 … empty",
		"lat,lon\n0,0":           "line 1 … name the columns x and y",
		"0 0\nx y":               `line 2 … "x"`,
		"0 1.5":                  "--world",
		"name,x,y\n#1 hut,1,2":   "line 2 … a comment or a point",
		"gate,1,2":               "line 1 … name the columns x and y",
		"name,x,y\na,b,1,2":      "line 2 … names 3 columns … has 4",
		"x,y,to_x,to_y\n1,2,3,4": "line 1 … more than one column",
	} {
		_, err := mapio.ReadPoints(strings.NewReader(input), nil)
		checkError(t, err, want)
	}
}

func TestTabsCountTowardTheLengthOfATablesLine(t *testing.T) {
	_, err := mapio.ReadPoints(strings.NewReader("name\tx\ty\n"+strings.Repeat("\t", 1<<20)+"1\t2"), nil)
	checkError(t, err, "line 2 … too long")
}
