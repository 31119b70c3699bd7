package sapper_test

import (
	"encoding/json"
	"fmt"
	"image"
	"testing"

	"github.com/sapper/sapper/internal/enginetest"

	"github.com/sapper/sapper"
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
