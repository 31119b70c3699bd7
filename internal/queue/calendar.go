package queue

import (
	"math/bits"

	"github.com/sapper/sapper/internal/run"
)

// A Calendar is a calendar queue (Brown, 1988) for keys that never fall below the
// last one popped. It sorts them only into buckets of equal width, each a stack,
// so a push or a pop is a few instructions. Of tied entries the latest comes
// first, and A* then runs straight on to the goal.
//
// The order within a bucket is not exact. A search makes up for that in two ways:
// it calls PushAgain for a node that improves after it was expanded, and
// FinishBucket, in place of stopping, when it first pops a goal.
type Calendar struct {
	origin    uint64 // the least key of bucket 0
	widthBits uint   // a bucket holds 2^widthBits keys
	current   int
	finishing bool

	tops     [buckets]int32 // each bucket's stack, as an index into nodes; 0 is nil
	occupied [buckets / 64]uint64
	nodes    []stackNode
	free     int32 // a stack of the nodes that are not in use
	// The keys past the last bucket, and the repeats, whose exact order keeps them few.
	exact heap
}

const buckets = 4096

type stackNode struct{ id, below int32 }

// Reset empties the queue, for keys from the origin up. Its buckets will be at most so wide, and over
// half of that. The narrower they are, the fewer nodes come out of order.
func (c *Calendar) Reset(r *run.Run, origin, width uint64) {
	for i := c.current / 64; i < len(c.occupied); i++ {
		for word := c.occupied[i]; word != 0; word &= word - 1 {
			c.tops[64*i+bits.TrailingZeros64(word)] = 0
		}
		c.occupied[i] = 0
	}
	c.origin, c.widthBits, c.current, c.finishing = origin, uint(max(bits.Len64(width)-1, 0)), 0, false
	c.nodes, c.free, c.exact = run.Resize(r, c.nodes[:0], 1), 0, c.exact[:0]
}

// bucketOf returns buckets for a key past the last one.
func (c *Calendar) bucketOf(key uint64) int {
	return int(min((key-c.origin)>>(c.widthBits&63), buckets))
}

// Push queues an id.
func (c *Calendar) Push(r *run.Run, key uint64, id int32) {
	bucket := uint(c.bucketOf(key))
	if bucket >= buckets {
		c.PushAgain(r, key, id)
		return
	}
	slot := c.free
	if slot == 0 {
		slot = int32(len(c.nodes))
		c.nodes = run.Push(r, c.nodes, stackNode{})
	}
	node := &c.nodes[slot]
	c.free, *node, c.tops[bucket] = node.below, stackNode{id, c.tops[bucket]}, slot
	c.occupied[bucket/64] |= 1 << (bucket % 64)
}

// PushAgain queues an id that was popped before.
func (c *Calendar) PushAgain(r *run.Run, key uint64, id int32) {
	c.PushInOrder(r, key, 0, id)
}

// PushInOrder is PushAgain with a second key, which orders those whose first is the same.
func (c *Calendar) PushInOrder(r *run.Run, key, second uint64, id int32) {
	c.exact.push(r, Entry{Middle: key, Low: second, ID: id})
}

// Current returns the least key of the bucket that was last popped from.
func (c *Calendar) Current() uint64 { return c.origin + uint64(c.current)<<(c.widthBits&63) }

// FinishBucket makes Pop stop once the present bucket is empty.
func (c *Calendar) FinishBucket() { c.finishing = true }

// Pop returns the next id, or -1.
func (c *Calendar) Pop(r *run.Run) int32 {
	top := &c.tops[uint(c.current)%buckets]
	if *top == 0 {
		return c.popLater(r)
	}
	node := &c.nodes[*top]
	*top, node.below, c.free = node.below, c.free, *top
	return node.id
}

func (c *Calendar) leastExactKey() uint64 { return c.exact[0].Middle }

// popLater is Pop for when the present bucket's stack is empty.
func (c *Calendar) popLater(r *run.Run) int32 {
	if len(c.exact) > 0 && c.bucketOf(c.leastExactKey()) <= c.current {
		return c.exact.pop().ID
	}
	if c.finishing {
		return -1
	}
	c.occupied[c.current/64] &^= 1 << (c.current % 64)
	next := buckets
	if len(c.exact) > 0 {
		next = c.bucketOf(c.leastExactKey())
	}
	for i := c.current / 64; i < len(c.occupied); i++ {
		if word := c.occupied[i]; word != 0 {
			c.current = min(next, 64*i+bits.TrailingZeros64(word))
			return c.Pop(r)
		}
	}
	if len(c.exact) == 0 {
		return -1
	}
	// Every bucket is empty, so start them again from the least key.
	c.origin, c.current = c.leastExactKey(), 0
	for len(c.exact) > 0 && c.bucketOf(c.leastExactKey()) < buckets {
		c.Push(r, c.leastExactKey(), c.exact[0].ID)
		c.exact.pop()
	}
	return c.Pop(r)
}
