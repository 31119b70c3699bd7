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
	} {
		if got := fmt.Sprint(c.route.Corners()); got != c.want {
			t.Errorf("the corners of %v are %s, want %s", c.route.Steps, got, c.want)
		}
	}
}
