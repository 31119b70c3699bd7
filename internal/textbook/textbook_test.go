package textbook_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

// drawing is a grid in text: # is a wall, @ is bedrock, and a digit is floor
// of that terrain.
type drawing []string

func draw(rows string) drawing { return strings.Split(rows, "/") }

func (d drawing) Bounds() image.Rectangle { return image.Rect(0, 0, len(d[0]), len(d)) }

func (d drawing) At(p image.Point) sapper.Cell {
	switch c := d[p.Y][p.X]; c {
	case '.':
		return sapper.Cell{}
	case '#':
		return sapper.Cell{Kind: sapper.Wall}
	case '@':
		return sapper.Cell{Kind: sapper.Bedrock}
	default:
		return sapper.Cell{Terrain: uint32(c - '0')}
	}
}

func costs(values ...float64) []sapper.Terrain {
	terrain := make([]sapper.Terrain, len(values))
	for i, cost := range values {
		terrain[i].Cost = cost
	}
	return terrain
}

func TestOracleGivesKnownCurves(t *testing.T) {
	for _, c := range []struct {
		name, rows string
		rules      sapper.Rules
		to         image.Point
		want       textbook.Curve
	}{
		{"breaks", ".##./.##./.#../....", sapper.Rules{BreakPrice: 1}, image.Pt(3, 0), textbook.Curve{{9, 0}, {7, 1}, {3, 2}}},
		{"jumps", "......./.#.#.#.", sapper.Rules{JumpPrice: 10}, image.Pt(6, 0), textbook.Curve{{6, 0}, {5, 30}}},
		{"thick wall", ".##.", sapper.Rules{JumpPrice: 10}, image.Pt(3, 0), nil},
		{"span", ".##.", sapper.Rules{JumpPrice: 10, JumpSpan: 2}, image.Pt(3, 0), textbook.Curve{{1, 10}}},
		{"bedrock", ".@.", sapper.Rules{BreakPrice: 1, JumpPrice: 1}, image.Pt(2, 0), nil},
		{"blocked", ".1.", sapper.Rules{BreakPrice: 1, Terrain: []sapper.Terrain{1: {Blocked: true}}}, image.Pt(2, 0), nil},
		{"no corners", ".#/..", sapper.Rules{Moves: sapper.Eight}, image.Pt(1, 1), textbook.Curve{{2, 0}}},
		{"one corner", ".#/..", sapper.Rules{Moves: sapper.EightPastOne}, image.Pt(1, 1), textbook.Curve{{math.Sqrt2, 0}}},
		{"two corners", ".#/#.", sapper.Rules{Moves: sapper.EightPastOne}, image.Pt(1, 1), nil},
		{"any corners", ".#/#.", sapper.Rules{Moves: sapper.EightCutCorners}, image.Pt(1, 1), textbook.Curve{{math.Sqrt2, 0}}},
		{"large unit", "..#../...../.....", sapper.Rules{Size: 2}, image.Pt(3, 0), textbook.Curve{{5, 0}}},
		{"sum past any budget", ".##.", sapper.Rules{BreakPrice: 1 << 62}, image.Pt(3, 0), nil},
	} {
		w := textbook.World{Cells: draw(c.rows), Rules: c.rules}
		forward := w.Curve(sapper.Query{To: c.to}, sapper.Unlimited)
		backward := w.To([]image.Point{c.to}, sapper.Unlimited, 0).At(image.Point{})
		if !slices.EqualFunc(forward, c.want, textbook.Totals.Equal) || !slices.EqualFunc(backward, c.want, textbook.Totals.Equal) {
			t.Errorf("%s: got %v forward and %v backward, want %v", c.name, forward, backward, c.want)
		}
	}
}

func TestOracleBuysNothingWithRounding(t *testing.T) {
	// From 1,0, walking east takes 0.1 + 0.2, and breaking west takes 0.3.
	w := textbook.World{Cells: draw("#.12"), Rules: sapper.Rules{BreakPrice: 1, Terrain: costs(0.3, 0.1, 0.2)}}
	got := w.From(image.Pt(1, 0), 1, 0.3).Over(image.Pt(0, 0), image.Pt(3, 0))
	if len(got) != 1 || got[0].Spent != 0 {
		t.Errorf("got %v, want the walk alone", got)
	}
}

