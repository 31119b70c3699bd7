package stress

import (
	"context"
	"fmt"
	"testing"
	"time"
)

func TestExtraText(t *testing.T) {
	for want, outputs := range map[ExtraText][]string{
		TextBefore:  {"pop 0 0\n12\n", "1 2\r\n 12 \r\n", "12\n12", "Size? Row 1: Row 2: 12\n", "answer=12", "\ufeff12"},
		TextAfter:   {"12\n-1\n", "12\ntook 3 ms\n", "12 cells"},
		TextAround:  {"start\n12\n\ndone in 3 ms\n"},
		NoExtraText: {"", "13", "112", "-12", "0.12", "12.0", "1e12", "pop\n112", "10 11 12", "12 12\n5", "pop\n12\n5\ndone"},
	} {
		for _, output := range outputs {
			if got := (Trial{Expected: 12, Outcome: Outcome{Verdict: Wrong, Stdout: output}}).ExtraText(); got != want {
				t.Errorf("%q: got %d, want %d", output, got, want)
			}
		}
	}
}

// A solution that fails on oblongs alone would otherwise be blamed for a swap.
func TestExtraTextGetsNoLikelyMistake(t *testing.T) {
	f, _ := find(t, newTest(t, "2178", func(_ context.Context, input string, _ time.Duration) (Outcome, error) {
		output := fmt.Sprintln(learner("2178", "none", input))
		if input[0] != input[2] {
			output = "not square\n" + output
		}
		return Outcome{Stdout: output}, nil
	}))
	if f.Verdict != Wrong || f.ExtraText() != TextBefore || f.Mistake != nil {
		t.Errorf("got %+v", f)
	}
}
