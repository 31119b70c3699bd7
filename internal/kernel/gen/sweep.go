package main

import (
	"math"

	"github.com/sapper/sapper/internal/kernel"
	. "github.com/sapper/sapper/internal/kernel/gen/machine"
)

// A sweep describes the parts that [kernel.Sweep] has.
type sweep struct {
	args, states Place
	nextDue      Word            // the TileState.Due of a tile that is queued for the next level
	heads, tails map[string]Word // variables: addresses within the queues, by name

	// The visit under way.
	queued, index Word
	across, down  Place
	visited       Label
}

var (
	queuesTaken  = []string{"Own", "Away", "Toward"}
	queuesFilled = []string{"Toward", "NextOwn", "NextAway"}
)

// describeSweep describes a kernel that visits each tile that has a cell in the bitmaps.
func describeSweep[T any](name string, bitmaps []string, visit func(*sweep)) {
	Kernel(name, func() {
		k := &sweep{args: Pointer[T]("args"), heads: map[string]Word{}, tails: map[string]Word{}}
		k.states, k.nextDue = k.args.Field("Tiles").Element(0), k.args.Field("Level").Get().Plus(2)
		k.eachCursor(func(cursors map[string]Word, queue string, index Place) {
			cursors[queue] = k.args.Field(queue).At(index.Get()).Address().Variable()
		})
		Block(func(done Label) {
			Repeat(func() Condition {
				k.takeFarthest(done)
				k.markTouched()
				Block(func(visited Label) {
					k.visited = visited
					k.skipUnless(bitmaps)
					k.findAxes()
					visit(k)
				})
				return countDown(k.args.Field("Visits")).NotZero()
			})
		})
		k.eachCursor(func(cursors map[string]Word, queue string, index Place) {
			index.Set(cursors[queue].Sub(k.args.Field(queue).Get()).ShiftRight(3))
		})
	})
}

// countDown takes 1 from a number in memory, and returns what is left.
func countDown(count Place) Word {
	left := count.Get().Plus(-1)
	count.Set(left)
	return left
}

// eachCursor gives each head and tail, with the place of its index.
func (k *sweep) eachCursor(do func(cursors map[string]Word, queue string, index Place)) {
	for _, queue := range queuesTaken {
		do(k.heads, queue, k.args.Field(queue+"Head"))
	}
	for _, queue := range queuesFilled {
		do(k.tails, queue, k.args.Field(queue).Len())
	}
}

// advance moves a cursor on if a condition holds, with no branch.
func advance(cursor Word, c Condition) {
	cursor.Set(At[kernel.QueuedTile](cursor).Skip(c.One()).Address())
}

func (k *sweep) takeFarthest(done Label) {
	Comment("Take the farthest tile of the three queues.")
	var firsts [3]Word
	for i, queue := range queuesTaken {
		firsts[i] = At[kernel.QueuedTile](k.heads[queue]).Get()
	}
	greater := func(a, b Word) Word { return a.Below(b).Pick(b, a) }
	k.queued = greater(greater(firsts[0], firsts[1]), firsts[2])
	JumpIf(k.queued.IsZero(), done)
	for i, queue := range queuesTaken {
		advance(k.heads[queue], firsts[i].Equals(k.queued))
	}
	k.index = indexOf(k.queued)
}

// indexOf returns the index in a queued tile.
func indexOf(queued Word) Word { return queued.Low(32) }

// bitmap returns the visited tile's word of "Floor" or "Wall".
func (k *sweep) bitmap(name string) Place { return k.args.Field(name).At(k.index) }

// markTouched lists a tile as touched at its first visit.
func (k *sweep) markTouched() {
	touched := k.args.Field("Touched")
	count := touched.Len().Get()
	touched.At(count).Set(k.index)
	touched.Len().Set(count.Add(k.states.Skip(k.index).Field("Latest").Get().IsZero().One()))
}

