package render

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"io"
	"math"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/sapper/sapper"
)

// drawn returns the picture of a map, with no route.
func drawn(t *testing.T, rules sapper.Rules, rows ...string) Picture {
	t.Helper()
	p := Picture{Map: ok(sapper.NewMap(len(rows[0]), len(rows)))(t), Rules: rules}
	cells := map[rune]sapper.Cell{
		'#': {Kind: sapper.Wall}, '@': {Kind: sapper.Bedrock}, '~': {Terrain: 1}, 'W': {Kind: sapper.Wall, Terrain: 1},
	}
	for y, row := range rows {
		for x, c := range row {
			at := image.Pt(x, y)
			if err := p.Map.Set(at, cells[c]); err != nil {
				t.Fatal(err)
			}
			switch c {
			case 'S':
				p.Starts = append(p.Starts, at)
			case 'G':
				p.Goals = append(p.Goals, at)
			}
		}
	}
	return p
}

// solved returns the picture of a drawn map, with its whole trade-off curve.
func solved(t *testing.T, rules sapper.Rules, rows ...string) Picture {
	t.Helper()
	p := drawn(t, rules, rows...)
	finder := ok(sapper.NewFinder(p.Map, rules))(t)
	p.Routes = ok(finder.Tradeoffs(t.Context(), sapper.Query{From: p.Starts[0], To: p.Goals[0]}, sapper.Unlimited))(t)
	return p
}

// open returns the picture of a route across an empty map.
func open(t *testing.T, width, height int, to image.Point) Picture {
	t.Helper()
	p := Picture{Map: ok(sapper.NewMap(width, height))(t), Starts: []image.Point{{}}, Goals: []image.Point{to}}
	finder := ok(sapper.NewFinder(p.Map, sapper.Rules{}))(t)
	p.Routes = []sapper.Route{ok(finder.Shortest(t.Context(), sapper.Query{To: to}, 0))(t)}
	return p
}

func heated(t *testing.T, p Picture) Picture {
	t.Helper()
	finder := ok(sapper.NewFinder(p.Map, sapper.Rules{}))(t)
	p.Routes, p.Field = nil, ok(finder.FieldTo(t.Context(), p.Goals, 0, sapper.FieldOptions{}))(t)
	return p
}

func smoothed(t *testing.T, p Picture) Picture {
	t.Helper()
	p.Routes[0] = ok(ok(sapper.NewFinder(p.Map, p.Rules))(t).Smooth(t.Context(), p.Routes[0]))(t)
	return p
}

func ok[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func encoded(t *testing.T, write func(io.Writer) error) *bytes.Buffer {
	t.Helper()
	var out bytes.Buffer
	if err := write(&out); err != nil {
		t.Fatal(err)
	}
	return &out
}

func textOf(t *testing.T, p Picture, screen Screen) string {
	t.Helper()
	return encoded(t, func(w io.Writer) error { return p.Text(w, screen) }).String()
}

func pixelsOf(img image.Image, c color.RGBA) (n int) {
	for y := range img.Bounds().Dy() {
		for x := range img.Bounds().Dx() {
			if color.RGBAModel.Convert(img.At(x, y)) == c {
				n++
			}
		}
	}
	return n
}

func TestText(t *testing.T) {
	terrain := []sapper.Terrain{1: {Cost: 3, Strength: 2}}
	for _, c := range []struct {
		name    string
		picture Picture
		want    string
	}{
		{"turns", solved(t, sapper.Rules{}, "S#G", ".@.", "..."), "S ▒▒G\n┃ ██┃\n┗━━━┛\n"},
		{"jump", solved(t, sapper.Rules{JumpPrice: 1, JumpSpan: 2}, "S##.G"), "S━^━^━━━G\n"},
		{"diagonal", solved(t, sapper.Rules{Moves: sapper.Eight}, "S..", "...", "..G"), "S · ·\n· ╲ ·\n· · G\n"},
		{"waypoints", smoothed(t, open(t, 5, 3, image.Pt(4, 2))), "S · · · ·\n· •━• · ·\n· · · •━G\n"},
		{"terrain", solved(t, sapper.Rules{Terrain: terrain}, "SG~W"), "S━G ~ ▓▓\n"},
		{"blocked", solved(t, sapper.Rules{Terrain: []sapper.Terrain{1: {Blocked: true}}}, "SG~"), "S━G ██\n"},
		{"field", heated(t, solved(t, sapper.Rules{}, "S#G", "...")), "S ▒▒G\n3 2 1\n"},
	} {
		if got := textOf(t, c.picture, Screen{}); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, c.want)
		}
	}
}

