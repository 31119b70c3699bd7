// Package stress looks for a small input that a user's solution to a judge
// problem gets wrong, and for the likely reason.
package stress

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
)

// A Solution runs the user's program once, for at most the timeout. Its error
// means that the program could not be run, not that it failed.
type Solution func(ctx context.Context, input string, timeout time.Duration) (Outcome, error)

// An Outcome is what a solution did with one input.
type Outcome struct {
	Verdict Verdict
	// Stdout is the start of the output, and Stderr the end of the errors.
	Stdout, Stderr string
	// Exit says how a crashed solution ended.
	Exit string
	// ShortOfStack marks a crash like a stack overflow, on a smaller stack than a judge's.
	ShortOfStack bool
	// Memory is set for a hang.
	Memory Memory
}

// A Verdict classes an outcome.
type Verdict uint8

// The verdicts. A [Solution] gives Passed to any clean exit.
const (
	Passed Verdict = iota
	Wrong
	Crashed
	Hung
	Flooded
)

// A Test is a search for a failure.
type Test struct {
	Problem  *judge.Problem
	Solution Solution
	Seed     uint64
	// Time ends the random inputs, and so does Runs unless it is 0. Both count from
	// the start. The traps and the inputs at the limits are tried regardless.
	Time time.Duration
	Runs int
	// Timeout is the longest that the solution may take over one input.
	Timeout time.Duration
	// Large allows the judge's largest inputs, on which a right solution in a
	// slow language can look like a hang.
	Large bool
	// OnFailure, unless it is nil, is called before the first failure is shrunk.
	OnFailure func(run int)
}

// A Trial is one run of the solution.
type Trial struct {
	Input    *judge.Input
	Expected int64
	Outcome
}

func (t Trial) printedAnswer() bool {
	return strings.TrimSpace(t.Stdout) == strconv.FormatInt(t.Expected, 10)
}

// A Finding is a failure, made as small as it would go.
type Finding struct {
	Trial
	// Route earns the expected answer. It has no steps if there is no route.
	Route sapper.Route
	// Mistake is nil unless the solution's answers match a known one.
	Mistake *Mistake
	// Hang is nil unless the verdict is Hung.
	Hang *Hang
}

// Run returns the first failure, or nil, and the number of inputs tried up to then.
func (t Test) Run(ctx context.Context) (finding *Finding, runs int, err error) {
	tiny, err := t.tinyInputs(ctx)
	if err != nil {
		return nil, 0, err
	}
	witnesses, err := witnesses(ctx, t.Problem, t.Seed)
	if err != nil {
		return nil, 0, err
	}
	s := &session{Test: t, tiny: tiny, witnesses: witnesses, tried: map[digest]bool{}}
	failure, err := s.search(ctx)
	runs = len(s.tried)
	if failure == nil || err != nil {
		return nil, runs, err
	}
	if t.OnFailure != nil {
		t.OnFailure(runs)
	}
	finding, err = s.investigate(ctx, *failure)
	return finding, runs, err
}

// A session remembers what the solution has done so far.
type session struct {
	Test
	tiny, witnesses []*judge.Input // the traps

	tried  map[digest]bool
	trials []Trial // of the first small inputs

	passes   int
	quickest time.Duration // of the runs that passed
}

const (
	smallCells = 400
	keptTrials = 300
)

type digest [sha256.Size]byte

func digestOf(in *judge.Input) digest { return sha256.Sum256([]byte(in.String())) }

func cells(in *judge.Input) int { return in.Size().X * in.Size().Y }

// search returns the first failure, or nil.
func (s *session) search(ctx context.Context) (*Trial, error) {
	deadline := time.Now().Add(s.Time)
	if failure, err := s.firstFailure(ctx, slices.Concat(s.tiny, s.witnesses)...); failure != nil || err != nil {
		return failure, err
	}
	for n := 0; time.Now().Before(deadline) && (s.Runs == 0 || len(s.tried) < s.Runs); n++ {
		in, err := s.randomInput(ctx, n)
		if err != nil {
			return nil, err
		}
		if failure, err := s.firstFailure(ctx, in); failure != nil || err != nil {
			return failure, err
		}
	}
	return s.firstFailure(ctx, s.limitInputs()...)
}

// firstFailure skips the inputs that have been tried.
func (s *session) firstFailure(ctx context.Context, inputs ...*judge.Input) (*Trial, error) {
	for _, in := range inputs {
		if s.tried[digestOf(in)] {
			continue
		}
		trial, err := s.try(ctx, in, s.Timeout)
		if err != nil {
			return nil, err
		}
		if trial.Verdict != Passed {
			return &trial, nil
		}
	}
	return nil, nil
}

func (s *session) try(ctx context.Context, in *judge.Input, timeout time.Duration) (Trial, error) {
	expected, err := in.Answer(ctx, 0)
	if err != nil {
		return Trial{}, err
	}
	text := in.String()
	began := time.Now()
	outcome, err := s.Solution(ctx, text, timeout)
	if err != nil {
		return Trial{}, err
	}
	took, trial := time.Since(began), Trial{in, expected, outcome}
	if trial.Verdict == Passed && !trial.printedAnswer() {
		trial.Verdict = Wrong
	}
	if trial.Verdict == Passed {
		s.passes++
		s.quickest = min(cmp.Or(s.quickest, took), took)
	}
	s.tried[digestOf(in)] = true
	if cells(in) <= smallCells && len(s.trials) < keptTrials {
		s.trials = append(s.trials, trial)
	}
	return trial, nil
}

func (s *session) investigate(ctx context.Context, failure Trial) (finding *Finding, err error) {
	finding = &Finding{}
	if failure.Verdict == Hung {
		finding.Trial, finding.Hang, err = s.investigateHang(ctx, failure)
	} else if finding.Trial, err = s.shrink(ctx, failure); err == nil {
		finding.Mistake, err = s.diagnose(ctx, finding.Trial)
	}
	if err != nil {
		return nil, err
	}
	if finding.Route, err = finding.Input.Route(ctx); err != nil && !errors.Is(err, sapper.ErrNoRoute) {
		return nil, err
	}
	return finding, nil
}
