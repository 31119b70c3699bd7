package enginetest

import (
	"flag"
	"runtime/debug"
	"testing"
)

var (
	seed   = flag.Uint64("seed", 1, "seed of the random tests")
	effort = flag.Int("effort", 1, "multiplies the number of maps in the random tests")
)

// The oracle leaves much garbage and keeps little, so the tests are quicker if it is collected less often.
var _ = debug.SetGCPercent(400)

// Thinning divides the work under -short, for builds in which every step is slow.
func Thinning() int {
	if testing.Short() {
		return 10
	}
	return 1
}

// Repeats scales the number of times that a random test goes round.
func Repeats(n int) int { return max(1, n**effort/Thinning()) }

// EachFamily runs a test for each family of rules, with dice of its own.
func EachFamily(t *testing.T, test func(*testing.T, Family, Dice)) {
	t.Parallel()
	for _, f := range Families {
		t.Run(f.Name, func(t *testing.T) {
			t.Parallel()
			stream := 0
			for _, c := range t.Name() {
				stream = (stream*31 + int(c)) % 1_000_003
			}
			test(t, f, NewDice(stream))
		})
	}
}