func TestTextFitsTheScreen(t *testing.T) {
	codes := regexp.MustCompile("\x1b\\[[0-9;]*m")
	const legendRows = 5
	for _, size := range []image.Point{{1, 1}, {11, 9}, {12, 9}, {12, 10}, {24, 10}, {25, 9}, {26, 21}, {50, 20}, {51, 3}, {1, 999}, {999, 1}, {301, 203}} {
		route := open(t, size.X, size.Y, size.Sub(image.Pt(1, 1)))
		pictures := []Picture{route, heated(t, route)}
		for _, moves := range []sapper.Moves{sapper.HexOddR, sapper.HexEvenQ} {
			route.Rules.Moves = moves
			pictures = append(pictures, route, heated(t, route))
		}
		for _, p := range pictures {
			for _, colour := range []bool{false, true} {
				raw := textOf(t, p, Screen{Columns: 50, Rows: 20, Colour: colour})
				text := codes.ReplaceAllString(raw, "")
				if (text != raw) != colour || !strings.Contains(text, "S") || strings.Count(text, "\n") > 20+legendRows {
					t.Errorf("%v, colour %t: got\n%s", size, colour, raw)
				}
				for line := range strings.SplitSeq(text, "\n") {
					if utf8.RuneCountInString(line) > 50 {
						t.Errorf("%v: line %q is too wide", size, line)
					}
				}
			}
		}
	}
}

func TestTextShowsAShortRouteOnALargeMapInFull(t *testing.T) {
	got := textOf(t, open(t, 5000, 5000, image.Pt(3, 0)), Screen{})
	if !strings.HasPrefix(got, "S━━━━━G · · · ·\n") || !strings.Contains(got, "showing 0,0 to 7,4") {
		t.Errorf("got\n%s", got)
	}
}

func TestPNGShowsEachFeatureOnlyWhereThereIsOne(t *testing.T) {
	for _, c := range []struct {
		picture Picture
		want    map[color.RGBA]bool
	}{
		{solved(t, sapper.Rules{}, "S..G"), map[color.RGBA]bool{routeInk: true, breakInk: false, jumpInk: false, wallInk: false}},
		{solved(t, sapper.Rules{BreakPrice: 1}, "S#.G"), map[color.RGBA]bool{breakInk: true, jumpInk: false, rockInk: false}},
		{solved(t, sapper.Rules{JumpPrice: 1}, "S#.G@"), map[color.RGBA]bool{breakInk: false, jumpInk: true, rockInk: true}},
	} {
		img := ok(png.Decode(encoded(t, c.picture.PNG)))(t)
		for colour, want := range c.want {
			const moreThanTheLegend = 300
			if n := pixelsOf(img, colour); (n > moreThanTheLegend) != want {
				t.Errorf("%v: %d pixels of %v", c.picture.Routes, n, colour)
			}
		}
	}
}

func TestPNGStaysLegibleAtAnySize(t *testing.T) {
	for _, size := range []image.Point{{10, 10}, {2, 900}, {4001, 3}, {20_000, 2}} {
		img := ok(png.Decode(encoded(t, open(t, size.X, size.Y, size.Sub(image.Pt(1, 1))).PNG)))(t)
		side := max(img.Bounds().Dx(), img.Bounds().Dy())
		if side < min(max(size.X, size.Y, 700), exactSide) || side > 2*exactSide || pixelsOf(img, routeInk) < side/2 {
			t.Errorf("%v: the image is %v, with %d pixels of route", size, img.Bounds().Max, pixelsOf(img, routeInk))
		}
	}
}

// comb returns a picture whose curve has a point for each tooth, and one more.
func comb(t *testing.T, teeth int) Picture {
	t.Helper()
	return solved(t, sapper.Rules{BreakPrice: 1}, "S"+strings.Repeat(".#..", teeth)+"G", "."+strings.Repeat("...@", teeth)+".")
}

func TestSVGIsWellFormedAndKeepsTextAsText(t *testing.T) {
	const title = `<script>&"it's"</script>`
	for _, c := range []struct {
		picture Picture
		want    string
	}{
		{comb(t, 2), "length 11, spent 1"},
		{comb(t, 12), "13 routes"},
		{open(t, 300, 300, image.Pt(9, 9)), "length 18"},
		{heated(t, comb(t, 2)), "length"},
	} {
		c.picture.Title = title
		var text strings.Builder
		for decoder := xml.NewDecoder(encoded(t, c.picture.SVG)); ; {
			token, err := decoder.Token()
			if errors.Is(err, io.EOF) {
				break
			}
			if data, isText := ok(token, err)(t).(xml.CharData); isText {
				text.Write(data)
			}
		}
		if got := text.String(); !strings.Contains(got, title) || !strings.Contains(got, c.want) {
			t.Errorf("the text lacks the title or %q: %q", c.want, got)
		}
	}
}

