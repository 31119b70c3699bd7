package stress

import (
	"context"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/internal/judge"
)

// hangsIf is right, except that it hangs at once, with this outcome, on some inputs.
func hangsIf(t *testing.T, problem string, hung Outcome, hangs func(in *judge.Input, right int64) bool) Test {
	test := newTest(t, problem, nil)
	test.Time, hung.Verdict = 0, Hung
	test.Solution = func(ctx context.Context, text string, _ time.Duration) (Outcome, error) {
		in, err := test.Problem.Read(strings.NewReader(text))
		if err != nil {
			return Outcome{}, err
		}
		right, err := in.Answer(ctx, 0)
		if hangs(in, right) {
			return hung, err
		}
		return Outcome{Stdout: strconv.FormatInt(right, 10)}, err
	}
	return test
}

func TestHangsAreToldApart(t *testing.T) {
	const mib = 1 << 20
	memory := func(midway, end int64) Outcome { return Outcome{Memory: Memory{midway * mib, end * mib}} }
	flat, ballooning := memory(9, 9), memory(200, 400)
	over := func(size int) func(*judge.Input, int64) bool {
		return func(in *judge.Input, _ int64) bool { return cells(in)+int(in.From) > size }
	}
	for name, c := range map[string]struct {
		problem string
		hung    Outcome
		hangs   func(in *judge.Input, right int64) bool
		want    HangKind
	}{
		"always":           {"2206", flat, over(0), NeverFinishes},
		"after the answer": {"2206", Outcome{Stdout: "1\n"}, over(0), NeverExits},
		"on one cell":      {"2206", flat, func(in *judge.Input, _ int64) bool { return cells(in) == 1 }, Loops},
		"on a few cells":   {"2178", flat, over(5), Loops},
		"with no route":    {"2206", ballooning, func(_ *judge.Input, right int64) bool { return right < 0 }, LoopsOnNoRoute},
		"flat":             {"2178", flat, over(20), TriesEveryPath},
		"ballooning":       {"2178", ballooning, over(20), FloodsQueue},
		"creeping":         {"2178", memory(12, 15), over(20), Undecided},
		"with a full heap": {"2178", memory(900, 900), over(20), Undecided},
		"unmeasured":       {"2178", Outcome{}, over(20), Undecided},
		"on a short line":  {"1697", ballooning, over(5), FloodsQueue},
		"on a long line":   {"1697", flat, over(99999), TooSlow},
	} {
		if f, _ := find(t, hangsIf(t, c.problem, c.hung, c.hangs)); f.Hang == nil || f.Hang.Kind != c.want {
			t.Errorf("%s: got %+v, want kind %d", name, f.Hang, c.want)
		}
	}
}

func TestTooSlowIsReportedAtTheJudgesSize(t *testing.T) {
	test := hangsIf(t, "2206", Outcome{Memory: Memory{1 << 28, 1 << 29}}, func(in *judge.Input, _ int64) bool { return cells(in) > 50000 })
	test.Large = true
	if f, _, err := test.Run(t.Context()); err != nil || f == nil || f.Hang.Kind != TooSlow || cells(f.Input) != 1000*1000 {
		t.Errorf("got %+v, %v", f, err)
	}
}

func TestAStartNearTheTimeoutIsNoFaultOfTheSearch(t *testing.T) {
	s := &session{Test: newTest(t, "2178", nil), passes: 1, quickest: patience * 3 / 4}
	failure := Trial{Input: openSquare(s.Problem, 2), Outcome: Outcome{Verdict: Hung}}
	if hang, err := s.classify(t.Context(), failure, Trial{}); err != nil || hang.Kind != StartsSlowly {
		t.Errorf("got %+v, %v", hang, err)
	}
}
