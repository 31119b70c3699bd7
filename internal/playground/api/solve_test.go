package api

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func totals(reply solveReply) string {
	var points []string
	for _, route := range reply.Routes {
		points = append(points, fmt.Sprintf("%.6g/%d", route.Length, route.Spent))
	}
	return strings.Join(points, " ")
}

func TestEachControlReachesTheEngine(t *testing.T) {
	const block = "S##G/.##./.#../...."
	for _, c := range []struct {
		rows, flags string
		rules       Rules
		want        string
	}{
		{block, "", classic(shortest, "four", 1, 0, 1, new(int64(1))), "7/1"},
		{block, "", classic(cheapest, "four", 1, 0, 1, nil), "9/0"},
		{block, "", classic(tradeoffs, "four", 5, 0, 1, nil), "9/0 7/5 3/10"},
		{"S##G", "", classic(shortest, "four", 0, 10, 1, nil), ""},
		{"S##G", "", classic(shortest, "four", 0, 10, 2, nil), "1/10"},
		{"S..G", "", classic(shortest, "four", 0, 0, 2, nil), "3/0"},
		{"S#/.G", "", classic(shortest, "eight", 0, 0, 1, nil), "2/0"},
		{"S#/.G", "", classic(shortest, "eight-past-one", 0, 0, 1, nil), "1.41421/0"},
		{"S#/#G", "", classic(shortest, "eight-past-one", 0, 0, 1, nil), ""},
		{"S#/#G", "", classic(shortest, "eight-cut-corners", 0, 0, 1, nil), "1.41421/0"},
		{"S....G/rrrrrr", "--cost r=0.25", classic(shortest, "four", 0, 0, 1, nil), "2.5/0"},
		{"SWG/.#./###", "--strength W=3", classic(tradeoffs, "four", 1, 0, 1, nil), "4/1 2/3"},
		{"S.G", "--link 0,0,2,0,0.5,3", classic(tradeoffs, "four", 0, 0, 1, nil), "2/0 0.5/3"},
		{"S.G/...", "--thin-wall 1,0,2,0", classic(shortest, "four", 1, 0, 1, nil), "4/0"},
		{"S<G/...", "--one-way <=west", classic(shortest, "four", 0, 0, 1, nil), "4/0"},
		{"S^G/...", "--one-way ^=north", classic(shortest, "hex-odd-r", 0, 0, 1, nil), "2/0"},
		{"S^G/...", "--one-way ^=south-east", classic(shortest, "hex-odd-r", 0, 0, 1, nil), "3/0"},
		{"S./.G", "--thin-wall 0,0,1,1", classic(shortest, "hex-even-r", 0, 0, 1, nil), "2/0"},
		{"S./.G", "--thin-wall 0,0,1,1", classic(shortest, "eight", 0, 0, 1, nil), "1.41421/0"},
		{"S.G#/....", "", Rules{Question: shortest, Moves: "four", JumpSpan: 1, BreakLength: 2.5, Diagonal: 1, Size: 2}, "4.5/0"},
		{"S@G", "--bedrock @", classic(shortest, "four", 1, 1, 1, nil), ""},
	} {
		scene := drawn(t, c.rows, c.flags)
		scene.Rules = c.rules
		if got := totals(solved(t, scene, nil)); got != c.want {
			t.Errorf("%s under %+v: got %q, want %q", c.rows, c.rules, got, c.want)
		}
	}
}

func TestSpentChoosesAPointOfTheCurve(t *testing.T) {
	scene := drawn(t, "S###G/###../#....", "")
	scene.Rules = classic(tradeoffs, "four", 2, 0, 1, nil)
	if reply := solved(t, scene, nil); totals(reply) != "8/4 4/6" || reply.Chosen != 1 {
		t.Fatalf("got %s, and point %d", totals(reply), reply.Chosen)
	}
	for spent, want := range map[int64]int{0: 0, 4: 0, 5: 0, 6: 1, 99: 1} {
		reply := solved(t, scene, &spent)
		searched := ask[traceReply](t, "v1/trace", traceRequest{solveRequest{scene, &spent}, "heap"})
		if reply.Chosen != want || searched.Route.Spent != reply.Routes[want].Spent {
			t.Errorf("spent %d chose point %d, and the replay spent %d; want point %d", spent, reply.Chosen, searched.Route.Spent, want)
		}
	}
}

func TestALongCurveSendsOnlyTheChosenSteps(t *testing.T) {
	reply := solved(t, opened(t, fields{"preset": "large"}), new(int64(3)))
	withSteps := slices.DeleteFunc(slices.Clone(reply.Routes), func(r wireRoute) bool { return r.Cells == nil })
	if len(reply.Routes) < 4 || len(withSteps) != 1 || withSteps[0].Spent != 3 {
		t.Errorf("%d of the points %s have steps", len(withSteps), totals(reply))
	}
}

