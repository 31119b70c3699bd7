package cli

import (
	"encoding/json"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/playground/api"
	"github.com/sapper/sapper/internal/ruleflags"
)

// This file holds the playground's answers to those of the command, on the maps that it saves.

type object = map[string]any

// tryAPI returns the reply of a route of the playground, or why it was refused.
func tryAPI[Reply any](t *testing.T, route string, request any) (reply Reply, refusal string) {
	t.Helper()
	body, err := json.Marshal(request)
	body, code := api.API{}.Handle(t.Context(), route, body)
	if err := errors.Join(err, json.Unmarshal(body, &reply)); err != nil {
		t.Fatalf("%s: %s, %v", route, body, err)
	}
	if code != "" {
		return reply, string(body)
	}
	return reply, ""
}

func askAPI[Reply any](t *testing.T, route string, request any) Reply {
	t.Helper()
	reply, refusal := tryAPI[Reply](t, route, request)
	if refusal != "" {
		t.Fatalf("%s: %s", route, refusal)
	}
	return reply
}

func savedMap(t *testing.T, scene api.Scene) string {
	t.Helper()
	return askAPI[struct{ Text string }](t, "v1/save", object{"as": "map", "scene": scene}).Text
}

type routeTotals struct{ Length, Spent float64 }

// A sharedAnswer is what the page and the command both say. With no route, it has none.
type sharedAnswer struct {
	routes  []routeTotals
	refusal string
}

// equals lets the two round a length's last bits, and word a refusal, differently.
func (a sharedAnswer) equals(b sharedAnswer) bool {
	isSame := func(r, s routeTotals) bool {
		return r.Spent == s.Spent && math.Abs(r.Length-s.Length) <= 1e-14*r.Length
	}
	return slices.EqualFunc(a.routes, b.routes, isSame) && (a.refusal == "") == (b.refusal == "")
}

func pageAnswer(t *testing.T, scene api.Scene) sharedAnswer {
	t.Helper()
	reply, refusal := tryAPI[struct{ Routes []routeTotals }](t, "v1/solve", object{"scene": scene})
	return sharedAnswer{reply.Routes, refusal}
}

var headingFlags = regexp.MustCompile(`(?m)^// \w+ with( .*)`)

// commandAnswer runs solve with the flags of the map's heading.
func commandAnswer(t *testing.T, text string) sharedAnswer {
	t.Helper()
	line := "solve - --json"
	for _, match := range headingFlags.FindAllStringSubmatch(text, -1) {
		line += match[1]
	}
	status, stdout, stderr := runLine(t.Context(), text, line)
	switch status {
	case exitError:
		return sharedAnswer{refusal: stderr}
	case exitNegative:
		return sharedAnswer{}
	}
	var solved struct {
		routeTotals
		Tradeoffs []routeTotals
	}
	if err := json.Unmarshal([]byte(stdout), &solved); err != nil {
		t.Fatal(err)
	}
	if solved.Tradeoffs != nil {
		return sharedAnswer{routes: solved.Tradeoffs}
	}
	return sharedAnswer{routes: []routeTotals{solved.routeTotals}}
}

