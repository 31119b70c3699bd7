package queue_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/queue"
	"github.com/sapper/sapper/internal/run"
)

func TestTiesPopsInExactOrder(t *testing.T) {
	random, r := rand.New(rand.NewPCG(1, 1)), &run.Run{Limit: 1 << 30}
	order := func(a, b queue.Entry) int {
		return cmp.Or(cmp.Compare(a.High, b.High), cmp.Compare(a.Middle, b.Middle), cmp.Compare(a.Low, b.Low))
	}
	var q queue.Ties
	for range 10 { // each round leaves entries for Reset to clear
		q.Reset(r)
		var waiting []queue.Entry
		for id := int32(1); id < 1000; id++ {
			e := queue.Entry{High: random.Uint64N(3) << 62, Middle: random.Uint64N(20), Low: random.Uint64N(20), ID: id}
			q.Push(r, e)
			for waiting = append(waiting, e); len(waiting) > 0 && random.IntN(5) < 2; {
				got := q.Pop()
				i := slices.Index(waiting, got)
				if i < 0 || order(got, slices.MinFunc(waiting, order)) != 0 {
					t.Fatalf("popped %v, but the least is %v", got, slices.MinFunc(waiting, order))
				}
				waiting = slices.Delete(waiting, i, i+1)
			}
			if q.Empty() != (len(waiting) == 0) {
				t.Fatalf("Empty is %t with %d waiting", q.Empty(), len(waiting))
			}
		}
	}
}

func TestCalendarPopsInOrderToWithinABucket(t *testing.T) {
	const width = 64
	random, r := rand.New(rand.NewPCG(1, 1)), &run.Run{Limit: 1 << 30}
	var c queue.Calendar
	for _, longestMove := range []uint64{100, 1e5, 1e6, 1e15} {
		const origin = 1 << 62
		c.Reset(r, origin, width)
		waiting, last := map[int32]uint64{}, uint64(0)
		for id := range int32(2000) {
			push := c.Push
			if random.IntN(10) == 0 {
				push = c.PushAgain
			}
			waiting[id] = last + random.Uint64N(longestMove)
			push(r, origin+waiting[id], id)
			for len(waiting) > 0 && (random.IntN(5) < 2 || id == 1999) {
				got := c.Pop(r)
				key, ok := waiting[got]
				if least := slices.Min(slices.Collect(maps.Values(waiting))); !ok || key >= least+width {
					t.Fatalf("popped id %d at %d, but the least key is %d", got, key, least)
				}
				last = key
				delete(waiting, got)
			}
		}
		if id := c.Pop(r); id != -1 {
			t.Fatalf("popped %d from an empty queue", id)
		}
	}
}
