package kernel

// A Block is a set of 32×16 cells: one AVX-512 register. Each word is two rows,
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
	GoalCell            uint64 // 0 to flood on past the goal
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
	w.enterRow(index, 0, cell, int32(word))
}

// Finished reports whether the present level is flooded, and no other need be.
func (w *Walk) Finished() bool {
	return w.Head == len(w.Queues[w.Level&1]) && (w.Level == w.LastLevel || len(w.Queues[^w.Level&1]) == 0 || w.Arrived())
}

// Arrived reports whether the goal was reached in the present level.
func (w *Walk) Arrived() bool {
	return w.Blocks[w.GoalBlock].Reached[w.Level&1][w.GoalWord&7]&w.GoalCell != 0
}

func (w *Walk) runPureGo() {
	for w.Visits > 0 {
		switch queue := w.Queues[w.Level&1]; {
		case w.Head < len(queue) && w.Blocks[queue[w.Head]].Ungated:
			w.visit()
			w.Visits--
		case w.Head < len(queue) && !w.Blocks[queue[w.Head]].Loaded && w.canLoad(queue[w.Head]):
			window := w.Fold.Window(queue[w.Head])
			w.LoadFloor(queue[w.Head], &window)
		case w.Head < len(queue) || w.Finished():
			return
		default:
			w.Queues[w.Level&1], w.Head = queue[:0], 0
			w.Level++
		}
	}
}

// visit floods the block at Head with moves toward the goal. The moves from what
// it reached that lead away, or out of the block, go to the frontiers.
func (w *Walk) visit() {
	index, b, now := w.take()
	cells := &b.Frontier[now&1] // flooded in place
	var above, onward uint64
	for i := range cells {
		rows := cells[i] &^ b.Closed[i]
		closed := b.Closed[i] | rows
		onward |= (rows<<1&^firstColumn | rows<<32 | above>>32) &^ closed
		cells[i], b.Closed[i], above = rows, closed, rows
	}
	if onward != 0 {
		flood(cells, &b.Closed)
	}
	reached, next := &b.Reached[now&1], &b.Frontier[^now&1]
	var below, all, gained uint64
	for i := len(cells) - 1; i >= 0; i-- {
		rows := cells[i]
		away := (rows>>1&^lastColumn | rows>>32 | below<<32) &^ b.Closed[i]
		reached[i], next[i] = reached[i]|rows, next[i]|away
		below, all, gained = rows, all|rows, gained|away
	}
	w.enqueue(index, now^1, gained)
	if all&firstColumn != 0 {
		w.crossColumn(index-b.Across.Step, now^1, cells, 0, BlockColumns-1)
	}
	w.crossRow(index-b.Down.Step, now^1, cells, 0, BlockRows-1)
	if all>>(b.Across.Exit&31)&firstColumn != 0 {
		w.crossColumn(index+b.Across.Step, now, cells, b.Across.Exit, b.Across.Entry)
	}
	w.crossRow(index+b.Down.Step, now, cells, b.Down.Exit, b.Down.Entry)
	*cells = Block{}
}

// flood adds to the cells all that moves east and south reach, and closes it.
func flood(cells, closed *Block) {
	var above uint64
	for i, rows := range cells {
		open := ^closed[i]
		mayGoEast := open >> 1 &^ lastColumn
		rows = runEast(rows|above>>32&open, mayGoEast)
		rows = runEast(rows|rows<<32&open, mayGoEast)
		cells[i], closed[i], above = rows, ^open|rows, rows
	}
}

// runEast adds the cells that moves east reach. The carry of a sum runs along each
// unbroken line of the cells that may be left, and flips the cells that it passes:
//
//	mayGo   0 1 1 1 0 1      (east is to the right)
//	cells   0 0 1 0 0 0
//	result  0 0 1 1 1 0
func runEast(cells, mayGo uint64) uint64 { return cells | ((cells&mayGo + mayGo) ^ mayGo) }

func (w *Walk) take() (index int32, b *BlockState, parity int) {
	parity = w.Level & 1
	index = w.Queues[parity][w.Head]
	b = &w.Blocks[index]
	b.Queued[parity] = 0
	w.Head++
	return index, b, parity
}

// crossColumn moves one column of the cells into a column of another block.
func (w *Walk) crossColumn(index int32, parity int, cells *Block, exit, entry int32) {
	b := &w.Blocks[index]
	var gained uint64
	for i, rows := range cells {
		arriving := rows >> (exit & 31) & firstColumn << (entry & 31) &^ b.Closed[i]
		b.Frontier[parity&1][i] |= arriving
		gained |= arriving
	}
	w.enqueue(index, parity, gained)
}

// crossRow moves one row of the cells into a row of another block.
func (w *Walk) crossRow(index int32, parity int, cells *Block, exit, entry int32) {
	if row := uint32(cells[exit>>1&7] >> (exit & 1 * 32)); row != 0 {
		w.enterRow(index, parity, uint64(row)<<(entry&1*32), entry>>1)
	}
}

func (w *Walk) enterRow(index int32, parity int, arriving uint64, word int32) {
	b := &w.Blocks[index]
	arriving &^= b.Closed[word&7]
	b.Frontier[parity&1][word&7] |= arriving
	w.enqueue(index, parity, arriving)
}

// enqueue appends a block that has gained cells, unless it is queued already.
func (w *Walk) enqueue(index int32, parity int, gained uint64) {
	if queued := &w.Blocks[index].Queued[parity&1]; gained != 0 && *queued == 0 {
		*queued = 1
		w.Queues[parity&1] = append(w.Queues[parity&1], index)
	}
}
