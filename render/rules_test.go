package render

import (
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/geom"
)

var pt = image.Pt

// changed returns the picture with its shortest route, after edits that have just been made.
func changed(t *testing.T, p Picture, edits ...error) Picture {
	t.Helper()
	for _, err := range edits {
		ok(0, err)(t)
	}
	finder := ok(sapper.NewFinder(p.Map, p.Rules))(t)
	p.Routes = []sapper.Route{ok(finder.Shortest(t.Context(), sapper.Query{From: p.Starts[0], To: p.Goals[0], Avoid: p.Avoid}, sapper.Unlimited))(t)}
	return p
}

func fenced(t *testing.T, moves sapper.Moves) Picture {
	t.Helper()
	p := solved(t, sapper.Rules{Moves: moves, Terrain: []sapper.Terrain{1: {Cost: 9}}}, "S~G", "...")
	return changed(t, p, p.Map.AddThinWall(pt(0, 0), pt(1, 0)), p.Map.AddFence(sapper.Fence{From: pt(2, 1), To: pt(1, 1)}))
}

func linked(t *testing.T) Picture {
	t.Helper()
	p := solved(t, sapper.Rules{Unit: 1}, "S......G", "........")
	return changed(t, p, p.Map.AddLink(sapper.Link{From: pt(1, 0), To: pt(6, 0)}), p.Map.AddPortal(pt(3, 1), pt(4, 1)),
		p.Map.AddLink(sapper.Link{From: pt(0, 1), To: pt(7, 1), ClosedTo: 1}))
}

func layered(t *testing.T) Picture {
	t.Helper()
	p := solved(t, sapper.Rules{Costs: ok(sapper.NewCostLayer(7, 1))(t)}, "SG.....")
	return changed(t, p, p.Rules.Costs.SetAll([]float64{0, 1, 2, 3, 1e9, 0, math.NaN()}))
}

func dearest(t *testing.T) Picture {
	t.Helper()
	p := solved(t, sapper.Rules{Costs: ok(sapper.NewCostLayer(3, 1))(t), Terrain: []sapper.Terrain{1: {Cost: 9}}}, "SG~")
	return changed(t, p, p.Rules.Costs.Set(pt(2, 0), 1e50))
}

func avoiding(t *testing.T) Picture {
	t.Helper()
	p := solved(t, sapper.Rules{}, "S.G", "...")
	p.Avoid = []image.Point{{1, 0}}
	return changed(t, p)
}

func TestTextShowsTheRules(t *testing.T) {
	for _, c := range []struct {
		name    string
		picture Picture
		screen  Screen
		want    []string
	}{
		{"rows of hexagons", fenced(t, sapper.HexOddR), Screen{}, []string{
			" ╱ ╲ ╱ ╲ ╱ ╲",
			"│ S # ~ │ G │",
			" ╲ ╱ ╲ ╱ ╲ ╱ ╲",
			"  │ → │ ↗ ▸ · │",
			"   ╲ ╱ ╲ ╱ ╲ ╱",
			"S start  G goal  → route  # thin wall  ▸ one way  ~ slow ground",
		}},
		{"columns of hexagons", fenced(t, sapper.HexOddQ), Screen{}, []string{
			" ___     ___",
			"╱ S ╲___╱ G ╲",
			"╲___# ~ ╲___╱",
			"╱ ↘ ╲___╱ ↑ ╲",
			"╲___╱ ↗ ◥___╱",
		}},
		{"hexagons with no room for outlines", fenced(t, sapper.HexOddR), Screen{Columns: 7}, []string{"S + G", " → ↗ +"}},
		{"a jump on hexagons", solved(t, sapper.Rules{Moves: sapper.HexOddR, JumpPrice: 1, JumpSpan: 2}, "S@", "#@", "@#", "@G"), Screen{Columns: 5},
			[]string{"S ██", " ^ ██", "██^", " ██G"}},
		{"fences", fenced(t, sapper.Four), Screen{}, []string{" S # ~   G", "", " →   → ▸ ↑"}},
		{"links", linked(t), Screen{}, []string{"S━a · · · · A━G", "· · · b b · · ·", "S start  G goal  ━ route  a link"}},
		{"a cost layer", layered(t), Screen{}, []string{"S━G ~ ≈ % · ██", "S start  G goal  ━ route  █ bedrock  ·:~≈% cost 0 to 1e+09"}},
		{"the greatest cost", dearest(t), Screen{}, []string{"S━G %"}},
		{"an avoided cell", avoiding(t), Screen{}, []string{"S × G", "┗━━━┛"}},
		{"a large unit's breaks", solved(t, sapper.Rules{Size: 2, BreakPrice: 1}, "S..G.", "..#.."), Screen{}, []string{"S━━━━━G ·", "· · X · ·"}},
		{"a locked door", solved(t, sapper.Rules{Terrain: []sapper.Terrain{1: {Locked: true}}}, "SG~"), Screen{}, []string{"S━G ▒▒"}},
	} {
		if got, want := textOf(t, c.picture, c.screen), strings.Join(c.want, "\n")+"\n"; !strings.HasPrefix(got, want) {
			t.Errorf("%s: got\n%swant\n%s", c.name, got, want)
		}
	}
}

