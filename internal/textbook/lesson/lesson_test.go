package lesson_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
	"github.com/sapper/sapper/internal/textbook/lesson"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// drawn returns the problem of crossing rows of '.' and '#' from corner to corner.
func drawn(rows string, rules sapper.Rules, budget int64, cheapest bool) lesson.Grid {
	lines := strings.Split(rows, "/")
	m := must(sapper.NewMap(len(lines[0]), len(lines)))
	for y, line := range lines {
		for x, c := range line {
			_ = m.Set(image.Pt(x, y), sapper.Cell{Kind: map[rune]sapper.Kind{'#': sapper.Wall, '@': sapper.Bedrock}[c]})
		}
	}
	return lesson.Grid{Map: m, Rules: rules, To: m.Bounds().Max.Sub(image.Pt(1, 1)), Budget: budget, Cheapest: cheapest}
}

func randomGrid(r *rand.Rand) lesson.Grid {
	width, height := 1+r.IntN(8), 1+r.IntN(8)
	g := lesson.Grid{
		Map:  must(sapper.NewMap(width, height)),
		From: image.Pt(r.IntN(width), r.IntN(height)), To: image.Pt(r.IntN(width), r.IntN(height)),
		Budget: pick(r, 0, 1, 2, 5, 9, sapper.Unlimited), Cheapest: r.IntN(2) == 0,
		Rules: sapper.Rules{
			BreakPrice: pick[int64](r, 0, 1, 1, 2, math.MaxInt64/2+1), JumpPrice: pick[int64](r, 0, 0, 1, 3),
			Moves: pick(r, sapper.Four, sapper.Four, sapper.Four, sapper.Eight, sapper.EightPastOne, sapper.EightCutCorners),
		},
	}
	if g.Rules.JumpPrice > 0 {
		g.Rules.JumpSpan = pick(r, 0, 2, math.MaxInt32)
	} else if g.Rules.BreakPrice == 0 {
		g.Rules.Size = pick(r, 0, 0, 2)
	}
	for range pick(r, 0, 0, 3) {
		g.Rules.Terrain = append(g.Rules.Terrain, sapper.Terrain{
			Cost: pick(r, 0, 0, 0.1, 0.3, 4), Strength: pick[int64](r, 0, 0, 3), Blocked: r.IntN(8) == 0,
		})
	}
	walls := r.IntN(70)
	for i := range width * height {
		cell := sapper.Cell{Terrain: r.Uint32N(4)}
		if r.IntN(100) < walls {
			cell.Kind = pick(r, sapper.Wall, sapper.Wall, sapper.Wall, sapper.Bedrock)
		}
		_ = g.Map.Set(image.Pt(i%width, i/width), cell)
	}
	if r.IntN(2) == 0 {
		addGameRules(r, &g)
	}
	return g
}

func addGameRules(r *rand.Rand, g *lesson.Grid) {
	size := g.Map.Bounds().Max
	anywhere := func() image.Point { return image.Pt(r.IntN(size.X), r.IntN(size.Y)) }
	g.Rules.BreakLength = pick(r, 0, 0, 0.5, 3)
	switch {
	case g.Rules.Moves != sapper.Four:
		g.Rules.Diagonal = pick(r, 0, 1, 1.5, 2)
	case g.Rules.Size < 2:
		g.Rules.Moves = pick(r, sapper.Four, sapper.HexOddR, sapper.HexEvenR, sapper.HexOddQ, sapper.HexEvenQ)
	}
	for range r.IntN(3) {
		length := pick(r, 0, 1, 1, 2.5)
		_ = g.Map.AddLink(sapper.Link{From: anywhere(), To: anywhere(), Length: length, Instant: length == 0, Price: pick[int64](r, 0, 1, 2)})
	}
	if g.Rules.JumpPrice == 0 && g.Rules.Moves < sapper.HexOddR && g.Rules.BreakPrice < 3 && r.IntN(3) == 0 {
		g.Rules.Size = 2
	}
	for i := r.IntN(6); i > 0 && g.Rules.Size < 2; i-- {
		at := anywhere()
		_ = g.Map.AddFence(sapper.Fence{From: at, To: at.Add(pick(r, image.Pt(1, 0), image.Pt(0, -1)))}) // It may lead off the map.
	}
}

func TestMethodsAgreeWithTheOracle(t *testing.T) {
	found := map[lesson.Method]int{}
	for seed := range uint64(6000) {
		g := randomGrid(rand.New(rand.NewPCG(seed, 1)))
		problem := must(lesson.NewGrid(t.Context(), g))
		for _, method := range lesson.Methods() {
			if method != lesson.Heap && method != lesson.AStar && method.Fits(problem) != nil {
				continue
			}
			result := must(method.Run(t.Context(), problem, lesson.Options{Route: true, TraceLimit: math.MaxInt}))
			if err := errors.Join(checkAnswer(g, method, result), checkTrace(result)); err != nil {
				t.Fatalf("seed %d, %s, %+v: %v", seed, method, g, err)
			}
			if result.Found {
				found[method]++
			}
		}
	}
	for _, method := range lesson.Methods() {
		if found[method] < 200 {
			t.Errorf("%s found only %d routes", method, found[method])
		}
	}
}