func TestReplayRefusesWrongRoutes(t *testing.T) {
	w := textbook.World{Cells: draw(".#./..."), Rules: sapper.Rules{BreakPrice: 2}}
	for want, spoil := range map[string]func(*sapper.Route){
		"":                 func(*sapper.Route) {},
		"does not open":    func(r *sapper.Route) { r.Steps = r.Steps[1:] },
		"a walk from":      func(r *sapper.Route) { r.Steps[1].Action = sapper.Walk },
		"a break from":     func(r *sapper.Route) { r.Steps[1].At.Y++ },
		"a jump from":      func(r *sapper.Route) { r.Steps[1] = sapper.Step{At: image.Pt(2, 0), Action: sapper.Jump} },
		"ends at":          func(r *sapper.Route) { r.Steps = r.Steps[:2] },
		"claims {Length:3": func(r *sapper.Route) { r.Length++ },
		"Spent:1}, but":    func(r *sapper.Route) { r.Spent-- },
	} {
		route := sapper.Route{Length: 2, Spent: 2, Steps: []sapper.Step{
			{}, {At: image.Pt(1, 0), Action: sapper.Break}, {At: image.Pt(2, 0), Action: sapper.Walk},
		}}
		spoil(&route)
		err := w.Replay(route, image.Point{}, image.Pt(2, 0))
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func noise(r *rand.Rand) drawing {
	d := make(drawing, 1+r.IntN(14))
	row := make([]byte, 1+r.IntN(14))
	cells := "123..." + strings.Repeat("#", r.IntN(12)) + strings.Repeat("@", r.IntN(2))
	for y := range d {
		for x := range row {
			row[x] = cells[r.IntN(len(cells))]
		}
		d[y] = string(row)
	}
	return d
}

func TestBaselinesAgreeWithTheOracle(t *testing.T) {
	type search func(b *textbook.Baseline, from, to image.Point, budget int) (sapper.Route, bool)
	aStar := func(diagonals bool) search {
		return func(b *textbook.Baseline, from, to image.Point, budget int) (sapper.Route, bool) {
			return b.AStar(from, to, diagonals, budget)
		}
	}
	leastSpent := func(action sapper.Action) search {
		return func(b *textbook.Baseline, from, to image.Point, budget int) (sapper.Route, bool) {
			return b.LeastSpent(from, to, budget, action)
		}
	}
	breaks, jumps, terrain := sapper.Rules{BreakPrice: 1}, sapper.Rules{JumpPrice: 1}, costs(2, 3, 9, 255)
	for _, c := range []struct {
		name                 string
		rules                sapper.Rules
		search               search
		cheapest, totalsOnly bool
	}{
		{name: "BFS", search: func(b *textbook.Baseline, from, to image.Point, _ int) (sapper.Route, bool) {
			return b.BFS(from, to)
		}},
		{name: "0-1 BFS", rules: breaks, cheapest: true, search: func(b *textbook.Baseline, from, to image.Point, _ int) (sapper.Route, bool) {
			return b.Cheapest(from, to)
		}},
		{name: "breaks", rules: breaks, search: (*textbook.Baseline).Breaks},
		{name: "jumps", rules: jumps, search: (*textbook.Baseline).Jumps},
		{name: "least spent on breaks", rules: breaks, search: leastSpent(sapper.Break), totalsOnly: true},
		{name: "least spent on jumps", rules: jumps, search: leastSpent(sapper.Jump), totalsOnly: true},
		{name: "A* in eight directions", rules: sapper.Rules{BreakPrice: 1, Moves: sapper.Eight}, search: aStar(true)},
		{name: "A* on terrain", rules: sapper.Rules{BreakPrice: 1, Terrain: terrain}, search: aStar(false)},
		{name: "A* on strong walls", rules: sapper.Rules{BreakPrice: 1, Moves: sapper.Eight, Terrain: []sapper.Terrain{{Strength: 3}, {Cost: 2}, {Strength: 2}}}, search: aStar(true)},
		{name: "A* on both", rules: sapper.Rules{BreakPrice: 1, Moves: sapper.Eight, Terrain: terrain}, search: aStar(true)},
	} {
		r := rand.New(rand.NewPCG(1, 2))
		for range 150 {
			d := noise(r)
			w := textbook.World{Cells: d, Rules: c.rules}
			b := textbook.NewBaseline(w)
			for range 8 {
				point := func() image.Point { return image.Pt(r.IntN(len(d[0])), r.IntN(len(d))) }
				from, to, budget := point(), point(), []int{0, 0, 1, 2, 3, 4, 10, textbook.MaxCharges}[r.IntN(8)]
				want := w.Curve(sapper.Query{From: from, To: to}, sapper.Unlimited)
				if c.cheapest {
					want = want[:min(len(want), 1)]
				} else {
					want = want.Within(int64(budget))
				}
				b.Routes = !c.totalsOnly && r.IntN(4) > 0
				route, found := c.search(b, from, to, budget)
				if found != (len(want) > 0) || found && !want[len(want)-1].Equal(textbook.TotalsOf(route)) {
					t.Fatalf("%s on %q, %v to %v, budget %d: got %v, want the last of %v", c.name, d, from, to, budget, route, want)
				}
				if err := w.Replay(route, from, to); found && b.Routes && err != nil {
					t.Fatalf("%s on %q, %v to %v, budget %d: %v", c.name, d, from, to, budget, err)
				}
			}
		}
	}
}

func TestGatedBaselinesAgreeWithTheOracle(t *testing.T) {
	terrain := []sapper.Terrain{{Cost: 2, Strength: 3}, {Cost: 3}, {Cost: 9, Strength: 2}, {Cost: 4}}
	dijkstra := func(g *textbook.Gated, from, to image.Point) (sapper.Route, bool) {
		g.Dijkstra(to)
		return g.RouteFrom(from)
	}
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 900 {
		d := noise(r)
		point := func() image.Point { return image.Pt(r.IntN(len(d[0])), r.IntN(len(d))) }
		w, search := textbook.World{Cells: d, Rules: sapper.Rules{Moves: sapper.Eight, Terrain: terrain}}, (*textbook.Gated).AStar
		from, to := point(), point()
		switch i % 3 {
		case 0:
			w.Rules.Moves, w.Rules.BreakLength, w.Rules.MeanCost = sapper.Moves(r.IntN(8)), float64(5*r.IntN(2)), r.IntN(2) == 0
			w.Fences = map[sapper.Fence]bool{}
			for range r.IntN(4) {
				p := point()
				w.Links, w.Fences[sapper.Fence{From: p, To: p.Add(image.Pt(1, 0))}] = append(w.Links, sapper.Link{From: point(), To: point()}), true
			}
		case 1:
			w.Rules.Terrain, search = nil, (*textbook.Gated).Raster
			w.Rules.Costs, _ = sapper.NewCostLayer(len(d[0]), len(d))
			for range 40 {
				_ = w.Rules.Costs.Set(point(), 0.5+3*r.Float64())
			}
		case 2:
			if search = dijkstra; d.At(from).Kind != sapper.Floor || d.At(to).Kind != sapper.Floor {
				continue
			}
		}
		g, want := textbook.NewGated(w), w.Curve(sapper.Query{From: from, To: to}, 0)
		g.Routes = true
		route, found := search(g, from, to)
		if found != (len(want) > 0) || found && !want[0].Equal(textbook.TotalsOf(route)) {
			t.Fatalf("%+v, %v to %v: got %v, want %v", w, from, to, route, want)
		}
		if err := w.Replay(route, from, to); found && err != nil {
			t.Fatalf("%+v, %v to %v: %v", w, from, to, err)
		}
	}
}