func TestNoRouteSaysWhatBudgetWouldDo(t *testing.T) {
	scene := drawn(t, "S##G", "")
	scene.Rules.Budget = new(int64(1))
	if reply := solved(t, scene, nil); len(reply.Routes) != 0 || reply.Needs == nil || *reply.Needs != 2 {
		t.Errorf("got %+v, want no route and a need of 2", reply)
	}
	if reply := solved(t, drawn(t, "S@G", "--bedrock @"), nil); reply.Needs != nil {
		t.Errorf("a budget of %d is said to pass bedrock", *reply.Needs)
	}
}

func TestNoRouteSaysWhyNoBudgetWouldDo(t *testing.T) {
	for want, scene := range map[string]Scene{
		"":                 drawn(t, "S#G", "--breaks 0"),
		"goal is bedrock":  drawn(t, "S.@", "--bedrock @ --to 2,0"),
		"goal is wall":     drawn(t, "S.#", "--break-price 0 --to 2,0"),
		"walls in the way": drawn(t, "S#G", "--break-price 0"),
		"unit too large":   drawn(t, "S..G./..@..", "--bedrock @ --size 2"),
		"cut off":          drawn(t, "S@G", "--bedrock @"),
	} {
		if reply := solved(t, scene, nil); len(reply.Routes) > 0 || reply.Cause != want {
			t.Errorf("got %+v, want %q", reply, want)
		}
	}
}

func TestAConflictNamesTheRuleThatEndsIt(t *testing.T) {
	for flags, want := range map[string]string{
		"--jump-price 1":                     "jumpPrice",
		"--jump-price 1 --thin-wall 0,0,1,0": "size",
		"--jump-price 1 --moves 6":           "size",
	} {
		if _, failure := try[solveReply](t, "v1/solve", fields{"scene": drawn(t, "SG./...", "--size 2 "+flags)}); failure.Conflict != want {
			t.Errorf("%s: got %+v, want %s", flags, failure, want)
		}
	}
}

func TestBadScenesAreRefusedByCause(t *testing.T) {
	for cause, change := range map[string]func(*Scene){
		"has no cells":             func(s *Scene) { s.Width = -3 },
		"playground's limit":       func(s *Scene) { s.Width, s.Height = 4096, 4096 },
		"take 3 bytes, not 2":      func(s *Scene) { s.Cells = s.Cells[1:] },
		"holds tile 9":             func(s *Scene) { s.Cells[1] = 9 },
		`kind "lava"`:              func(s *Scene) { s.Palette[0].Kind = "lava" },
		"cost 0 is outside":        func(s *Scene) { s.Palette[0].Kind, s.Palette[0].Cost = "wall", 0 },
		"cost of -1 is negative":   func(s *Scene) { s.Palette[0].Cost = -1 },
		"strength 0":               func(s *Scene) { s.Palette[1].Strength = 0 },
		"goal 3,0 is outside":      func(s *Scene) { s.To.X = 3 },
		"start 0,-1 is outside":    func(s *Scene) { s.From.Y = -1 },
		`question ""`:              func(s *Scene) { s.Rules.Question = "" },
		`moves "six"`:              func(s *Scene) { s.Rules.Moves = "six" },
		"budget -1":                func(s *Scene) { s.Rules.Budget = new(int64(-1)) },
		"break price 9007199254":   func(s *Scene) { s.Rules.BreakPrice = maxWhole + 1 },
		"the amount spent":         func(s *Scene) { s.Rules.BreakPrice, s.Palette[1].Strength = maxWhole, 2 },
		"unit size 17":             func(s *Scene) { s.Rules.Size = 17 },
		"cannot have a jump":       func(s *Scene) { s.Rules.Size, s.Rules.JumpPrice = 2, 1 },
		"a one-way tile":           func(s *Scene) { s.Palette[1].OneWay = "east" },
		"between neighbours":       func(s *Scene) { s.ThinWalls = [][2]Point{{{0, 0}, {2, 0}}} },
		"cell 3,0 is outside":      func(s *Scene) { s.ThinWalls = [][2]Point{{{2, 0}, {3, 0}}} },
		"the link from 0,0 to 5,0": func(s *Scene) { s.Links = []Link{{To: Point{5, 0}}} },
		"unknown problem":          func(s *Scene) { s.Problem = "1000" },
		"the last number":          func(s *Scene) { s.Problem = "1697" },
	} {
		scene := drawn(t, "S#G", "")
		change(&scene)
		if _, failure := try[solveReply](t, "v1/solve", fields{"scene": scene}); failure.Code != Invalid || !strings.Contains(failure.Message, cause) {
			t.Errorf("got %+v, want %q", failure, cause)
		}
	}
}

func TestAnEndedContextStopsEverySearch(t *testing.T) {
	request, err := json.Marshal(fields{"scene": opened(t, fields{"preset": "large"}), "method": "heap"})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, route := range []string{"v1/solve", "v1/trace"} {
		if reply, code := (API{}).Handle(ctx, route, request); code != OutOfTime {
			t.Errorf("%s replied %.100s", route, reply)
		}
	}
}
