package mapio_test

import (
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

var asHeights = opts{Heights: true}

// Each file is read as a map of its own, and is laid over another.
func TestHeights(t *testing.T) {
	const kinds, heights = ".@./...", "1 NaN 0/-0.5 4 -5"
	for _, r := range []raster{
		{reading{"text", "1 nan 0\n-0.5 4 -5", asHeights, kinds, ""}, heights},
		{reading{"minus infinity", "1,-inf,0\n-0.5,4,-5", opts{Heights: true, Weighted: true}, kinds, ""}, heights},
		{reading{"no data", "1 7 0\n-0.5 4 -5", opts{Heights: true, NoData: new(7.0)}, kinds, ""}, heights},
		{reading{"empty cells at the ends", "5,6,\n3,4,", asHeights, "../..", "write nan"}, "5 6/3 4"},
		{reading{"digits", "109\n011", asHeights, ".../...", ""}, "1 0 9/0 1 1"},
		{reading{"a column", "12\n-3", asHeights, "./.", ""}, "12/-3"},
		{reading{"a marker that is not named", "2 -9999", asHeights, "..", "--nodata=-9999"}, "2 -9999"},
		{reading{"grid", esriHeader + "1 -1 0 -0.5 4 -5", asHeights, kinds, ""}, heights},
		{reading{"grid of 0 and 1", esriHeader + "0 1 0 0 0 1", asHeights, ".../...", ""}, "0 1 0/0 0 1"},
		{reading{"array", npyOf("<i2", "(1, 2)", []int16{-300, 0}), asHeights, "..", ""}, "-300 0"},
		{reading{"greys", "P2 3 1 1000 0 999 1", asHeights, "...", ""}, "0 999 1"},
		{reading{"colours", pngOf("-_b"), asHeights, ".@.", "as high as its grey"}, "150 NaN 29"},
	} {
		t.Run(r.name, func(t *testing.T) {
			own := read(t, r.input, r.opts)
			checkDocument(t, own, r.want, r.note)
			other := must(sapper.NewMap(own.Map.Bounds().Dx(), own.Map.Bounds().Dy()))
			laid := must(mapio.ReadHeights(strings.NewReader(r.input), other, r.opts))
			for _, doc := range []*mapio.Document{own, laid} {
				if got := numbers(doc.Map.Heights()); got != r.costs || doc.Costs != nil {
					t.Errorf("got the heights %s and the costs %v, want %s and none", got, doc.Costs, r.costs)
				}
			}
			if laid.Map != other {
				t.Error("the heights went to another map")
			}
		})
	}
}

func TestHeightRefusals(t *testing.T) {
	checkRefusals(t, []refusal{
		{"a letter", "4 2\n3 S", asHeights, "line 2, column 2 … not a number"},
		{"an empty cell", "1,,2", asHeights, "write its height"},
		{"too low", "1 -3.4e38", asHeights, "column 2 … outside … --nodata=-3.4e+38"},
		{"a legend", "1 2", opts{Heights: true, Wall: "1"}, "--wall does not apply to a text map of heights"},
		{"a map of letters", "type octile\nheight 1\nwidth 2\nmap\n..", asHeights, "--heights does not apply"},
	})
	m := must(sapper.NewMap(3, 2))
	for input, want := range map[string]string{
		"5 6\n3 4":                  "height layer is 2×2, but the map is 3×2",
		"P2 3 1 9 1 2 3":            "height layer is 3×1",
		"1 2 3\n4 5 x":              "line 2, column 3",
		"":                          "no heights",
		tmx(csvLayer("walls", "1")): "a Tiled map, but heights are",
	} {
		_, err := mapio.ReadHeights(strings.NewReader(input), m, none)
		checkError(t, err, want)
	}
	if m.HasHeights() {
		t.Error("a file that was refused changed the map")
	}
	_, err := mapio.ReadHeights(strings.NewReader("1"), nil, none)
	checkError(t, err, "no map")
}