func TestAPresetThatThePlaygroundSavedServesTheCommand(t *testing.T) {
	for _, preset := range []string{"siege", "marsh", "floors", "ram", "hexagons"} {
		scene := askAPI[api.Opened](t, "v1/open", object{"preset": preset}).Scene
		text, want := savedMap(t, scene), pageAnswer(t, scene)
		played, solved := pageAnswer(t, homeOf(t, "\uFEFF"+text)), commandAnswer(t, text)
		if len(want.routes) == 0 || !solved.equals(want) || !played.equals(want) {
			t.Errorf("%s: the page gives %v, play %v and solve %v", preset, want, played, solved)
		}
		if _, _, stderr := runLine(t.Context(), text, "solve -"); !strings.Contains(stderr, "give the options that line 1 lists") {
			t.Errorf("%s with no flags: %s", preset, stderr)
		}
	}
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomRules are half the time those with which a map opens, since they may go without a heading.
func randomRules(r *rand.Rand) api.Rules {
	if r.IntN(2) == 0 {
		return api.Rules{Question: "shortest", Moves: "four", BreakPrice: 1, JumpSpan: 1, Budget: new(r.Int64N(3))}
	}
	return api.Rules{
		Question: pick(r, ruleflags.Questions...),
		Moves:    pick(r, "four", "eight", "eight-past-one", "eight-cut-corners", "hex-odd-r", "hex-even-r", "hex-odd-q", "hex-even-q"),
		Budget:   pick(r, nil, new(r.Int64N(9))), BreakPrice: r.Int64N(3), JumpPrice: r.Int64N(2), JumpSpan: 1 + r.IntN(2),
		BreakLength: pick(r, 0, 0, 2.5), Diagonal: pick(r, 0, 1.25), Size: pick(r, 0, 0, 0, 0, 2),
	}
}

func randomTile(r *rand.Rand) api.Tile {
	tile := api.Tile{Kind: pick(r, "floor", "floor", "floor", "wall", "wall", "bedrock"), Cost: pick(r, 1, 12, 0.1+9*r.Float64()), Strength: pick(r, 1, 1+r.Int64N(99))}
	if tile.Kind == "floor" && r.IntN(8) == 0 {
		tile.OneWay = pick(r, geom.CompassPoints...)
	} else if tile.Kind == "floor" && r.IntN(40) == 0 {
		tile.Cost = pick(r, 0, 1e-9)
	}
	return tile
}

func randomScene(r *rand.Rand) api.Scene {
	s := api.Scene{Width: pick(r, 1, 3, 9, 14), Height: pick(r, 1, 4, 70), Rules: randomRules(r)}
	anywhere := func() api.Point { return api.Point{X: r.IntN(s.Width), Y: r.IntN(s.Height)} }
	s.From, s.To = anywhere(), anywhere()
	s.Palette = []api.Tile{{Kind: "floor", Cost: 1, Strength: 1}, {Kind: "wall", Cost: 1, Strength: 1}}
	for range pick(r, 0, 2, 8, 250) {
		s.Palette = append(s.Palette, randomTile(r))
	}
	for range s.Width * s.Height {
		s.Cells = append(s.Cells, byte(pick(r, 0, r.IntN(len(s.Palette)))))
	}
	for range r.IntN(4) {
		s.Links = append(s.Links, api.Link{From: anywhere(), To: anywhere(), Length: pick(r, 0, 1, 0.75), Price: r.Int64N(2)})
	}
	for range r.IntN(4) {
		a := anywhere()
		b := api.Point{X: a.X + r.IntN(2), Y: a.Y + r.IntN(2)}
		if a != b && b.X < s.Width && b.Y < s.Height {
			s.ThinWalls = append(s.ThinWalls, [2]api.Point{a, b})
		}
	}
	return s
}

// mainRules leaves out the values that the page keeps while they have no effect, and that a saved map lacks.
func mainRules(s api.Scene) object {
	r := s.Rules
	rules := object{"question": r.Question, "moves": r.Moves, "break": r.BreakPrice, "jump": r.JumpPrice, "length": r.BreakLength, "size": max(r.Size, 1)}
	if r.Budget != nil && r.BreakPrice+r.JumpPrice > 0 {
		rules["budget"] = *r.Budget
	}
	return rules
}

func TestASavedSceneGivesThePagesAnswerInBoth(t *testing.T) {
	unmet := []string{"--weighted", "--nodata", "--one-way", "--thin-wall", "--size", "--link", "\U00020000"}
	withoutRules := 0
	for seed := range uint64(600) {
		scene := randomScene(rand.New(rand.NewPCG(seed, 0)))
		text, want := savedMap(t, scene), pageAnswer(t, scene)
		if got := commandAnswer(t, text); !got.equals(want) {
			t.Fatalf("seed %d: solve gives %v, and the page %v, on\n%s", seed, got, want, text)
		}
		again := askAPI[api.Opened](t, "v1/open", object{"file": []byte(text)}).Scene
		isSame := again.From == scene.From && again.To == scene.To && maps.Equal(mainRules(again), mainRules(scene)) && savedMap(t, again) == text
		if got := pageAnswer(t, again); !isSame || !got.equals(want) {
			t.Fatalf("seed %d: it opens with %v and gives %v, not %v, from\n%s", seed, mainRules(again), got, want, text)
		}
		unmet = slices.DeleteFunc(unmet, func(word string) bool { return want.routes != nil && strings.Contains(text, word) })
		if !strings.Contains(text, "// solve with") {
			withoutRules++
		}
	}
	if len(unmet) > 0 || withoutRules == 0 {
		t.Errorf("no scene had %q, and %d were saved without rules", unmet, withoutRules)
	}
}
