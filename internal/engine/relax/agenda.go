package relax

import (
	"math"

	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

// An agenda is the queue of patches. It sorts them into wide buckets, and takes those of one
// bucket in the order that they came. Where keys hardly differ, the latest first would run ahead
// of patches that then lower it again, many times over.
type agenda struct {
	calendar queue.Calendar
	turn     []int32 // what is left of one round of the present bucket, the next last
	count    int
	floor    uint64 // the least key of the present bucket
	lastKey  uint64 // the caller sets it
}

func (a *agenda) reset(r *run.Run, bucketWidth uint64) {
	a.calendar.Reset(r, model.Length{}, model.LengthOf(bucketWidth))
	a.turn, a.count, a.floor, a.lastKey = a.turn[:0], 0, 0, math.MaxUint64
}

// push puts a patch next in turn if its key equals that of the last one taken, so that on open
// ground the search runs straight on to its goal. So it does if the key's bucket has passed.
func (a *agenda) push(r *run.Run, key uint64, id int32) {
	if a.count++; key == a.lastKey || key < a.floor {
		a.turn = run.Push(r, a.turn, id)
	} else {
		a.calendar.Push(r, model.LengthOf(key), id)
	}
}

// pop returns -1 if there is no patch.
func (a *agenda) pop(r *run.Run) int32 {
	if len(a.turn) == 0 {
		if a.turn = a.calendar.PopBucket(r, a.turn); len(a.turn) == 0 {
			return -1
		}
		a.floor = a.calendar.Floor().AtMost(math.MaxUint64)
	}
	id := a.turn[len(a.turn)-1]
	a.turn, a.count = a.turn[:len(a.turn)-1], a.count-1
	return id
}
