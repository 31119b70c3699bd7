package kernel

import "github.com/sapper/sapper/internal/bit"

// Gates holds the cells of a block from which each move is allowed. The
// directions are the block's own, after mirroring.
type Gates struct{ East, West, South, North Block }

// PackGates makes a block's gates from those of its tiles, which are given for
// the map's east, west, south and north.
func (w *Window) PackGates(gates *Gates, tiles *[4][8]uint64) {
	across, down := bit.If(w.across.mirrored), bit.If(w.down.mirrored)
	w.pack(&gates.East, &tiles[across], 0)
	w.pack(&gates.West, &tiles[1-across], 0)
	w.pack(&gates.South, &tiles[2+down], 0)
	w.pack(&gates.North, &tiles[3-down], 0)
	// Passing between the halves of a cut is no move on the map, so it is always allowed.
	for i := 0; w.across.isCut && i < len(gates.East); i++ {
		gates.East[i] |= firstColumn << w.across.Exit
	}
	if w.down.isCut {
		gates.South[w.down.Exit/2] |= rowMask(w.down.Exit)
	}
}

// VisitGated is a visit to the block at Head in which only some moves are allowed.
// It returns the cells that it reached. Such blocks are few, so it has no vector form.
func (w *Walk) VisitGated(gates *Gates) (cells Block) {
	now := w.Level & 1
	index := w.Queues[now][w.Head]
	b := &w.Blocks[index]
	w.Head, b.Queued[now] = w.Head+1, 0
	var eastward, westward, southward, northward Block
	var above uint64
	for i := range cells {
		open := ^b.Closed[i]
		mayGoEast := gates.East[i] & (open >> 1) &^ lastColumn
		rows := runEast((b.Frontier[now][i]|above>>32)&open, mayGoEast)
		rows = runEast(rows|rows&gates.South[i]<<32&open, mayGoEast)
		cells[i], above, b.Frontier[now][i] = rows, rows&gates.South[i], 0
		b.Closed[i] |= rows
		b.Reached[now][i] |= rows
		eastward[i], westward[i], southward[i], northward[i] = rows&gates.East[i], rows&gates.West[i], above, rows&gates.North[i]
	}
	for i := range cells {
		away := westward[i]>>1&^lastColumn | northward[i]>>32
		if i+1 < len(cells) {
			away |= northward[i+1] << 32
		}
		b.Frontier[now^1][i] |= away &^ b.Closed[i]
		w.enqueue(index, b, now^1, away&^b.Closed[i])
	}
	w.crossColumn(index-b.Across.Step, now^1, &westward, 0, BlockColumns-1)
	w.enterRow(index-b.Down.Step, now^1, rowOf(&northward, 0), BlockRows-1)
	w.crossColumn(index+b.Across.Step, now, &eastward, b.Across.Exit, b.Across.Entry)
	w.enterRow(index+b.Down.Step, now, rowOf(&southward, b.Down.Exit), b.Down.Entry)
	return cells
}
