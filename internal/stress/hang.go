package stress

import (
	"context"

	"github.com/sapper/sapper/internal/judge"
)

// A Hang is what is known of why a solution outlasted the timeout.
type Hang struct {
	Kind HangKind
	// Evidence is the run that shows the kind. It need not be the smallest that hangs.
	Evidence Trial
	// OnOpenGrid says that the evidence is a small grid with no walls.
	OnOpenGrid bool
	// Passes counts the inputs that the solution got right.
	Passes int
}

// A HangKind classes a hang by what was seen.
type HangKind uint8

// The kinds.
const (
	Undecided      HangKind = iota // on a small input, and its memory does not say why
	NeverExits                     // after it has printed the right answer
	NeverFinishes                  // on the tiniest inputs too
	StartsSlowly                   // and its quickest run took over half the timeout
	LoopsOnNoRoute                 // on a tiny grid with no route, but not without its walls
	Loops                          // on a grid too tiny for any search to be slow
	FloodsQueue                    // on a small input, while its memory balloons
	TriesEveryPath                 // on a small open grid, while its memory stays flat
	TooSlow                        // on a large input, but not on a small open grid
)

const (
	// tinyCells leave so few paths that trying them all takes no time.
	tinyCells = 16
	// An open square of probeSide has 10¹² shortest paths, yet few enough cells
	// for a method that is merely slow.
	probeSide  = 24
	probeCells = probeSide * probeSide
)

// investigateHang returns the input to report, and what kind of hang it is.
func (s *session) investigateHang(ctx context.Context, failure Trial) (Trial, *Hang, error) {
	// An open grid tells a search that explodes from one that is merely slow.
	var probe Trial
	var err error
	if cells(failure.Input) > tinyCells {
		if probe, err = s.try(ctx, openSquare(s.Problem, probeSide), s.Timeout); err != nil {
			return Trial{}, nil, err
		}
		if probe.Verdict == Hung && cells(failure.Input) > probeCells {
			failure = probe
		}
	}
	// Being too slow at the judge's size is itself the finding, so that is not shrunk.
	if cells(failure.Input) <= UsualCells {
		if failure, err = s.shrink(ctx, failure); err != nil {
			return Trial{}, nil, err
		}
	}

	hang, err := s.classify(ctx, failure, probe)
	return failure, hang, err
}

// classify takes the surest signs first. The probe is zero if it was not run.
func (s *session) classify(ctx context.Context, failure, probe Trial) (hang *Hang, err error) {
	hang = &Hang{Evidence: failure}
	switch {
	case cells(failure.Input) <= probeCells && failure.printedAnswer():
		hang.Kind = NeverExits
	case s.startsSlowly():
		hang.Kind = StartsSlowly
	case s.passes == 0 || s.Problem.HasGrid() && cells(failure.Input) <= tinyCells:
		hang.Kind, err = s.kindOfTinyHang(ctx, failure)
	case probe.Verdict == Hung:
		hang.Kind, hang.Evidence, hang.OnOpenGrid = kindOfExplosion(probe.Memory), probe, true
	case cells(failure.Input) <= probeCells && failure.Memory.balloons():
		hang.Kind = FloodsQueue
	case max(int64(cells(failure.Input)), failure.Input.From, failure.Input.To) > probeCells:
		hang.Kind = TooSlow
	}
	hang.Passes = s.passes
	return hang, err
}

func (s *session) startsSlowly() bool { return s.quickest > s.Timeout/2 }

// kindOfTinyHang compares the failure with a run on a neighbouring input.
func (s *session) kindOfTinyHang(ctx context.Context, failure Trial) (HangKind, error) {
	if s.passes == 0 {
		// The tiniest input may be a special case, as its start can be its goal.
		other, err := s.try(ctx, s.tiny[len(s.tiny)-1], s.Timeout)
		if err != nil || other.Verdict == Hung {
			return NeverFinishes, err
		}
		if s.startsSlowly() {
			return StartsSlowly, nil
		}
	}
	if failure.Expected == judge.NoRoute {
		open, err := s.try(ctx, cleared(failure.Input, 0, cells(failure.Input)), s.Timeout)
		if err != nil || open.Verdict != Hung {
			return LoopsOnNoRoute, err
		}
	}
	return Loops, nil
}

func kindOfExplosion(memory Memory) HangKind {
	switch {
	case memory.balloons():
		return FloodsQueue
	case memory.isFlat():
		return TriesEveryPath
	}
	return Undecided
}