func TestImagesShowTheRules(t *testing.T) {
	inks := []color.RGBA{fenceInk, linkInk, avoidInk, costRamp[len(costRamp)-1]}
	for i, p := range []Picture{fenced(t, sapper.HexEvenQ), linked(t), avoiding(t), layered(t)} {
		for _, img := range []image.Image{ok(png.Decode(encoded(t, p.PNG)))(t), ok(gif.Decode(encoded(t, p.GIF)))(t)} {
			for j, colour := range inks {
				const moreThanTheLegend = 200
				if n := pixelsOf(img, colour); (n > moreThanTheLegend) != (i == j) {
					t.Errorf("picture %d has %d pixels of %v", i, n, colour)
				}
			}
		}
		if !strings.Contains(encoded(t, p.SVG).String(), paint("", inks[i])) {
			t.Errorf("SVG %d lacks %v", i, inks[i])
		}
	}
}

func TestARoutesLineStopsAtALink(t *testing.T) {
	s := ok(newScene(linked(t)))(t)
	p := s.panels(new(svg), s.view(mapSide, exactSide), vec{})[0]
	legs := p.legs(s.Routes[0], 0)
	if len(legs) != 2 || legs[0][1] != p.centre(pt(1, 0)) || legs[1][0] != p.centre(pt(6, 0)) {
		t.Errorf("got %v", legs)
	}
}

func TestRoutesOverAFieldAreNoCurve(t *testing.T) {
	p := heated(t, solved(t, sapper.Rules{}, "S.G..S"))
	for _, start := range p.Starts {
		p.Routes = append(p.Routes, ok(p.Field.Route(start, 0, nil))(t))
	}
	if got := textOf(t, p, Screen{}); !strings.HasPrefix(got, "S━━━G━━━━━S\n") {
		t.Errorf("got\n%s", got)
	}
	if strings.Contains(encoded(t, p.SVG).String(), "spent") {
		t.Error("the picture has a curve")
	}
}

func TestHexagonsTileThePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for layout := geom.OddR; layout <= geom.EvenQ; layout++ {
		v := view{pixels: pt(9, 6), block: 1, scale: 5, layout: layout}
		for range 200 {
			cell := pt(random.IntN(9), random.IntN(6))
			centre := v.centre(cell)
			for _, neighbour := range layout.Sides(cell) {
				if apart := v.centre(neighbour).minus(centre).length(); math.Abs(apart-v.cell()) > 1e-9 {
					t.Fatalf("layout %d: %v and %v are %g apart", layout, cell, neighbour, apart)
				}
			}
			sin, cos := math.Sincos(2 * math.Pi * random.Float64())
			inside := centre.plus(vec{cos, sin}.times(0.499 * v.cell()))
			if got, size := v.hexagonAt(inside), v.floorSize(); got != cell || min(inside.x, inside.y, size.x-inside.x, size.y-inside.y) < 0 {
				t.Fatalf("layout %d: %v, in %v, is taken for %v, on a map of %v", layout, inside, cell, got, size)
			}
		}
	}
}
