package sapper_test

import (
	"encoding/json"
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/textbook"
)

func TestKindsAndActionsAreNamedInJSON(t *testing.T) {
	type saved struct {
		Cell sapper.Cell
		Step sapper.Step
	}
	want := saved{sapper.Cell{Kind: sapper.Bedrock}, sapper.Step{At: image.Pt(1, 2), Action: sapper.Break}}
	text := enginetest.Must(json.Marshal(want))
	if string(text) != `{"Cell":{"Kind":"bedrock","Terrain":0},"Step":{"At":{"X":1,"Y":2},"Action":"break"}}` {
		t.Errorf("got %s", text)
	}
	var got saved
	if err := json.Unmarshal(text, &got); err != nil || got != want {
		t.Errorf("read back %+v, %v", got, err)
	}
	if err := json.Unmarshal([]byte(`"lava"`), new(sapper.Kind)); err == nil {
		t.Error("an unknown kind was read")
	}
	if _, err := json.Marshal(sapper.Action(9)); err == nil {
		t.Error("an unknown action was written")
	}
}

func routeOf(hex sapper.Moves, action sapper.Action, xy ...int) sapper.Route {
	route := sapper.Route{Hex: hex, Steps: []sapper.Step{{At: image.Pt(xy[0], xy[1])}}}
	for i := 2; i < len(xy); i += 2 {
		route.Steps = append(route.Steps, sapper.Step{At: image.Pt(xy[i], xy[i+1]), Action: action})
	}
	return route
}

func TestARouteOnSquaresHasTheReleasedKeysInJSON(t *testing.T) {
	route := enginetest.Must(finderOf(mapOf(".."), sapper.Rules{Moves: sapper.Eight}).Shortest(t.Context(), sapper.Query{TotalsOnly: true}, 0))
	if text := enginetest.Must(json.Marshal(route)); string(text) != `{"Length":0,"Spent":0,"Steps":null}` {
		t.Errorf("got %s", text)
	}
}

func TestCorners(t *testing.T) {
	p := enginetest.Marked("S..##..#.#../@@@@@@@@@@@./@@@@@@@@@@@G", "", sapper.Rules{BreakPrice: 5, JumpPrice: 1}, 12)
	route := enginetest.Must(enginetest.NewRig(p).Finders[0].Shortest(t.Context(), p.Query, p.Budget))
	enginetest.Must(0, p.World().Replay(route, p.Query.From, p.Query.To))
	p.Rules.JumpPrice = 0
	straight := enginetest.Must(enginetest.NewRig(p).Finders[0].Shortest(t.Context(), p.To(6, 0).Query, p.Budget))
	enginetest.Must(0, p.World().Replay(straight, p.Query.From, image.Pt(6, 0)))
	jumps := sapper.Route{Steps: route.Steps[len(route.Steps)-6:]}
	for _, c := range []struct {
		route sapper.Route
		want  string
	}{
		{straight, "[{(0,0) start} {(2,0) walk} {(4,0) break} {(6,0) walk}]"},
		{jumps, "[{(6,0) walk} {(8,0) jump} {(10,0) jump} {(11,0) walk} {(11,2) walk}]"},
		{sapper.Route{Steps: route.Steps[:1]}, "[{(0,0) start}]"},
		{sapper.Route{}, "[]"},
		{routeOf(0, sapper.TakeLink, 0, 0, 1, 0, 2, 0), "[{(0,0) start} {(1,0) link} {(2,0) link}]"},
		{routeOf(sapper.HexOddR, sapper.Walk, 0, 0, 0, 1, 1, 2, 1, 3, 2, 4), "[{(0,0) start} {(2,4) walk}]"},
		{routeOf(sapper.HexOddR, sapper.Walk, 0, 0, 0, 1, 0, 2), "[{(0,0) start} {(0,1) walk} {(0,2) walk}]"},
		{routeOf(sapper.HexEvenQ, sapper.Walk, 0, 0, 1, 1, 2, 1, 2, 2, 2, 3), "[{(0,0) start} {(2,1) walk} {(2,3) walk}]"},
	} {
		if got := fmt.Sprint(c.route.Corners()); got != c.want {
			t.Errorf("the corners of %v are %s, want %s", c.route.Steps, got, c.want)
		}
	}
}

func TestASmoothedRouteKeepsOffWhatItAvoided(t *testing.T) {
	f, ctx := finderOf(mapOf(".....", ".....", "....."), sapper.Rules{}), t.Context()
	query := sapper.Query{From: image.Pt(0, 1), To: image.Pt(4, 1), Avoid: []image.Point{{2, 1}}}
	field := enginetest.Must(f.FieldTo(ctx, []image.Point{query.To}, 0, sapper.FieldOptions{Avoid: query.Avoid}))
	routes := map[string]sapper.Route{
		"Shortest":  shortest(f, query, 0),
		"Closest":   enginetest.Must(f.Closest(ctx, query, 0)),
		"Tradeoffs": enginetest.Must(f.Tradeoffs(ctx, query, 0))[0],
		"a field's": enginetest.Must(field.Route(query.From, 0, nil)),
	}
	// Neither the caller's slice nor the field holds the cells any longer.
	query.Avoid[0] = image.Pt(0, 2)
	enginetest.Must(f.FieldTo(ctx, []image.Point{query.To}, 0, sapper.FieldOptions{Avoid: query.Avoid, Reuse: field}))
	for name, route := range routes {
		if got := enginetest.Must(f.Smooth(ctx, route)); !textbook.SameLength(got.Length, math.Sqrt(20)) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	if got := enginetest.Must(f.Smooth(ctx, shortest(f, query, 0))); got.Length != 4 {
		t.Errorf("a later route: got %v", got)
	}
}
