package bitgrid

import (
	"image"
	"math/rand/v2"
	"testing"
)

func TestTerrainInUseFollowsEdits(t *testing.T) {
	r, g := rand.New(rand.NewPCG(1, 2)), New(3, 2)
	numbers := []uint32{0, 1, 63, 64, 255, 256, 70_000}
	for range 2000 {
		g.Set(image.Pt(r.IntN(3), r.IntN(2)), Kind(r.IntN(3)), numbers[r.IntN(len(numbers))])
		g = g.Clone()
		inUse := g.TerrainInUse()
		for _, number := range numbers {
			var has, hasFrom bool
			for cell := range 6 {
				own, asked := min(g.TerrainOf(cell), firstShared), min(number, firstShared)
				has, hasFrom = has || own == asked, hasFrom || own >= asked
			}
			if inUse.Has(int(number)) != has || inUse.HasFrom(int(number)) != hasFrom {
				t.Fatalf("number %d in %v: want Has %t and HasFrom %t", number, inUse, has, hasFrom)
			}
		}
	}
}