// skipUnless ends the visit, and all later ones, if a tile has no cell in the
// bitmaps. That also keeps a kernel from looking past the map's border.
func (k *sweep) skipUnless(bitmaps []string) {
	cells := k.bitmap(bitmaps[0]).Get()
	for _, name := range bitmaps[1:] {
		cells = cells.Or(k.bitmap(name).Get())
	}
	If(cells.IsZero(), func() {
		k.states.Skip(k.index).Field("Due").Set(Int(math.MaxInt32))
		Jump(k.visited)
	})
}

func (k *sweep) findAxes() {
	Comment("Find the tile's place.")
	axis := func(table string, position, start, end Word) Place {
		return k.args.Field(table).At(position.Below(start).Not().One().Add(position.Below(end).Not().One()))
	}
	k.across = axis("Columns", k.queued.ShiftRight(32).Low(16), Int(kernel.GoalColumn), Int(kernel.GoalColumn+1))
	k.down = axis("Rows", k.index, k.args.Field("RowStart").Get(), k.args.Field("RowEnd").Get())
}

// record writes a tile to the history at a level, and returns where it went.
func (k *sweep) record(t Vector, level Word) Place {
	Comment("Record the visit.")
	headers, latest := k.args.Field("Headers"), k.states.Skip(k.index).Field("Latest")
	id := headers.Len().Get()
	header := headers.At(id)
	header.Field("Level").Set(level)
	header.Field("Earlier").Set(latest.Get())
	latest.Set(id)
	k.args.Field("RecordedTiles").At(id.Low(8)).Set(k.index)
	slot := k.args.Field("Records").At(id)
	tileAt(slot).Set(t)
	headers.Len().Set(id.Add(k.args.Field("Recording").Get()))
	return slot
}

// queueIf appends a tile to a queue of the next level, if a condition holds and it is not queued yet. It has no branch.
func (k *sweep) queueIf(c Condition, queued Word, queue string) {
	k.enqueue(queued, c.Pick(k.nextDue, Int(0)), queue)
}

// enqueue appends a tile, unless its Due is so much already. It has no branch.
func (k *sweep) enqueue(queued, due Word, queue string) {
	field := k.states.Skip(indexOf(queued)).Field("Due")
	was := field.Get()
	isNew := was.Below(due)
	field.Set(isNew.Pick(due, was))
	At[kernel.QueuedTile](k.tails[queue]).Set(queued)
	advance(k.tails[queue], isNew)
}

// A crossing carries cells over one side. It returns whether the neighbour gains by them, and the merge that gives them to it.
type crossing func(side Place, neighbour Word) (gains Condition, merge func())

// cross moves into the two neighbours along an axis.
func (k *sweep) cross(axis Place, carry crossing) {
	// This way branches. Most visits gain nothing by it, and the next visit must not wait to learn that.
	branching := func(side Place) {
		next := k.queued.Add(side.Field("Step").Get())
		gains, merge := carry(side, indexOf(next))
		toward := func() {
			k.enqueue(next, k.nextDue.Plus(-1), "Toward")
			At[kernel.QueuedTile](k.tails["Toward"]).Set(Int(0))
		}
		If(gains, func() {
			merge()
			IfElse(side.Field("Toward").Get().NotZero(), toward, func() { k.enqueue(next, k.nextDue, "NextAway") })
		})
	}
	far := axis.Field("Far")
	away := func() {
		next := k.queued.Add(far.Field("Step").Get())
		gains, merge := carry(far, indexOf(next))
		k.queueIf(gains, next, "NextAway")
		merge()
	}
	Comment("Move into the neighbour that is farther from the goal, unless the sweep is outward and the tile level with its root.")
	IfElse(far.Field("Toward").Get().NotZero(), func() { branching(far) }, away)
	Comment("Move into the other, which is nearer unless the tile is level with the goal.")
	branching(axis.Field("Near"))
}
