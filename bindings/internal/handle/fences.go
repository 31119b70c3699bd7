package handle

import (
	"cmp"
	"slices"

	"github.com/sapper/sapper"
)

func (f Fence) toGo() sapper.Fence { return sapper.Fence{From: f.Start.toGo(), To: f.End.toGo()} }

func fenceOf(f sapper.Fence) Fence { return Fence{pointOf(f.From), pointOf(f.To)} }

// MapAddFences puts up all of some fences or, after an error, none.
func MapAddFences(call *Call, h Handle, list *List[Fence]) Status {
	return onMap(call, h, writing, func(b *board) error {
		fences, err := list.slice()
		var added, standing []sapper.Fence
		for i := 0; i < len(fences) && err == nil; i++ {
			if f := fences[i].toGo(); b.HasFence(f) {
				standing = append(standing, f)
			} else {
				added, err = append(added, f), b.AddFence(f)
			}
		}
		if err != nil {
			for _, f := range added {
				b.RemoveFence(f)
			}
			return err
		}
		// These may be a one-way cell's, and must now outlast its turning. That could not be undone, so it comes last.
		for _, f := range standing {
			err = cmp.Or(err, b.AddFence(f))
		}
		return err
	})
}

// MapAddOneWay fences all but one side of a cell.
func MapAddOneWay(call *Call, h Handle, wayOut *Fence, hex int64) Status {
	return onMap(call, h, writing, func(b *board) error {
		moves, err := movesOn(hex)
		if err := cmp.Or(err, need(wayOut)); err != nil {
			return err
		}
		return b.AddOneWay(wayOut.Start.toGo(), wayOut.End.toGo(), moves)
	})
}

// MapRemoveFences takes fences down.
func MapRemoveFences(call *Call, h Handle, list *List[Fence], removed *int64) Status {
	return onMap(call, h, writing, func(b *board) error {
		fences, err := list.slice()
		if err := cmp.Or(err, need(removed)); err != nil {
			return err
		}
		*removed = 0
		for _, f := range fences {
			*removed += flag(b.RemoveFence(f.toGo()))
		}
		return nil
	})
}

// MapFences lists a map's fences.
func MapFences(call *Call, h Handle, fences *List[Fence]) Status {
	return onMap(call, h, reading, func(b *board) error { return give(fences, b.Fences(), fenceOf) })
}

// MapSingleFences lists those that are not there for a one-way cell alone.
func MapSingleFences(call *Call, h Handle, fences *List[Fence]) Status {
	return onMap(call, h, reading, func(b *board) error { return give(fences, b.SingleFences(), fenceOf) })
}

// MapOneWays lists a map's one-way cells.
func MapOneWays(call *Call, h Handle, cells *List[OneWay]) Status {
	return onMap(call, h, reading, func(b *board) error {
		return give(cells, b.OneWays(), func(o sapper.OneWay) OneWay {
			return OneWay{Fence{pointOf(o.Cell), pointOf(o.Toward)}, int64(slices.Index(layouts, o.Moves))}
		})
	})
}
