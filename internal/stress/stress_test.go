package stress

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/textbook"
)

const patience = time.Minute

var seeds = flag.Int("seeds", 1, "the number of seeds to try each wrong solution with")

func program(args ...string) Solution {
	return Command(os.Args[0], append([]string{"solution"}, args...)...)
}

// inProcess is program without the cost of starting one.
func inProcess(problem, slip string) Solution {
	return func(_ context.Context, input string, _ time.Duration) (outcome Outcome, _ error) {
		defer func() {
			if recover() != nil {
				outcome.Verdict = Crashed
			}
		}()
		return Outcome{Stdout: fmt.Sprintln(learner(problem, slip, input))}, nil
	}
}

func newTest(t *testing.T, problem string, solution Solution) Test {
	p, err := judge.Lookup(problem)
	if err != nil {
		t.Fatal(err)
	}
	return Test{Problem: p, Solution: solution, Time: patience, Timeout: patience, Runs: 80}
}

// find returns the failure that a test must find, having checked its route.
func find(t *testing.T, test Test) (*Finding, int) {
	t.Helper()
	f, runs, err := test.Run(t.Context())
	if err != nil || f == nil {
		t.Fatalf("seed %d: no finding in %d runs: %v", test.Seed, runs, err)
	}
	if !f.Input.Valid(t.Context()) {
		t.Errorf("the judge would not give\n%s", f.Input)
	}
	if f.Expected != judge.NoRoute && test.Problem.HasGrid() {
		err := textbook.World{Cells: f.Input.Map, Rules: test.Problem.Rules}.Replay(f.Route, image.Point{}, f.Input.Goal())
		if err != nil || test.Problem.Score(f.Route) != f.Expected {
			t.Errorf("route %v does not earn %d: %v", f.Route, f.Expected, err)
		}
	}
	return f, runs
}

var wrongSolutions = []struct {
	problems, slip string
	mistake        *Mistake
	mostCells      int
}{
	{"2206 14442 wizard", "flag", oneFlag, 30},
	{"1261", "flag", firstArrival, 12},
	{"2178 1261 2206 14442 wizard", "swap-digits", swapped, 20},
	{"2178 1261 2206 14442 wizard", "swap-lines", swapped, 6},
	{"2178 2206 14442", "count", movesForCells, 4},
	{"wizard 1697", "count", cellsForMoves, 4},
	{"wizard", "land", landsInWall, 16},
	{"wizard", "leap", jumpsFloor, 6},
	{"2178 1261 2206", "forward", rightAndDown, 42},
	{"2206 14442 wizard", "strict", underspends, 12},
	{"2206 14442 wizard", "credit", overspends, 12},
	{"2206 wizard", "zero", zeroForNoRoute, 12},
	{"1697", "cap", noOvershoot, 0},
	{"2178 2206", "odd", nil, 16},
	{"2178 2206", "constant", nil, 4},
	{"2206", "crash", nil, 6},
	{"1261 2206", "short-array", nil, 100},
}

func TestWrongSolutionsAreCaughtShrunkAndNamed(t *testing.T) {
	for _, c := range wrongSolutions {
		for problem := range strings.FieldsSeq(c.problems) {
			t.Run(problem+"/"+c.slip, func(t *testing.T) {
				for seed := range uint64(*seeds) {
					test := newTest(t, problem, inProcess(problem, c.slip))
					test.Seed, test.Runs = seed, 1000
					if c.mistake != nil {
						test.Time = 0 // The traps need none.
					}
					f, runs := find(t, test)
					if f.Mistake != c.mistake || cells(f.Input) > c.mostCells || f.Input.To > 20 {
						t.Errorf("seed %d: blamed %q for %q", seed, cmp.Or(f.Mistake, &Mistake{}).Name, f.Input)
					}
					if c.mistake != nil && runs > len(tinySizes)+len(mistakesOf(test.Problem)) {
						t.Errorf("seed %d: a known mistake took %d runs", seed, runs)
					}
					if again, _ := test.Solution(t.Context(), f.Input.String(), patience); again.Stdout == fmt.Sprintln(f.Expected) {
						t.Errorf("seed %d: the solution passes\n%s", seed, f.Input)
					}
				}
			})
		}
	}
}

func TestRightSolutionsPassValidInputsSmallOnesFirst(t *testing.T) {
	for _, p := range judge.Problems() {
		var sides []int64
		test := newTest(t, p.Name, func(ctx context.Context, text string, timeout time.Duration) (Outcome, error) {
			in, err := p.Read(strings.NewReader(text))
			if err != nil || !in.Valid(ctx) || cells(in) > UsualCells {
				return Outcome{}, fmt.Errorf("unfit input %q (%w)", text, err)
			}
			sides = append(sides, max(int64(in.Size().X), int64(in.Size().Y), in.From, in.To))
			return inProcess(p.Name, "none")(ctx, text, timeout)
		})
		if f, runs, err := test.Run(t.Context()); f != nil || err != nil || runs < test.Runs {
			t.Fatalf("%s: %+v after %d runs: %v", p.Name, f, runs, err)
		}
		if first, most := max(sides[0], sides[1], sides[2]), slices.Max(sides); first > 3 || most != p.Sides.Max {
			t.Errorf("%s: the sides begin at %d and reach %d", p.Name, first, most)
		}
	}
}

