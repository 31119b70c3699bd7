package kernel_test

import (
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

// emptyTiles has entry 0, and memory for all the others, which holds old lengths.
func emptyTiles(g *bitgrid.Grid) *kernel.Tiles {
	entries := make([]kernel.Entry, len(g.Floor)+2)
	for i := range entries {
		entries[i].Lengths = []kernel.LengthTile{{7: uint16(i)}}
	}
	return &kernel.Tiles{Tiling: g.Tiling, Numbers: make([]int32, len(g.Floor)), Entries: entries[:1]}
}

func TestWavefrontEqualsItsTwin(t *testing.T) {
	compareWithTwin(t, []int{0, 3, 1000}, func(c setting, set kernel.InstructionSet, note func(string, any)) {
		field := emptyTiles(c.grid)
		w := &kernel.Wavefront{States: make([]kernel.WavefrontState, len(c.grid.Floor)), LastLevel: c.budget}
		w.Begin(c.grid, c.start, field)
		for !w.Finished() {
			w.Queues[0], w.Queues[1] = slices.Grow(w.Queues[0], 5*c.visits), slices.Grow(w.Queues[1], 5*c.visits)
			w.Visits, w.Ready = c.visits, min(len(field.Entries)+1+30*c.recording, cap(field.Entries))
			w.Run(set)
			note("the states", slices.Clone(w.States))
			note("the queues", fmt.Sprint(w.Queues, w.Head, w.Visits, w.Level, len(field.Entries)))
		}
		note("the field", field)
		w.End()
		if slices.ContainsFunc(w.States, func(s kernel.WavefrontState) bool { return s != kernel.WavefrontState{} }) {
			t.Errorf("%v leaves a state for the next search", set)
		}
	})
}

// randomTiles has few different lengths, so that many are a move apart.
func randomTiles(d enginetest.Dice, g *bitgrid.Grid, levels int) *kernel.Tiles {
	field := &kernel.Tiles{Tiling: g.Tiling, Numbers: make([]int32, len(g.Floor)), Entries: make([]kernel.Entry, 9)}
	least := enginetest.Pick[uint16](d, 2, 40000, 65532)
	for i := range field.Entries {
		e := &field.Entries[i]
		e.Floor, e.Lengths = enginetest.Pick(d, 0, d.Uint64(), ^uint64(0)), make([]kernel.LengthTile, levels)
		for cell := range 64 * levels {
			e.Lengths[cell/64][cell%64] = enginetest.Pick(d, 0, least, least+1, least+2, least+3)
		}
	}
	for tile := range field.Numbers {
		field.Numbers[tile] = d.Int32N(9)
	}
	return field
}

func TestLineEqualsItsTwin(t *testing.T) {
	d := enginetest.NewDice(0)
	for range 300 {
		g := bitgrid.New(1+d.IntN(60), 1+d.IntN(20))
		y := d.IntN(g.Height)
		k := kernel.Line{Tiles: randomTiles(d, g, 3), Y: y & 7, Left: d.IntN(3), StepsOff: d.OneIn(2)}
		k.First, k.Last = g.Tile(image.Pt(d.IntN(g.Width), y)), g.Tile(image.Pt(g.Width-1, y))
		var got, want [64]uint32
		k.Run(kernel.Current(), got[:])
		k.Run(kernel.PureGo, want[:])
		if count := 8 * (k.Last - k.First + 1); !slices.Equal(got[:count], want[:count]) {
			t.Fatalf("got %v, but the twin gives %v", got[:count], want[:count])
		}
	}
}

func TestBandEqualsItsTwin(t *testing.T) {
	t.Run("lengths", checkBand[float64])
	t.Run("spent", checkBand[int64])
	t.Run("next cells", checkBand[int32])
}

func checkBand[T float64 | int64 | int32](t *testing.T) {
	d := enginetest.NewDice(0)
	for range 300 {
		g := bitgrid.New(24, 24)
		k := kernel.Band{Tiles: randomTiles(d, g, 3), First: g.Tile(image.Pt(0, 8*d.IntN(3))), Count: 1 + d.IntN(3), Price: d.Int64N(1 << 60)}
		_, needsIt := any(T(0)).(int32)
		k.StepsOff = needsIt || d.OneIn(2)
		if d.OneIn(4) { // as where the search did not come
			clear(k.Tiles.Numbers)
		}
		clear(k.Tiles.Entries[0].Lengths)
		k.Left, k.Stride = d.IntN(3), 24+d.IntN(5)
		k.Breaks, k.Width, k.FirstCell = k.Left+d.IntN(3-k.Left), enginetest.Pick[int32](d, 1, 300, math.MaxInt16), d.Int32N(1<<30)
		var got, want [8 * 28]T
		kernel.ReadBand(&k, kernel.Current(), got[:])
		kernel.ReadBand(&k, kernel.PureGo, want[:])
		if got != want {
			t.Fatalf("got %v, but the twin gives %v", got, want)
		}
	}
}

func TestDecodeEqualsItsTwin(t *testing.T) {
	d := enginetest.NewDice(0)
	for range 300 {
		fraction := enginetest.Pick(d, [2]float64{1, 0}, [2]float64{29, 41}, [2]float64{985, 1393})
		k := kernel.Decode{P: fraction[0], Q: fraction[1], Grain: enginetest.Pick(d, 1, 0.5, 3), PerLength: enginetest.Pick(d, 1.0, 10), Limit: d.Uint32N(2000000)}
		lanes := make([]uint32, d.IntN(40))
		for i := range lanes {
			lanes[i] = enginetest.Pick(d, kernel.Unreached[uint32](), uint32(k.P)*d.Uint32N(1000)+uint32(k.Q)*d.Uint32N(uint32(k.P)))
		}
		got, want := make([]float64, len(lanes)), make([]float64, len(lanes))
		k.Run(kernel.Current(), got, lanes)
		k.Run(kernel.PureGo, want, lanes)
		if !slices.Equal(got, want) {
			t.Fatalf("%+v gives %v, but the twin %v", k, got, want)
		}
	}
}
