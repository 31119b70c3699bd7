package mapio_test

import (
	"image"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

func TestFloorsAndWrapping(t *testing.T) {
	const floors = "#../.../.../.#."
	for _, r := range []struct {
		reading
		shape sapper.Shape
	}{
		{reading{"text", "#..\n...\n\n...\n.#.", opts{Depth: 2, Wrap: sapper.WrapX}, floors, ""}, sapper.Shape{Depth: 2, Wrap: sapper.WrapX}},
		{reading{"double spacing", "#..\n\n...\n\n\n...\n\n.#.", opts{Depth: 2}, floors, ""}, sapper.Shape{Depth: 2}},
		{reading{"a drawing", "###\n# #\n\n# #\n###", opts{Depth: 2}, "###/#.#/#.#/###", ""}, sapper.Shape{Depth: 2}},
		{reading{"array", npyOf("|u1", "(2, 2, 3)", []byte{0: 1, 10: 1, 11: 0}), none, floors, ""}, sapper.Shape{Depth: 2}},
		{reading{"array by columns", npyOf("|u1", "F(2, 2, 3)", []byte{0: 1, 7: 1, 11: 0}), opts{Depth: 2}, floors, ""}, sapper.Shape{Depth: 2}},
		{reading{"flat array", npyOf("|u1", "(4, 3)", []byte{0: 1, 10: 1, 11: 0}), opts{Depth: 4}, floors, ""}, sapper.Shape{Depth: 4}},
		{reading{"one band", npyOf("|u1", "(2, 2, 1)", []byte{0, 1, 0, 0}), none, ".#/..", ""}, sapper.Shape{Depth: 1}},
		{reading{"floors of one column", npyOf("|u1", "(2, 2, 1)", []byte{0, 1, 0, 0}), opts{Depth: 2}, "./#/./.", ""}, sapper.Shape{Depth: 2}},
	} {
		t.Run(r.name, func(t *testing.T) {
			doc := read(t, r.input, r.opts)
			checkDocument(t, doc, r.want, r.note)
			var text strings.Builder
			options := must(mapio.WriteText(&text, doc))
			if back := read(t, text.String(), options); doc.Map.Shape() != r.shape || back.Map.Shape() != r.shape {
				t.Errorf("got %+v, and %+v after writing it, want %+v", doc.Map.Shape(), back.Map.Shape(), r.shape)
			}
		})
	}
}

func TestShapeRefusals(t *testing.T) {
	cube := npyOf("<i2", "(2, 2, 2)", []int16{7: -1})
	checkRefusals(t, []refusal{
		{"rows left over", "..\n..\n..", opts{Depth: 2}, "--depth 2 … 3 rows do not divide"},
		{"blocks of another size", "..\n..\n\n..\n..\n\n..\n..", opts{Depth: 2}, "line 3 … cuts through a floor … 2 floors have 3 rows each"},
		{"a negative depth", "..", opts{Depth: -1}, "--depth -1 is negative"},
		{"a short ring", "..\n..\n..", opts{Wrap: sapper.WrapX}, "--wrap … at least 3 columns"},
		{"another depth", cube, opts{Depth: 4}, "2 floors … --depth 2"},
		{"a bad cell", cube, weighted, "cell 1,1,1"},
		{"four axes", npyOf("|u1", "(1, 1, 1, 1)", []byte{0}), none, "[1 1 1 1] … three with floors"},
		{"too many floors", npyOf("|u1", "(4611686018427387904, 4, 2)", []byte{}), none, ""},
		{"a robot's radius", "..", opts{Depth: 2, Radius: 1}, "--radius … --depth"},
	})
	_, err := mapio.ReadCosts(strings.NewReader(cube), image.Pt(2, 4), none)
	checkError(t, err, "2 floors, but the map has 1")
}

func TestListsWithFloors(t *testing.T) {
	m := read(t, "...\n...\n...\n...\n...\n...", opts{Depth: 2}).Map
	from, to := image.Pt(1, 5), image.Pt(2, 0) // 1,2,1 and 2,0,0
	for _, input := range []string{
		"1 2 1 2 0 0",
		"x1,y1,z1,x2,y2,z2\n1,2,1,2,0,0",
		"gz gy gx sz sy sx\n0 0 2 1 2 1",
		"name,to_floor,to_row,to_col,from_floor,from_row,from_col\nstairs,0,0,2,1,2,1",
	} {
		var got []mapio.Query
		for q, err := range mapio.ScanQueriesOn(strings.NewReader(input), m, nil) {
			got = append(got, must(q, err))
		}
		if len(got) != 1 || got[0].From != from || got[0].To != to {
			t.Errorf("%q: got %v", input, got)
		}
	}
	world := &mapio.World{Resolution: 10, Size: image.Pt(3, 3)}
	for input, want := range map[string]string{
		"level,x,y\n1,15,5": "", "15 5": "line 1 … three numbers", "15 5 0.5": "number of a floor", "15 5 2": "1,2,2 is outside",
	} {
		var last mapio.ListedPoint
		var failure error
		for point, err := range mapio.ScanPointsOn(strings.NewReader(input), m, world) {
			last, failure = point, err
		}
		if want != "" {
			checkError(t, failure, want)
		} else if last.At != from {
			t.Errorf("%q: got %v, %v", input, last, failure)
		}
	}
}
