package stress

import (
	"context"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/internal/judge"
)

// diagnose returns the mistake that explains a failure, or nil. Many mistakes
// give the same answer on one tiny input, so a mistake has to explain the
// solution's other answers too, the right ones included.
func (s *session) diagnose(ctx context.Context, failure Trial) (*Mistake, error) {
	if failure.Verdict == Flooded || failure.ExtraText() != NoExtraText || cells(failure.Input) > smallCells {
		return nil, nil
	}
	squares, oblongs, err := s.shapeProbes(ctx)
	if err != nil {
		return nil, err
	}
	for _, in := range slices.Concat(s.witnesses, squares, oblongs) {
		if s.tried[digestOf(in)] {
			continue
		}
		if trial, err := s.try(ctx, in, s.Timeout); err != nil || trial.Verdict == Hung {
			return nil, err
		}
	}

	var likeliest *Mistake
	fewestMisses := len(s.trials)/10 + 1
	for _, mistake := range mistakesOf(s.Problem) {
		for _, f := range mistake.forms {
			if !f.explains(failure) {
				continue
			}
			if misses, ok := f.misses(s.trials); ok && misses < fewestMisses {
				likeliest, fewestMisses = mistake, misses
			}
		}
	}
	if likeliest == nil && !isSquare(failure.Input) && s.needsSquares(oblongs) {
		return swapped, nil
	}
	return likeliest, nil
}

func (f form) explains(t Trial) bool {
	got, err := strconv.ParseInt(strings.TrimSpace(t.Stdout), 10, 64)
	if err != nil || t.Verdict > Wrong {
		return false
	}
	predicted := f(t.Input, t.Expected)
	// Where a route is promised, a solution has no settled way to report none.
	return got == predicted || predicted == judge.NoRoute && t.Input.Problem.Solvable && got <= 1
}

// misses counts the trials that f does not explain. It is ok if f explains most
// of the failures.
func (f form) misses(trials []Trial) (misses int, ok bool) {
	failures, unexplained := 0, 0
	for _, t := range trials {
		explained := f.explains(t)
		if !explained {
			misses++
		}
		if t.Verdict != Passed {
			failures++
			if !explained {
				unexplained++
			}
		}
	}
	return misses, 3*unexplained <= failures
}

// shapeProbes returns square inputs, and oblong ones that a swap of rows and
// columns gets wrong.
func (s *session) shapeProbes(ctx context.Context) (squares, oblongs []*judge.Input, err error) {
	const each, attempts = 6, 1000
	for n := 0; s.Problem.HasGrid() && n < attempts && len(oblongs) < each; n++ {
		side := 3 + n%each
		size := []image.Point{{side, side - 1}, {side - 1, side}}[len(oblongs)%2]
		if n < each {
			size = image.Pt(side, side)
		}
		in, err := s.Problem.Generate(ctx, judge.Recipe{Seed: uint64(n), Kind: judge.Noise, Size: size})
		if err != nil {
			return nil, nil, err
		}
		right, err := in.Answer(ctx, 0)
		if err != nil {
			return nil, nil, err
		}
		if n < each {
			squares = append(squares, in)
		} else if right != judge.NoRoute && swapped.isExposedBy(in, right) {
			oblongs = append(oblongs, in)
		}
	}
	return squares, oblongs, nil
}

// needsSquares reports whether the solution passes nearly every square map and
// fails on many of the oblongs. That catches the swaps whose answers cannot be
// predicted, because they index past an array.
func (s *session) needsSquares(oblongs []*judge.Input) bool {
	squares, failedSquares, failedOblongs := 0, 0, 0
	for _, t := range s.trials {
		if isSquare(t.Input) {
			squares++
		}
		if t.Verdict == Passed {
			continue
		}
		if isSquare(t.Input) {
			failedSquares++
		} else if slices.ContainsFunc(oblongs, func(in *judge.Input) bool { return in.String() == t.Input.String() }) {
			failedOblongs++
		}
	}
	return 4*failedSquares <= squares && 2*failedOblongs >= len(oblongs)
}

func isSquare(in *judge.Input) bool { return in.Size().X == in.Size().Y }