func TestTheZeroWalkerIsRight(t *testing.T) {
	for _, p := range judge.Problems() {
		for seed := uint64(0); p.HasGrid() && seed < 200; seed++ {
			in, err := p.Generate(t.Context(), judge.Recipe{Seed: seed, Size: image.Pt(6, 9)})
			if err != nil {
				t.Fatal(err)
			}
			if want, err := in.Answer(t.Context(), 0); err != nil || (walker{}).answer(in, 0) != want {
				t.Fatalf("%s: the walker misses %d (%v) on\n%s", p.Name, want, err, in)
			}
		}
	}
}

func TestTrapsDefeatTheUsualWrongSolutions(t *testing.T) {
	for _, c := range [][2]string{
		{"2178", "forward"}, {"1261", "flag"}, {"2206", "flag"}, {"14442", "flag"}, {"wizard", "flag"}, {"wizard", "land"},
	} {
		p, defeats := newTest(t, c[0], nil).Problem, 0
		for seed := range uint64(40) {
			in, err := p.Generate(t.Context(), judge.Recipe{Seed: seed, Kind: judge.Trap, Size: image.Pt(12, 15)})
			if err != nil {
				t.Fatal(err)
			}
			if learner(c[0], c[1], in.String()) != learner(c[0], "none", in.String()) {
				defeats++
			}
		}
		if defeats < 4 {
			t.Errorf("%v: only %d of 40 traps bite", c, defeats)
		}
	}
}

func TestAMerelySlowInputIsNotReportedAsTheHang(t *testing.T) {
	test := newTest(t, "1261", func(ctx context.Context, input string, timeout time.Duration) (Outcome, error) {
		if len(input) > 50 || timeout < patience {
			return Outcome{Verdict: Hung}, nil
		}
		return inProcess("1261", "none")(ctx, input, timeout)
	})
	if f, _ := find(t, test); f.Verdict != Hung || len(f.Input.String()) <= 50 {
		t.Errorf("verdict %d for\n%s", f.Verdict, f.Input)
	}
}

func TestPrograms(t *testing.T) {
	for _, c := range []struct {
		args    []string
		verdict Verdict
		mistake *Mistake
	}{
		{[]string{"2206", "flag"}, Wrong, oneFlag},
		{[]string{"2206", "count"}, Wrong, movesForCells},
		{[]string{"2206", "swap-lines"}, Crashed, swapped},
		{[]string{"wizard", "land"}, Wrong, landsInWall},
		{[]string{"2206", "crash"}, Crashed, nil},
		{[]string{"flood"}, Flooded, nil},
		{[]string{"hang"}, Hung, nil},
	} {
		test := newTest(t, "2206", program(c.args...))
		if len(c.args) == 2 {
			test = newTest(t, c.args[0], test.Solution)
		}
		if c.verdict == Hung {
			test.Timeout = 100 * time.Millisecond
		}
		f, _ := find(t, test)
		if f.Verdict != c.verdict || f.Mistake != c.mistake {
			t.Errorf("%v: verdict %d, mistake %v", c.args, f.Verdict, f.Mistake)
		}
		if c.verdict == Hung && f.Hang.Kind != NeverFinishes {
			t.Errorf("%v: %+v", c.args, f.Hang)
		}
		if c.verdict == Crashed && (f.Exit != "exit status 2" || !strings.Contains(f.Stderr, "index out of range")) {
			t.Errorf("%v: %q after %q", c.args, f.Exit, f.Stderr)
		}
	}

	right := newTest(t, "14442", program("14442", "none"))
	right.Time = 0
	if f, _, err := right.Run(t.Context()); f != nil || err != nil {
		t.Errorf("a right program: %+v, %v", f, err)
	}
}

func TestCommandPassesAFileAndArgumentsAsTheyAre(t *testing.T) {
	got, err := program("echo", "$HOME; *", "a b")(t.Context(), "12345", patience)
	if want := (Outcome{Stdout: "5 [$HOME; * a b]"}); got != want || err != nil {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDebuggingOutputIsNoFailure(t *testing.T) {
	got, err := program("chatter")(t.Context(), "", patience)
	if err != nil || got.Verdict != Passed || len(got.Stderr) > keptOutput || !strings.HasSuffix(got.Stderr, "last words") {
		t.Errorf("verdict %d with %d bytes kept: %v", got.Verdict, len(got.Stderr), err)
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	if _, _, err := newTest(t, "2206", Command("./no-such-program")).Run(t.Context()); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}
