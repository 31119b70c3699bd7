package kernel_test

import (
	"fmt"
	"image"
	"reflect"
	"slices"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/enginetest"
	"github.com/sapper/sapper/internal/kernel"
)

// A trial runs a kernel over a map, and calls note with all of its state that later
// work or a caller depends on, as it goes.
type trial func(c setting, set kernel.InstructionSet, note func(what string, state any))

type setting struct {
	grid        *bitgrid.Grid
	start, goal image.Point
	budget      int
	visits      int // for each call of the kernel
	recording   int
	outward     bool // from the start
}

// compareWithTwin wants the same notes from each vector form as from the twin.
func compareWithTwin(t *testing.T, budgets []int, run trial) {
	t.Parallel()
	if len(kernel.Available()) == 1 {
		t.Skip("this build has no vector kernels")
	}
	type entry struct {
		what  string
		state any
	}
	d, compared := enginetest.NewDice(0), 0
	for range max(enginetest.Repeats(60), 60) {
		g := d.Grid(enginetest.Pick(d, enginetest.Small, enginetest.Medium, enginetest.Large)(d), sapper.Rules{})
		c := setting{start: d.Point(g), goal: d.Point(g), budget: enginetest.Pick(d, budgets...), visits: enginetest.Pick(d, 1, 7, 256), recording: d.IntN(2)}
		g.Set(c.start, enginetest.Floor)
		packed, _ := enginetest.Problem{Grid: g}.Inner()
		c.grid = packed.Grid
		var want []entry
		run(c, kernel.PureGo, func(what string, state any) { want = append(want, entry{what, state}) })
		for _, set := range kernel.Available()[1:] {
			i := 0
			run(c, set, func(what string, state any) {
				if i == len(want) || !reflect.DeepEqual(entry{what, state}, want[i]) {
					t.Fatalf("%v differs from the twin in %s, from %v to %v with a budget of %d on %v", set, what, c.start, c.goal, c.budget, g)
				}
				i++
			})
			compared += i
			if i < len(want) {
				t.Fatalf("%v stops before %s", set, want[i].what)
			}
		}
	}
	if compared < 500 {
		t.Errorf("only %d states were compared", compared)
	}
}

func TestWalkEqualsItsTwin(t *testing.T) {
	compareWithTwin(t, []int{0, 3, 1000}, func(c setting, set kernel.InstructionSet, note func(string, any)) {
		fold := kernel.NewFold(c.grid, c.goal)
		w := &kernel.Walk{Queues: [2][]int32{make([]int32, 0, 1)}, Blocks: make([]kernel.BlockState, fold.BlockCount()), LastLevel: c.budget}
		w.Begin(fold, true)
		load := func(block int32) {
			window := fold.Window(block)
			w.LoadFloor(block, &window)
		}
		block, word, cell := fold.Locate(fold.Folded(c.start, false, false))
		load(block)
		for w.Seed(block, word, cell); !w.Finished(); {
			w.Queues[0], w.Queues[1] = slices.Grow(w.Queues[0], 3*c.visits+1), slices.Grow(w.Queues[1], 3*c.visits+1)
			w.Touched, w.Visits = slices.Grow(w.Touched, c.visits), c.visits
			w.Run(set)
			blocks := slices.Clone(w.Blocks)
			for i := range blocks { // the vector forms leave closed cells in a frontier, for the next visit to drop
				for word, closed := range blocks[i].Closed {
					blocks[i].Frontier[0][word] &^= closed
					blocks[i].Frontier[1][word] &^= closed
				}
			}
			note(fmt.Sprint("the blocks at level ", w.Level), blocks)
			note("the queues", fmt.Sprint(w.Queues, w.Head, w.Visits, w.Touched))
			if waiting := w.Queues[w.Level&1][w.Head:]; len(waiting) > 0 && !w.Blocks[waiting[0]].Loaded {
				load(waiting[0])
			}
		}
	})
}

