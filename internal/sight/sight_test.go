package sight_test

import (
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/sight"
)

func finderOf(p enginetest.Problem) *sapper.Finder {
	return enginetest.Must(sapper.NewFinder(p.Grid.ToMap(), p.Rules))
}

// sparseMap takes most of the walls out of a random map, so that long lines can be clear.
func sparseMap(d enginetest.Dice, f enginetest.Family) (*enginetest.Grid, sapper.Rules) {
	g, rules := d.Map(f, func(d enginetest.Dice) image.Point { return image.Pt(1+d.IntN(24), 1+d.IntN(24)) })
	for i := range g.Cells {
		if !d.OneIn(4) {
			g.Cells[i].Kind = sapper.Floor
		}
	}
	rules.Clearance = enginetest.Pick(d, 0, 0, 0.1, 0.3, 0.5, d.Float64()/2)
	return g, rules
}

func TestKnownLines(t *testing.T) {
	for _, c := range []struct {
		name, kinds string
		rules       sapper.Rules
		last        image.Point
		clear       bool
	}{
		{"past a wall", "S..#/..../#..G", sapper.Rules{}, image.Pt(3, 2), true},
		{"into a wall", "S..#.G", sapper.Rules{BreakPrice: 1}, image.Pt(2, 0), false},
		{"by a corner", "S../..#/..G", sapper.Rules{Moves: sapper.EightCutCorners}, image.Pt(1, 1), false},
		{"by the other corner", "S../.../.#G", sapper.Rules{}, image.Pt(1, 1), false},
		{"too wide", "S...G./...#..", sapper.Rules{Size: 2}, image.Pt(1, 0), false},
		{"between hexagons", ".S./.../.G.", sapper.Rules{Moves: sapper.HexOddR}, image.Pt(1, 2), true},
		{"along a hexagon's side", ".S./#../.G.", sapper.Rules{Moves: sapper.HexOddR}, image.Pt(1, 0), false},
		{"just the clearance from a wall", "S..../...../.#.../....G", sapper.Rules{Clearance: 0.3}, image.Pt(4, 3), true},
		{"less than the clearance from it", "S..../...../.#.../....G", sapper.Rules{Clearance: 0.31}, image.Pt(1, 1), false},
		{"down a corridor", "####/S..G/####", sapper.Rules{Clearance: 0.5}, image.Pt(3, 1), true},
		{"from a wall", "#.G", sapper.Rules{}, image.Pt(0, 0), false},
	} {
		p := enginetest.Marked(c.kinds, "", c.rules, 0)
		if last, isClear, err := finderOf(p).LineOfSight(t.Context(), p.Query.From, p.Query.To); last != c.last || isClear != c.clear || err != nil {
			t.Errorf("%s: got %v, %t, %v, want %v, %t", c.name, last, isClear, err, c.last, c.clear)
		}
	}
}

func TestLinesAgreeWithTheOracle(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		for range enginetest.Repeats(20) {
			g, rules := sparseMap(d, f)
			finder := finderOf(enginetest.Problem{Grid: g, Rules: rules})
			for range 10 {
				p := d.Problem(g, rules)
				from, to := p.Query.From, p.Query.To
				last, got, err := finder.LineOfSight(t.Context(), from, to, p.Query.Avoid...)
				if _, want := p.World().Line(from, to); got != want || err != nil || got && last != to {
					t.Fatalf("got %v, %t, %v, want %t in %v", last, got, err, want, p)
				}
				if got, want := sight.InSight(p.Posed(engine.Shortest).World, from, to), p.World().InSight(from, to); got != want {
					t.Fatalf("in sight: got %t in %v", got, p)
				}
			}
		}
	})
}

func TestSmoothRoutesAreClearAndNoDearer(t *testing.T) {
	enginetest.EachFamily(t, func(t *testing.T, f enginetest.Family, d enginetest.Dice) {
		dropped := 0
		for range enginetest.Repeats(30) {
			g, rules := sparseMap(d, f)
			rules.TurnLength, rules.Steps, rules.Tobler, rules.RunScale = 0, nil, false, 0 // which smoothing refuses
			rules.ClimbLength, rules.DropLength, rules.MaxClimb, rules.MaxDrop = 0, 0, 0, 0
			finder := finderOf(enginetest.Problem{Grid: g, Rules: rules})
			for range 5 {
				p := d.Problem(g, rules)
				route, err := finder.Shortest(t.Context(), p.Query, p.Budget)
				if errors.Is(err, sapper.ErrNoRoute) || p.Excuses(err) {
					continue
				}
				smooth := enginetest.Must(finder.Smooth(t.Context(), enginetest.Must(route, err), p.Query.Avoid...))
				if err := checkSmooth(p, route, smooth); err != nil {
					t.Fatalf("%v\n%v became\n%v in %v", err, route, smooth, p)
				}
				dropped += len(route.Steps) - len(smooth.Steps)
			}
		}
		if dropped == 0 {
			t.Error("no route lost a step")
		}
	})
}

