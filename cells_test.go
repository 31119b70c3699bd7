package sapper_test

import (
	"fmt"
	"image"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
)

func wantCells(t *testing.T, m *sapper.Map, g *grid) {
	t.Helper()
	for y := -1; y <= g.size.Y; y++ {
		for x := -1; x <= g.size.X; x++ {
			p, want := image.Pt(x, y), bedrock
			if p.In(g.Bounds()) {
				want = g.At(p)
			}
			if got := m.At(p); got != want {
				t.Fatalf("cell %v of a map of %v is %v, want %v", p, g.size, got, want)
			}
		}
	}
}

// Searches follow each edit, because engines read other copies of the cells than At does.
func TestMapKeepsWhatIsSet(t *testing.T) {
	eachFamily(t, func(t *testing.T, f family, d dice) {
		for range repeats(6) {
			rules, size := f.rules(d), pick[scale](d, small, medium)(d)
			g := d.grid(size, rules)
			r := rigOn(g.toMap(), rules, kernel.Available()...)
			verify(t, checkQuestions, r, d.problem(g, rules))
			before, clone := g.clone(), r.m.Clone()

			for y, row := range slices.Collect(slices.Chunk(d.grid(size, rules).cells, size.X)) {
				kinds := make([]sapper.Kind, size.X)
				for x, c := range row {
					kinds[x], g.cells[y*size.X+x].Kind = c.Kind, c.Kind
				}
				must(0, r.m.SetRow(y, kinds))
			}
			wantCells(t, r.m, g)
			verify(t, checkQuestions, r, d.problem(g, rules))
			d.edit(g, r.m, rules, 20)
			wantCells(t, r.m, g)

			wantCells(t, clone, before)
			verify(t, checkQuestions, rigOn(clone, rules, kernel.Available()...), d.problem(before, rules))
		}
	})
}

func TestMoreTerrainsThanTwoBytesCount(t *testing.T) {
	d := newDice(0)
	rules := sapper.Rules{BreakPrice: 1, Terrain: make([]sapper.Terrain, 70_000)}
	for i := range rules.Terrain {
		rules.Terrain[i] = sapper.Terrain{Cost: float64(1 + d.IntN(50)), Strength: d.Int64N(3), Blocked: d.oneIn(20)}
	}
	g := d.grid(image.Pt(20, 20), sapper.Rules{})
	for i := range g.cells {
		g.cells[i].Terrain = d.Uint32N(pick[uint32](d, 256, 1000, 80_000))
	}
	r := rigOn(g.toMap(), rules, kernel.Available()...)
	wantCells(t, r.m, g)
	for range 20 {
		if err := checkQuestions(r, d.problem(g, rules)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestRefusedEditChangesNothing(t *testing.T) {
	g := draw(".#@/...", "")
	m := g.toMap()
	wantRefusal(t, m.Set(image.Pt(3, 0), wall), "3,0 is outside")
	wantRefusal(t, m.Set(image.Pt(0, 0), sapper.Cell{Kind: 3}), "Kind(3)")
	wantRefusal(t, m.SetRow(2, make([]sapper.Kind, 3)), "row 2")
	wantRefusal(t, m.SetRow(0, make([]sapper.Kind, 4)), "4 cells")
	wantRefusal(t, m.SetRow(1, []sapper.Kind{sapper.Wall, 7, sapper.Wall}), "1,1")
	wantCells(t, m, g)
	wantRefusal(t, new(sapper.Map).Set(image.Point{}, wall), "outside")
}

func TestRefusedSizes(t *testing.T) {
	for _, size := range []image.Point{{0, 1}, {1, -1}, {sapper.MaxSide + 1, 1}, {1 << 16, 1 << 16}, {1 << 15, 1<<15 + 1}} {
		wantRefusal(t, errOf(sapper.NewMap(size.X, size.Y)), fmt.Sprintf("%d×%d", size.X, size.Y))
	}
}

func TestCorners(t *testing.T) {
	p := marked("S..##..#.#../@@@@@@@@@@@./@@@@@@@@@@@G", "", sapper.Rules{BreakPrice: 5, JumpPrice: 1}, 12)
	route := must(newRig(p).finders[0].Shortest(t.Context(), p.query, p.budget))
	must(0, p.world().Replay(route, p.query.From, p.query.To))
	p.rules.JumpPrice = 0
	straight := must(newRig(p).finders[0].Shortest(t.Context(), p.to(6, 0).query, p.budget))
	must(0, p.world().Replay(straight, p.query.From, image.Pt(6, 0)))
	jumps := sapper.Route{Steps: route.Steps[len(route.Steps)-6:]}
	for _, c := range []struct {
		route sapper.Route
		want  string
	}{
		{straight, "[{(0,0) start} {(2,0) walk} {(4,0) break} {(6,0) walk}]"},
		{jumps, "[{(6,0) walk} {(8,0) jump} {(10,0) jump} {(11,0) walk} {(11,2) walk}]"},
		{sapper.Route{Steps: route.Steps[:1]}, "[{(0,0) start}]"},
		{sapper.Route{}, "[]"},
	} {
		if got := fmt.Sprint(c.route.Corners()); got != c.want {
			t.Errorf("the corners of %v are %s, want %s", c.route.Steps, got, c.want)
		}
	}
}
