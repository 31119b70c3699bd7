package render

import (
	"image"
	"image/gif"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
)

// shaped returns the picture of a drawn map in some shape, with its shortest route.
func shaped(t *testing.T, shape sapper.Shape, rules sapper.Rules, rows ...string) Picture {
	t.Helper()
	p := drawn(t, rules, rows...)
	return changed(t, p, p.Map.SetShape(shape))
}

func tower(t *testing.T) Picture {
	t.Helper()
	return shaped(t, sapper.Shape{Depth: 3}, sapper.Rules{Vertical: 1}, "..G", "###", ".##", "#.#", "..S", "#.#")
}

func hilly(t *testing.T, heights ...float64) Picture {
	t.Helper()
	p := drawn(t, sapper.Rules{}, "SG"+strings.Repeat(".", len(heights)-2))
	return changed(t, p, p.Map.Heights().SetAll(heights))
}

var cylinder = sapper.Shape{Wrap: sapper.WrapX}

func TestTextShowsHeightsAndShapes(t *testing.T) {
	fencedRing := shaped(t, cylinder, sapper.Rules{}, "S.G")
	for _, c := range []struct {
		name    string
		picture Picture
		screen  Screen
		want    []string
	}{
		{"heights", hilly(t, 0, 0, -250, 250, 750, math.NaN()), Screen{}, []string{"S━G ▁ ▃ ▅ ██", "S start  G goal  ━ route  █ bedrock  ▁▂▃▄▅ height -250 to 750"}},
		{"a wrapped edge", shaped(t, cylinder, sapper.Rules{}, ".S#.G."), Screen{}, []string{"━━S ▒▒· G━━━", "S start  G goal  ━ route  ▒ wall", "the map wraps in x"}},
		{"a line across it", smoothed(t, shaped(t, cylinder, sapper.Rules{}, ".S....G.")), Screen{}, []string{"━━S · · · · G━━━"}},
		{"a jump the longer way round", shaped(t, cylinder, sapper.Rules{JumpPrice: 1, JumpSpan: 3}, "#S@G##"), Screen{}, []string{"^ S ██G━^ ^"}},
		{"a fence on the edge", changed(t, fencedRing, fencedRing.Map.AddThinWall(pt(0, 0), pt(2, 0))), Screen{}, []string{"", "# S   →   G #"}},
		{"floors", tower(t), Screen{}, []string{"floor 0   floor 1   floor 2", "╺━━━G     « ▒▒▒▒    «━━━S", "▒▒▒▒▒▒    ▒▒· ▒▒    ▒▒· ▒▒"}},
		{"floors that do not fit", tower(t), Screen{Columns: 20, Rows: 3}, []string{"floor 0   floor 2", "showing 2 of the 3 floors"}},
	} {
		got := textOf(t, c.picture, c.screen)
		for _, line := range c.want {
			if !slices.Contains(strings.Split(got, "\n"), line) {
				t.Errorf("%s: got\n%swhich lacks\n%s", c.name, got, line)
			}
		}
	}
}

func TestSlopesThatFaceTheLightAreLighter(t *testing.T) {
	s := ok(newScene(hilly(t, 0, 0, 5, 9, 5, 0)))(t)
	level := s.unlitCell(pt(2, 0)).colour
	if west, east := s.cell(pt(2, 0)).colour, s.cell(pt(4, 0)).colour; west.B <= level.B || east.B >= level.B {
		t.Errorf("a level cell would be %v; the west slope is %v, and the east one %v", level, west, east)
	}
}

