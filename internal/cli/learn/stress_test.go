package learn

import (
	"strings"
	"testing"
	"time"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/stress"
)

func TestStressReport(t *testing.T) {
	for _, c := range []struct {
		problem, input string
		outcome        stress.Outcome
		mistake        *stress.Mistake
		want           []string
	}{
		{
			"wizard", "1 3 10\n010", stress.Outcome{Verdict: stress.Wrong, Stdout: "2\n"}, &stress.Mistake{Name: "haste", Advice: "Wait."},
			[]string{"expected: 1\n  actual:   2\n", "0,0 → 2,0 (jump)\n", "Likely mistake: haste.\nWait.\n"},
		},
		{
			"2206", "1 4\n0110", stress.Outcome{Verdict: stress.Hung}, nil,
			[]string{"Hang: still running after the --timeout of 2s", "actual:   nothing", "There is no route."},
		},
		{
			"2206", "1 1\n0", stress.Outcome{Verdict: stress.Crashed, Exit: "exit status 0xc00000fd", ShortOfStack: true}, nil,
			[]string{"Crash: exit status 0xc00000fd.", "may be a stack overflow"},
		},
		{
			"1697", "3 5", stress.Outcome{Verdict: stress.Wrong, Stdout: "\x1b[1mqueue: 3\n2\n"}, nil,
			[]string{"Wrong answer.", "ends with the right answer, 2, but other text comes before it", "to standard error"},
		},
		{
			"1697", "3 5", stress.Outcome{Verdict: stress.Flooded, Stdout: strings.Repeat("\x1b[2J", 1000), Stderr: "\x1b]0;title\a"}, nil,
			[]string{"Endless output: stopped after 1 MiB", `actual:   "\x1b[2J`, `\x1b]0;title\a`, "3 → 4 → 5\n"},
		},
	} {
		p, _ := judge.Lookup(c.problem)
		in, err := p.Read(strings.NewReader(c.input))
		if err != nil {
			t.Fatal(err)
		}
		finding := &stress.Finding{Trial: stress.Trial{Input: in, Outcome: c.outcome}, Mistake: c.mistake}
		finding.Expected, _ = in.Answer(t.Context(), 0)
		finding.Route, _ = in.Route(t.Context())

		var cmd cobra.Command
		var out strings.Builder
		cmd.SetErr(&out)
		if err := (&stressFlags{timeout: 2 * time.Second}).report(&cmd, finding); err != nil {
			t.Fatal(err)
		}
		for _, want := range c.want {
			if got := out.String(); !strings.Contains(got, want) || strings.Contains(got, "\x1b") || len(got) > 1000 {
				t.Errorf("want %q, briefly and as plain text, in\n%s", want, got)
			}
		}
	}
}

func TestHangAdviceStatesWhatWasSeen(t *testing.T) {
	p, _ := judge.Lookup("1261")
	in, err := p.Read(strings.NewReader("3 1\n000"))
	if err != nil {
		t.Fatal(err)
	}
	evidence := stress.Trial{Input: in, Outcome: stress.Outcome{Memory: stress.Memory{Midway: 2 << 20, End: 3 << 20}}}
	for kind, want := range map[stress.HangKind]string{
		stress.Undecided:      "does not tell",
		stress.NeverExits:     "did not exit",
		stress.NeverFinishes:  "even the tiniest",
		stress.StartsSlowly:   "slow to start",
		stress.LoopsOnNoRoute: "has no route",
		stress.Loops:          "never ends",
		stress.FloodsQueue:    "2 MiB halfway through that run, and 3 MiB at the end",
		stress.TriesEveryPath: "7 inputs right, but did not finish a grid of 1 row and 3 columns with no walls",
		stress.TooSlow:        "too slow at this size",
	} {
		got := adviceOn(&stress.Finding{Hang: &stress.Hang{Kind: kind, Evidence: evidence, OnOpenGrid: true, Passes: 7}})
		if !strings.Contains(got, want) || strings.Contains(got, "when you push") != (kind == stress.FloodsQueue) {
			t.Errorf("kind %d: want %q, and marking on pushing for a flood alone, in\n%s", kind, want, got)
		}
	}
}
