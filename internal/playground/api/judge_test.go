package api

import (
	"fmt"
	"testing"

	"github.com/sapper/sapper/internal/judge"
)

func TestJudgeInputsKeepTheirAnswersAndTheirText(t *testing.T) {
	for _, p := range judge.Problems() {
		for seed := range uint64(12) {
			in, err := p.Generate(t.Context(), judge.Recipe{Seed: seed, Kind: judge.Trap})
			if err != nil {
				t.Fatal(err)
			}
			want, err := in.Answer(t.Context(), 0)
			if err != nil {
				t.Fatal(err)
			}
			scene := opened(t, fields{"file": []byte(in.String()), "problem": p.Name})
			if got := solved(t, scene, nil).Prints; got == nil || *got != want {
				t.Fatalf("%s does not print %d for\n%s", p.Name, want, in)
			}
			if got := ask[saveReply](t, "v1/save", fields{"as": "judge", "scene": scene}).Text; got != in.String() {
				t.Fatalf("%s saved\n%swant\n%s", p.Name, got, in)
			}
		}
	}
}

func TestTheJudgesAnswerIsWithheldOnceTheSceneIsNoInput(t *testing.T) {
	for i, c := range []struct {
		departs departure
		change  func(*Scene)
	}{
		{"ends", func(s *Scene) { s.From.Y++ }},
		{"ends", func(s *Scene) { s.To.Y-- }},
		{"question", func(s *Scene) { s.Rules.Question = cheapest }},
		{"moves", func(s *Scene) { s.Rules.Moves = "eight" }},
		{"moves", func(s *Scene) { s.Rules.Moves = "hex-odd-r" }},
		{"moves", func(s *Scene) { s.Rules.Size = 2 }},
		{"prices", func(s *Scene) { s.Rules.JumpPrice = 1 }},
		{"prices", func(s *Scene) { s.Rules.BreakLength = 1 }},
		{"budget", func(s *Scene) { s.Rules.Budget = nil }},
		{"terrain", func(s *Scene) { s.Palette[1].Kind = "bedrock" }},
		{"terrain", func(s *Scene) { s.Palette[0].Cost = 2 }},
		{"passages", func(s *Scene) { s.Palette[0].OneWay = "east" }},
		{"passages", func(s *Scene) { s.Links = []Link{{To: s.To}} }},
		{"passages", func(s *Scene) { s.ThinWalls = [][2]Point{{{0, 0}, {0, 1}}} }},
	} {
		scene := opened(t, fields{"preset": "2206"})
		c.change(&scene)
		if reply := solved(t, scene, nil); reply.Prints != nil || reply.Departs != c.departs {
			t.Errorf("change %d: got %+v, want only %q", i, reply, c.departs)
		}
	}
}

func TestNoLimitIsSavedAsABudgetThatGivesTheSameAnswer(t *testing.T) {
	for _, c := range []struct {
		problem, input, want string
		departs              departure
	}{
		{"14442", "1 4 1/0110/", "1 4 10/0110/", ""},
		{"wizard", "2 3 0/010/010/", "2 3 100/010/010/", ""},
		{"14442", "1 13 1/0111111111110/", "1 13 11/0111111111110/", "limits"},
	} {
		scene := opened(t, fields{"file": file(c.input), "problem": c.problem})
		scene.Rules.Budget = nil
		got := ask[saveReply](t, "v1/save", fields{"as": "judge", "scene": scene}).Text
		if departs := solved(t, scene, nil).Departs; got != string(file(c.want)) || departs != c.departs {
			t.Errorf("got %q and %q, want %q and %q", got, departs, c.want, c.departs)
		}
	}
}

func TestAJudgesInputIsIdentified(t *testing.T) {
	for text, want := range map[string]string{
		"4 4/0111/1111/1111/1110": "[{1261 5} {2206 -1}]",
		"2 3/110/011":             "[{2178 4}]",
		"1 3 10/010":              "[{14442 3} {wizard 1}]",
		"5 17":                    "[{1697 4}]",
		"0111/1110":               "[]",
		"S.G":                     "[]",
	} {
		if got := fmt.Sprint(ask[identifyReply](t, "v1/identify", fields{"file": file(text)}).Inputs); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