func checkAnswer(g lesson.Grid, method lesson.Method, result lesson.Result) error {
	world := textbook.WorldOf(g.Map, g.Rules)
	curve := world.Curve(sapper.Query{From: g.From, To: g.To}, g.Budget)
	if result.Found != (len(curve) > 0) {
		return fmt.Errorf("found is %v, but the curve is %v", result.Found, curve)
	}
	if !result.Found {
		return nil
	}
	got, want := textbook.TotalsOf(result.Route), curve[len(curve)-1]
	if g.Cheapest {
		want = curve[0]
	}
	if method == lesson.Deque {
		want.Length = got.Length
	}
	if !got.Equal(want) {
		return fmt.Errorf("got %v, want %v", got, want)
	}
	return world.Replay(result.Route, g.From, g.To)
}

// checkTrace replays a trace, which must pop what the search popped and give its counts.
func checkTrace(result lesson.Result) error {
	var queue []int
	visits, peak := 0, 0
	for i, event := range result.Trace.Events {
		if !event.Op.IsPush() {
			visits++
			if queue[0] != event.Entry {
				return fmt.Errorf("event %d takes entry %d from %v", i, event.Entry, queue)
			}
		}
		queue = result.Trace.Apply(queue, event)
		peak = max(peak, len(queue))
	}
	if visits != result.Visits || peak != result.PeakQueue || len(result.Trace.Entries) != result.Pushes {
		return fmt.Errorf("the trace has %d visits and a peak of %d: %+v", visits, peak, result)
	}
	return nil
}

func TestOrderedMethodsVisitLess(t *testing.T) {
	problem := must(lesson.NewGrid(t.Context(), drawn(".##/###/##.", sapper.Rules{BreakPrice: 1}, sapper.Unlimited, true)))
	for method, visits := range map[lesson.Method][2]int{lesson.States: {27, 33}, lesson.Heap: {5, 9}, lesson.Deque: {5, 9}} {
		result := must(method.Run(t.Context(), problem, lesson.Options{}))
		if result.Route.Spent != 3 || result.Visits < visits[0] || result.Visits > visits[1] {
			t.Errorf("%s: spent %d in %d visits, want 3 in %v", method, result.Route.Spent, result.Visits, visits)
		}
	}
}

func TestTraceLimitKeepsTheStartAndTheAnswer(t *testing.T) {
	problem := must(lesson.NewGrid(t.Context(), drawn("..#./.##./....", sapper.Rules{BreakPrice: 1}, 2, true)))
	whole := must(lesson.States.Run(t.Context(), problem, lesson.Options{TraceLimit: 1000}))
	for limit := range len(whole.Trace.Events) + 1 {
		part := must(lesson.States.Run(t.Context(), problem, lesson.Options{TraceLimit: limit}))
		if !slices.Equal(part.Trace.Events, whole.Trace.Events[:limit]) || part.Visits != whole.Visits ||
			part.Trace.Truncated != (limit < len(whole.Trace.Events)) {
			t.Fatalf("limit %d: %+v", limit, part)
		}
	}
}

func TestDistances(t *testing.T) {
	problem := must(lesson.NewGrid(t.Context(), drawn(".#./...", sapper.Rules{}, 0, false)))
	got := must(lesson.BFS.Run(t.Context(), problem, lesson.Options{Distances: true})).Distances
	if want := []float64{0, math.Inf(1), math.Inf(1), 1, 2, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMethodsThatDoNotFitSayWhy(t *testing.T) {
	for _, c := range []struct {
		method   lesson.Method
		rules    sapper.Rules
		cheapest bool
		want     error
	}{
		{lesson.BFS, sapper.Rules{BreakPrice: 1}, false, lesson.ErrPriced},
		{lesson.States, sapper.Rules{Moves: sapper.Eight}, false, lesson.ErrUnevenMoves},
		{lesson.BFS, sapper.Rules{BreakLength: 1}, false, lesson.ErrUnevenMoves},
		{lesson.BFS, sapper.Rules{Moves: sapper.HexOddR}, false, nil},
		{lesson.BFS, sapper.Rules{Moves: sapper.Eight, Diagonal: 1}, false, nil},
		{lesson.Deque, sapper.Rules{BreakPrice: 1}, false, lesson.ErrNotCheapest},
		{lesson.Deque, sapper.Rules{BreakPrice: 1, JumpPrice: 2}, true, lesson.ErrUnevenPrices},
	} {
		_, err := c.method.Run(t.Context(), must(lesson.NewGrid(t.Context(), drawn(".#.", c.rules, 5, c.cheapest))), lesson.Options{})
		if !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.method, err, c.want)
		}
	}
}

func TestLimitsStopEveryMethod(t *testing.T) {
	problem := must(lesson.NewGrid(t.Context(), drawn("..../..../....", sapper.Rules{}, 0, true)))
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, method := range lesson.Methods() {
		if _, err := method.Run(cancelled, problem, lesson.Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s, cancelled: %v", method, err)
		}
		opts := lesson.Options{Route: true, Distances: true}
		needed := must(method.Run(t.Context(), problem, opts)).Memory
		for opts.MemoryLimit = 1; opts.MemoryLimit < needed; opts.MemoryLimit += 7 {
			if result, err := method.Run(t.Context(), problem, opts); !errors.Is(err, sapper.ErrMemoryLimit) || result.Found {
				t.Fatalf("%s with %d of %d bytes: %v", method, opts.MemoryLimit, needed, err)
			}
		}
	}
}

func TestBadGridsAreErrors(t *testing.T) {
	good := drawn("..", sapper.Rules{}, 0, false)
	for _, g := range []lesson.Grid{
		{},
		{Map: good.Map, To: image.Pt(2, 0)},
		{Map: good.Map, Budget: -1},
		{Map: good.Map, Rules: sapper.Rules{BreakPrice: -1}},
	} {
		if _, err := lesson.NewGrid(t.Context(), g); err == nil {
			t.Errorf("no error for %+v", g)
		}
	}
}
