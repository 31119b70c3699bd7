package stress

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestTheLimitsAreTriedWhateverTheTime(t *testing.T) {
	errReached := errors.New("reached the largest input")
	for _, c := range []struct {
		problem, header string // of the largest input
		large, skips    bool
	}{
		{"2178", "100 100\n", false, false},
		{"wizard", "100 100 100\n", false, false},
		{"1697", "0 100000\n", false, false},
		{"2206", "100 100\n", false, true},
		{"14442", "1000 1000 10\n", true, false},
	} {
		test := newTest(t, c.problem, func(_ context.Context, input string, _ time.Duration) (Outcome, error) {
			if strings.HasPrefix(input, c.header) {
				return Outcome{}, errReached
			}
			return Outcome{Stdout: fmt.Sprint(learner(c.problem, "none", input))}, nil
		})
		test.Time, test.Large = 0, c.large
		if _, _, err := test.Run(t.Context()); !errors.Is(err, errReached) || test.SkipsLargest() != c.skips {
			t.Errorf("%+v: %v, and SkipsLargest is %t", c, err, test.SkipsLargest())
		}
	}
}