func TestGIFEndsWithTheWholePicture(t *testing.T) {
	route := solved(t, sapper.Rules{BreakPrice: 1}, "S.#.G")
	for _, c := range []struct {
		picture Picture
		frames  int
		colour  color.RGBA
	}{
		{route, 5, breakInk},
		{smoothed(t, solved(t, sapper.Rules{BreakPrice: 1}, "S...#...G")), 9, breakInk},
		{comb(t, 2), 3, breakInk},
		{heated(t, open(t, 4, 1, image.Pt(3, 0))), 4, heatRamp[len(heatRamp)-1]},
		{Picture{Map: route.Map}, 1, wallInk},
	} {
		film := ok(gif.DecodeAll(encoded(t, c.picture.GIF)))(t)
		screen := image.NewRGBA(film.Image[0].Rect)
		for _, frame := range film.Image {
			draw.Draw(screen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		}
		if n := pixelsOf(screen, c.colour); len(film.Image) != c.frames || n < 300 {
			t.Errorf("%d frames and %d pixels of %v, want %d frames", len(film.Image), n, c.colour, c.frames)
		}
	}
}

func TestBadPicturesAreErrors(t *testing.T) {
	good := solved(t, sapper.Rules{}, "S.G")
	stale := heated(t, solved(t, sapper.Rules{}, "S.G"))
	if err := stale.Map.Set(image.Pt(1, 0), sapper.Cell{Kind: sapper.Wall}); err != nil {
		t.Fatal(err)
	}
	for name, p := range map[string]Picture{
		"no map":        {},
		"stale field":   stale,
		"empty field":   {Map: good.Map, Field: new(sapper.Field)},
		"step outside":  {Map: good.Map, Routes: []sapper.Route{{Steps: []sapper.Step{{At: image.Pt(3, 0)}}}}},
		"goal outside":  {Map: good.Map, Goals: []image.Point{{-1, 0}}},
		"no length":     {Map: good.Map, Routes: []sapper.Route{{Length: math.NaN()}}},
		"avoid outside": {Map: good.Map, Avoid: []image.Point{{0, 1}}},
		"layer's size":  {Map: good.Map, Rules: sapper.Rules{Costs: ok(sapper.NewCostLayer(1, 3))(t)}},
		"resolution":    {Map: good.Map, Resolution: -1},
	} {
		for _, err := range []error{p.PNG(io.Discard), p.SVG(io.Discard), p.GIF(io.Discard), p.Text(io.Discard, Screen{})} {
			if err == nil {
				t.Errorf("%s: no error", name)
			}
		}
	}
}

func TestRoutesWithoutStepsAreDrawnAsTotals(t *testing.T) {
	p := Picture{Map: ok(sapper.NewMap(3, 1))(t)}
	for _, routes := range [][]sapper.Route{{{Length: 2}}, {{Length: 2}, {Length: 1, Spent: math.MaxInt64}}} {
		p.Routes = routes
		if got := encoded(t, p.SVG).String(); !strings.Contains(got, "length 2, spent 0") || strings.Contains(got, "NaN") {
			t.Errorf("got %s", got)
		}
		encoded(t, p.GIF)
		textOf(t, p, Screen{Columns: 1, Rows: 1})
	}
}

func TestOnlyADistanceIsLabelledInMetres(t *testing.T) {
	m := must(sapper.NewMap(3, 1))
	route := sapper.Route{Length: 4, Steps: []sapper.Step{{}, {At: image.Pt(2, 0), Action: sapper.Walk}}}
	for want, rules := range map[string]sapper.Rules{"length 120 m,": {}, "length 60 m,": {CellWidth: 2}, "length 4,": {TurnLength: 1}} {
		var svg strings.Builder
		picture := Picture{Map: m, Rules: rules, Routes: []sapper.Route{route}, Resolution: 30}
		if err := picture.SVG(&svg); err != nil || !strings.Contains(svg.String(), want) {
			t.Errorf("under %+v, the picture lacks %q: %v", rules, want, err)
		}
	}
}