// sweepLevels runs a sweep until it has no work. After each level it notes the tiles
// that are queued and the records, in an order that does not depend on that of the visits.
func sweepLevels[T comparable](c setting, k *kernel.Sweep, records *[]T, run func(), note func(string, any), afterLevel func()) {
	room := func(queue []kernel.QueuedTile) []kernel.QueuedTile {
		return append(slices.Grow(queue, 4*c.visits+2), 0)[:len(queue)]
	}
	k.Tiles, k.Headers, *records, k.Recording = make([]kernel.TileState, len(c.grid.Floor)), []kernel.Header{{Level: -1}}, make([]T, 1), c.recording
	if c.outward {
		k.BeginOutward(c.grid, c.start)
	} else {
		k.Begin(c.grid, c.start, c.goal)
	}
	queued := func() []kernel.QueuedTile { return slices.Sorted(slices.Values(slices.Concat(k.NextOwn, k.NextAway))) }
	for level := 0; len(queued()) > 0; level++ {
		first := int32(len(k.Headers))
		k.BeginLevel(level)
		k.Own, k.Away = room(k.Own), room(k.Away)
		for k.Visits = 0; k.Visits == 0; {
			k.Toward, k.NextOwn, k.NextAway, k.Touched = room(k.Toward), room(k.NextOwn), room(k.NextAway), slices.Grow(k.Touched, c.visits)
			k.Headers, *records, k.Visits = slices.Grow(k.Headers, 8*c.visits), slices.Grow(*records, 8*c.visits), c.visits
			run()
			note("the visits left", k.Visits) // which a task counts as work
			*records = (*records)[:len(k.Headers)]
			for id := len(k.Headers) - 1; c.outward && id > max(len(k.Headers)-256, 0); id-- {
				note("a record's tile", k.RecordedTiles[uint8(id)])
			}
		}
		made := map[[2]int]T{}
		for tile, state := range k.Tiles {
			for id := state.Latest; c.recording == 1 && id >= first; id = k.Headers[id].Earlier {
				if record := (*records)[id]; record != *new(T) {
					made[[2]int{tile, int(k.Headers[id].Level)}] = record
				}
			}
		}
		note(fmt.Sprint("the records of level ", level), made)
		note(fmt.Sprint("the tiles queued by level ", level), fmt.Sprint(queued()))
		afterLevel()
	}
}

func TestBreaksEqualsItsTwin(t *testing.T) {
	compareWithTwin(t, []int{0, 1, 5, 40, kernel.MostBreaks}, func(c setting, set kernel.InstructionSet, note func(string, any)) {
		c.outward = c.goal.X%2 == 0
		k := &kernel.Breaks{BreaksLeft: make([]kernel.ByteTile, len(c.grid.Floor))}
		k.BreaksLeft[c.grid.Tile(c.start)][bitgrid.Index(c.start)] = uint8(c.budget + 1)
		sweepLevels(c, &k.Sweep, &k.Records, func() { k.Run(set) }, note, func() {
			note("the breaks left", slices.Clone(k.BreaksLeft))
			if k.Level == 3 {
				k.Cutoff = uint8(c.budget / 2)
			}
		})
	})
}

func TestJumpsEqualsItsTwin(t *testing.T) {
	compareWithTwin(t, []int{0, 1, 7, 8, 20, kernel.MostJumps}, func(c setting, set kernel.InstructionSet, note func(string, any)) {
		k := &kernel.Jumps{PerTile: c.budget/8 + 1, Active: 1}
		k.Groups = make([]kernel.LayerGroup, len(c.grid.Floor)*k.PerTile)
		k.Groups[c.grid.Tile(c.start)*k.PerTile].Across[0] = bitgrid.Bit(c.start)
		for layer := range c.budget + 1 {
			k.Allowed[layer/8][layer%8] = ^uint64(0)
		}
		sweepLevels(c, &k.Sweep, &k.Records, func() { k.Run(set) }, note, func() {
			groups := slices.Clone(k.Groups)
			for i := range groups {
				for layer, allowed := range k.Allowed[i%k.PerTile] { // the twin does not look at the others
					groups[i].Closed[layer] &= allowed
				}
			}
			note("the groups", groups)
			note("the goal's tile", k.AtGoal)
		})
	})
}

func TestStampEqualsItsTwin(t *testing.T) {
	const tiles, mostLeft = 3, 9
	d := enginetest.NewDice(0)
	for range 100 {
		var kernels [2]kernel.Stamp
		var lengths [2][tiles][mostLeft]kernel.LengthTile
		records, x, y := make([]kernel.ByteTile, tiles), int16(d.IntN(100)-50), int16(d.IntN(100)-50)
		for i := range kernels {
			kernels[i].Records, kernels[i].Last = records, make([]kernel.ByteTile, tiles)
			for tile := range tiles {
				kernels[i].Tiles = append(kernels[i].Tiles, kernel.StampedTile{Lengths: lengths[i][tile][:], Last: int32(tiles - 1 - tile), X: x + 8*int16(tile), Y: y})
			}
		}
		for level := range uint16(8) {
			for range d.IntN(40) {
				left := &records[d.IntN(tiles)][d.IntN(64)]
				*left = max(*left, uint8(d.IntN(mostLeft+1)))
			}
			for i, set := range []kernel.InstructionSet{kernel.PureGo, kernel.Current()} {
				kernels[i].Detours = 2 * level
				kernels[i].Run(set)
			}
			if lengths[0] != lengths[1] || !slices.Equal(kernels[0].Last, kernels[1].Last) {
				t.Fatalf("at level %d the lengths are\n%v\nbut the twin gives\n%v", level, lengths[1], lengths[0])
			}
		}
	}
}
