package memory

import (
	"math"
	"testing"

	"github.com/sapper/sapper"
)

func TestSearchShare(t *testing.T) {
	for room, want := range map[int64]int64{0: 1 << 20, 1 << 30: 768 << 20, math.MaxInt64: sapper.DefaultMemoryLimit} {
		if got := searchShare(room); got != want {
			t.Errorf("searchShare(%d) = %d, want %d", room, got, want)
		}
	}
}
