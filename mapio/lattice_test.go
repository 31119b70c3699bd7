package mapio_test

import (
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

var lattice = opts{Lattice: true}

var latticeReadings = []reading{
	{"marks", "+--+--+--+\n|S    |  |\n+--+  +  +\n|       G|\n+--+--+--+", lattice, "S../..G 0,0-0,1 1,0-2,0", ""},
	{"a title, an indent and other posts", "The final maze\n\n  o---o---o\n  |   |   |\n  o---o---o\n", lattice, ".. 0,0-1,0", "title"},
	{"box drawing", "┌───┬─┐\n│   │ │\n│ ╶─┘ │\n│     │\n└─────┘", lattice, ".../... 1,0-2,0 1,0-1,1", ""},
	{"posts with no rails", "+--+--+\n|  |  |\n|  +  |\n|     |\n+--+--+", lattice, "../.. 0,0-1,0", ""},
	{"other such posts", "o--o--o\n|  |  |\n|  o  |\n|     |\no--o--o", lattice, "../.. 0,0-1,0", ""},
	{"half lines", "┌───┬───┐\n│   │   │\n│   ╵   │\n│       │\n├───╴   │\n│       │\n└───────┘", lattice, "../../.. 0,0-1,0 0,1-0,2", ""},
	{"dots and colons", ".--.--.\n|  :  |\n:--:  :\n|     |\n:--:--:", lattice, "../.. 0,0-1,0 0,0-0,1", ""},
	{"doorways", "+---+---+\n|   |   |\n+- -+ - +\n|       |\n+---+---+", lattice, "../.. 0,0-1,0 1,0-1,1", ""},
	{"two gaps", "+--+  +\n|     |\n+  +  +\n      |\n+--+--+", lattice, ".S/G.", "two gaps"},
	{"marks in the gaps", "+-+S+\n|   |\n+ + +\nG   |\n+-+-+", lattice, ".S/G.", ""},
	{"filled cells", "+---+---+\n|###| ~ |\n+---+---+", opts{Lattice: true, Bedrock: "~"}, "#@ 0,0-1,0", ""},
	{"wrapping", "+-+-+-+\n|     |\n+ + + +\n\n+-+-+-+", opts{Lattice: true, Wrap: sapper.WrapX}, ".../... 0,0-2,0", ""},
	{"without the option", "+-+-+\n| | |\n+-+-+", none, "#####/#.#.#/#####", "--lattice"},
	{"a room is no lattice", "+---+\n|   |\n+---+", none, "#####/#...#/#####", ""},
}

var latticeRefusals = []refusal{
	{"no rails", "###\n# #\n###", lattice, "no rails"},
	{"uneven posts", "+--+---+\n|      |\n+--+---+", lattice, "line 1 … evenly"},
	{"a rail that has slipped", "+--+--+\n|   | |\n+--+--+", lattice, "line 2 … evenly"},
	{"half a rail", "+--+\n|  |\n+- +\n|  |\n+--+", lattice, "line 3 … a rail or a gap"},
	{"posts that are not drawn", "+--+--+\n|  |  |\n|     |\n|     |\n+--+--+", lattice, "line 3 … a rail on one line and a gap on another"},
	{"cut short", "+--+\n|  |\n+--+\n|  |", lattice, "line 4 … below the last"},
	{"no top", "|  |\n+--+\n|  |\n+--+", lattice, "line 1 … no rails above"},
	{"a mark between cells", "+-+-+\n| S |\n+-+-+", lattice, `line 2 … "S" stands between`},
	{"a mark outside", "+-+\n| | G\n+-+", lattice, "line 2 … outside"},
	{"two marks in a cell", "+-+\nSG|\n+-+", lattice, "two things"},
	{"an unknown mark", "+-+\n|?|\n+-+", lattice, "line 2, column 2 … '?'"},
	{"floors", "+-+\n| |\n+-+", opts{Lattice: true, Depth: 2}, "--lattice … --depth"},
	{"a picture", pngOf("#."), lattice, "--lattice does not apply"},
}

func TestLattices(t *testing.T) {
	checkReadings(t, latticeReadings)
	checkRefusals(t, latticeRefusals)
}

func FuzzLattice(f *testing.F) {
	fuzzReader(f, latticeReadings, latticeRefusals,
		func(o *opts) { o.Lattice = true },
		func(o *opts) { o.Weighted = true },
		func(o *opts) { o.Wrap = sapper.WrapXY })
}

func TestLatticesOfAnyPitch(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		size, pitch := image.Pt(1+random.IntN(6), 1+random.IntN(6)), image.Pt(2+random.IntN(4), 2+random.IntN(2))
		want, post := must(sapper.NewMap(size.X, size.Y)), []string{"+", "o", "#", "┼"}[random.IntN(4)]
		// side puts up a wall before a cell, or leaves a gap. The first one is always there, as a lattice needs a rail.
		side := func(cell, step image.Point, rail string, length int) string {
			if cell != (image.Point{}) && random.IntN(2) == 0 {
				return strings.Repeat(" ", length)
			}
			if before := cell.Sub(step); before.In(want.Bounds()) && cell.In(want.Bounds()) {
				must(0, want.AddThinWall(before, cell))
			}
			return strings.Repeat(rail, length)
		}
		var text string
		for y := range size.Y + 1 {
			posts, cells := post, ""
			for x := range size.X + 1 {
				cells += side(image.Pt(x, y), image.Pt(1, 0), "|", 1) + strings.Repeat(" ", pitch.X-1)
				if x < size.X {
					posts += side(image.Pt(x, y), image.Pt(0, 1), "-", pitch.X-1) + post
				}
			}
			text += posts + "\r\n"
			if y < size.Y {
				text += strings.Repeat(strings.TrimRight(cells, " ")+"\r\n", pitch.Y-1)
			}
		}
		doc, err := mapio.Read(strings.NewReader(text), lattice)
		if err != nil || doc.Map.Bounds() != want.Bounds() || !slices.Equal(doc.Map.Fences(), want.Fences()) {
			t.Fatalf("%v:\n%s", err, text)
		}
	}
}