// checkSmooth follows the route beside its waypoints, and wants the length less by what the lines save.
func checkSmooth(p enginetest.Problem, route, smooth sapper.Route) error {
	const slack = 1e-6 // for the oracle's hair
	left, saved := route.Steps, 0.0
	for i, waypoint := range smooth.Steps {
		n := slices.Index(left, waypoint)
		if n < 0 || i == 0 && n > 0 {
			return fmt.Errorf("waypoint %d is not on the route", i)
		}
		if replaced := left[:n+1]; i > 0 && waypoint.Action == sapper.Walk {
			if slices.ContainsFunc(replaced[1:], func(s sapper.Step) bool { return s.Action != sapper.Walk }) {
				return fmt.Errorf("the line to waypoint %d replaces more than walks", i)
			}
			own, asLines := p.World().Walks(replaced)
			cost, isClear := p.World().Line(left[0].At, waypoint.At)
			if n == 1 {
				cost = asLines
			} else if !isClear || cost > asLines+slack*route.Length {
				return fmt.Errorf("the line to waypoint %d is blocked, or costs %g for walks of %g", i, cost, asLines)
			}
			saved += own - cost
		} else if n > 1 {
			return fmt.Errorf("the move to waypoint %d has changed", i)
		}
		left = left[n:]
	}
	if len(left) > 1 || smooth.Spent != route.Spent || smooth.Hex != route.Hex || math.Abs(route.Length-saved-smooth.Length) > slack*route.Length {
		return fmt.Errorf("it ends early, or has the wrong totals; the lines save %g", saved)
	}
	return nil
}

func TestKnownSmoothRoutes(t *testing.T) {
	eight := sapper.Rules{Moves: sapper.Eight}
	for _, c := range []struct {
		name, kinds, terrain string
		rules                sapper.Rules
		want                 string
		length               float64
	}{
		{"in the open", "S..../...../...../....G", "", eight, "[{(0,0) start} {(4,3) walk}]", 5},
		{"from four directions", "S..../...../...../....G", "", sapper.Rules{}, "[{(0,0) start} {(4,3) walk}]", 5},
		{"round a corner", "S..../####./####G", "", eight, "[{(0,0) start} {(4,0) walk} {(4,2) walk}]", 6},
		{"through a wall", "S..#..G", "", sapper.Rules{BreakPrice: 1}, "[{(0,0) start} {(2,0) walk} {(3,0) break} {(4,0) walk} {(6,0) walk}]", 6},
		{"round a marsh, past a far dearer cell", "S...../##..../##...G", "010000/000220/000220", sapper.Rules{Terrain: []sapper.Terrain{0: {Cost: 0.001}, 1: {Cost: 1e12}, 2: {Cost: 0.009}}}, "[{(0,0) start} {(1,0) walk} {(5,0) walk} {(5,2) walk}]", 1e12 + 0.006},
		{"round a marsh", "S../.../..G", "000/110/110", sapper.Rules{Terrain: []sapper.Terrain{1: {Cost: 9}}}, "[{(0,0) start} {(2,0) walk} {(2,2) walk}]", 4},
	} {
		p := enginetest.Marked(c.kinds, c.terrain, c.rules, 1)
		f := finderOf(p)
		smooth := enginetest.Must(f.Smooth(t.Context(), enginetest.Must(f.Shortest(t.Context(), p.Query, p.Budget))))
		if got := fmt.Sprint(smooth.Steps); got != c.want || math.Abs(smooth.Length-c.length) > 1e-12 {
			t.Errorf("%s: got %s of length %v, want %s of %v", c.name, got, smooth.Length, c.want, c.length)
		}
	}
}

func TestSmoothingKeepsToItsSlice(t *testing.T) {
	const length = 40_000
	f := enginetest.Must(sapper.NewFinder(enginetest.Must(sapper.NewMap(length, 1)), sapper.Rules{}))
	route := enginetest.Must(f.Shortest(t.Context(), sapper.Query{To: image.Pt(length-1, 0)}, 0))
	task := f.NewTask(func() error { _, err := f.Smooth(t.Context(), route); return err })
	defer task.Drop()
	if enginetest.Must(task.Run(100)); task.Work() != 100 {
		t.Errorf("a slice of 100 did %d", task.Work())
	}
}
