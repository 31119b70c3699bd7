package kernel

// A Block is a set of 32×16 cells, which fills a line of the cache. Each word is two rows,
// the upper one in its low half.
type Block [BlockRows / 2]uint64

// The size of a Block.
const (
	BlockColumns = 32
	BlockRows    = 16
)

// The west and the east edge of a Block's word.
const (
	firstColumn = 1 | 1<<BlockColumns
	lastColumn  = firstColumn << (BlockColumns - 1)
)

// A BlockState is what a [Walk] keeps for one block of its [Fold]. A move leads
// to the same level or the next, so two sets, indexed by a level's parity, serve
// all levels.
type BlockState struct {
	Closed   Block    // reached already, or never to be entered
	Frontier [2]Block // arrived at, and not yet flooded from
	Reached  [2]Block // in all the levels of each parity; holds old values until Loaded

	Across, Down ExitEdge
	Queued       [2]uint8 // 1 while the block is in the queue of that parity
	Ungated      bool     // it is loaded, and every move into an open cell is allowed
	Loaded       bool
	Gates        int32 // for the caller: which gates it has, if not 0
	_            [64 - 2*12 - 8]byte
}

// An ExitEdge tells how moves toward the goal leave a block along one axis: from
// the column or row Exit, to Entry of the block that is Step further on. Moves
// away leave from the first column or row, to the last of the block Step back.
type ExitEdge struct{ Step, Exit, Entry int32 }

// Walk is the state of the kernel for Hadlock's algorithm. It floods one level of
// detours after another. It returns when it is [Walk.Finished], when Visits is 0,
// or when the block at Head is gated or is one that the caller must load.
//
// Each queue needs room for three more blocks for each of the Visits and one
// besides, and Touched for one each.
type Walk struct {
	Loader
	Blocks    []BlockState
	Touched   []int32    // gains each block that is loaded
	Queues    [2][]int32 // of the blocks that have a frontier, by the parity of its level
	Head      int        // the first of this level's queue that has not been visited
	Level     int
	LastLevel int
	Visits    int // counts down

	GoalBlock, GoalWord int
	GoalCell            uint64
	Fold                Fold
}

// Begin forgets the last search, and sets the fold of the next. Blocks must be long
// enough for it. Unless selfLoading is set, the kernel loads no block itself.
func (w *Walk) Begin(f Fold, selfLoading bool) {
	// A visit empties a block's frontier, and loading it clears Reached.
	for _, index := range w.Touched {
		b := &w.Blocks[index]
		b.Closed, b.Ungated, b.Loaded, b.Gates = Block{}, false, false, 0
	}
	for parity, queue := range w.Queues {
		for _, index := range queue {
			w.Blocks[index].Frontier[parity], w.Blocks[index].Queued[parity] = Block{}, 0
		}
		w.Queues[parity] = queue[:0]
	}
	w.Touched, w.Head, w.Level, w.Fold = w.Touched[:0], 0, 0, f
	goal, word, cell := f.Locate(f.Folded(f.Goal, false, false))
	w.GoalBlock, w.GoalWord, w.GoalCell = int(goal), word, cell
	w.Blocks[goal].Reached = [2]Block{} // Arrived reads it, perhaps before it is loaded
	w.aim(&w.Fold, selfLoading)
}

// Seed makes a cell of a loaded block a start, whatever its kind.
func (w *Walk) Seed(index int32, word int, cell uint64) {
	w.Blocks[index].Closed[word] &^= cell
	w.Blocks[index].Frontier[0][word] |= cell
	w.enqueue(index, &w.Blocks[index], 0, cell)
}

// Finished reports whether the present level is flooded, and no other need be.
func (w *Walk) Finished() bool {
	return w.Head == len(w.Queues[w.Level&1]) && (w.Level == w.LastLevel || len(w.Queues[^w.Level&1]) == 0 || w.Arrived())
}

// Arrived reports whether the goal was reached in the present level.
func (w *Walk) Arrived() bool {
	return w.Blocks[w.GoalBlock].Reached[w.Level&1][w.GoalWord&7]&w.GoalCell != 0
}