func TestALineLeavesByOneEdgeAndEntersByTheOther(t *testing.T) {
	s := ok(newScene(smoothed(t, shaped(t, cylinder, sapper.Rules{Moves: sapper.Eight}, ".S......", "......G."))))(t)
	p := s.panels(new(svg), s.view(mapSide, exactSide), vec{})[0]
	cell := p.view.cell()
	want := [][]vec{{p.centre(pt(1, 0)), {0, cell}}, {{8 * cell, cell}, p.centre(pt(6, 1))}}
	if got := p.legs(s.Routes[0], 0); !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestImagesShowEachFloorOnce(t *testing.T) {
	p := tower(t)
	text := encoded(t, p.SVG).String()
	// The legend has a start too, and each floor's rulers have two 1s.
	for part, want := range map[string]int{">floor 0<": 1, ">floor 2<": 1, `id="map2"`: 1, `href="#map1"`: 1, ">S<": 2, ">1<": 7, ">to another floor<": 1} {
		if got := strings.Count(text, part); got != want {
			t.Errorf("the SVG has %s %d times, want %d", part, got, want)
		}
	}
	finder := ok(sapper.NewFinder(p.Map, p.Rules))(t)
	p.Routes, p.Field = nil, ok(finder.FieldTo(t.Context(), p.Goals, 0, sapper.FieldOptions{}))(t)
	frames := ok(gif.DecodeAll(encoded(t, p.GIF)))(t).Image
	isOnLastFloor := func(frame *image.Paletted) bool { return frame.Rect.Max.Y > frames[0].Rect.Dy()*3/5 }
	if !slices.ContainsFunc(frames[1:len(frames)-1], isOnLastFloor) {
		t.Error("the field does not spread over the last floor")
	}
}

func TestOfManyFloorsThoseOfTheRouteAreShown(t *testing.T) {
	rows := slices.Repeat([]string{"."}, 500)
	rows[301], rows[304] = "S", "G"
	s := ok(newScene(shaped(t, sapper.Shape{Depth: 500}, sapper.Rules{Vertical: 1}, rows...)))(t)
	for most, want := range map[int][]int{2: {301, 304}, 3: {301, 302, 304}, 6: {301, 302, 303, 304}} {
		if got := s.chooseFloors(most); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}

// Whatever the shape and the cells, no line strays from its floor, and text fits its screen.
func TestRoutesKeepToTheirFloors(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 300 {
		shape, rules := sapper.Shape{Depth: 1 + random.IntN(3), Wrap: sapper.Wrap(random.IntN(4))}, sapper.Rules{BreakPrice: 1, JumpPrice: 1, JumpSpan: 2}
		rules.Moves, rules.Vertical = sapper.Moves(random.IntN(int(sapper.HexEvenQ)+1)), float64(min(shape.Depth-1, 1))
		width, height := 4+2*random.IntN(9), (4+2*random.IntN(9))*shape.Depth
		cells := make([]byte, width*height)
		for i := range cells {
			cells[i] = ".......#"[random.IntN(8)]
		}
		ends := random.Perm(len(cells))
		cells[ends[0]], cells[ends[1]] = 'S', 'G'
		var rows []string
		for row := range slices.Chunk(cells, width) {
			rows = append(rows, string(row))
		}
		picture := smoothed(t, shaped(t, shape, rules, rows...))
		s := ok(newScene(picture))(t)
		for _, p := range s.panels(new(svg), s.view(mapSide, exactSide), vec{}) {
			room := image.Rectangle{p.origin.point(), p.origin.plus(p.view.floorSize()).point()}.Inset(-1)
			for _, at := range slices.Concat(p.legs(s.begun(s.Routes[0], random.Float64()))...) {
				if !at.point().In(room) {
					t.Fatalf("%+v, moves %v, %q: %v is outside %v", shape, rules.Moves, rows, at, room)
				}
			}
		}
		ok(0, picture.SVG(io.Discard))(t)
		columns := 40 + random.IntN(60)
		for line := range strings.Lines(textOf(t, picture, Screen{Columns: columns, Rows: 1 + random.IntN(40)})) {
			if len([]rune(line)) > columns+1 {
				t.Fatalf("%q is over %d columns", line, columns)
			}
		}
	}
}
