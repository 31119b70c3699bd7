package hub

import (
	"container/heap"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/sapper/sapper/internal/parallel"
)

// An order ranks the corners greedily, on samples (Delling and others, 2014). Each round grows
// trees from some corners, of the routes that no hub covers yet. It then takes the corner that most
// of those routes pass, strikes them out, and goes on until under half are left.
type order struct {
	*builder
	candidates []int32 // the unranked corners, shuffled
	roots      int     // for the next sample
	treeSize   float64 // the mean in the last

	sample []sampled // tree by tree, each in preorder, so that a node's descendants follow it
	latest []int32   // by corner, 1 more than the index of its last node in the sample
}

type sampled struct {
	corner, parent int32 // the parent is an index in the sample, or -1
	end            int32 // of its descendants
	routes         int32 // those of them that are left
	earlier        int32 // as in order.latest, for the same corner's node before this one
}

const (
	treesPerCorner = 12  // that each should be in, in a sample
	leftByRound    = 0.4 // the share of a sample's routes
)

func newOrder(b *builder) *order {
	o := &order{builder: b, roots: treesPerCorner, latest: make([]int32, len(b.rank))}
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(len(b.rank)) {
		o.candidates = append(o.candidates, int32(i))
	}
	return o
}

// progress guesses the share of the rounds that are over, since each about halves the trees.
func (o *order) progress() float64 {
	return max(1-math.Log(1+o.treeSize)/math.Log(2+float64(len(o.rank))), 0)
}

// rankSome is one round.
func (o *order) rankSome(ctx context.Context) error {
	roots := o.candidates[:min(o.roots, len(o.candidates))]
	trees := make([][]node, len(roots))
	err := parallel.For(ctx, len(o.workers), len(roots), func(worker, i int) (err error) {
		trees[i], err = o.workers[worker].grow(roots[i])
		return err
	})
	if err != nil {
		return err
	}
	o.sample = o.sample[:0]
	clear(o.latest)
	for _, tree := range trees {
		o.addTree(tree)
	}
	complete := len(roots) == len(o.candidates)
	o.takeBest(int(float64(len(o.sample)) * leftByRound))
	if complete {
		o.takeBest(0)
	}
	o.treeSize = float64(len(o.sample)) / float64(len(roots))
	o.roots = int(min(float64(treesPerCorner*len(o.rank))/(o.treeSize*leftByRound), 4*float64(len(roots)), float64(len(o.rank))))
	o.candidates = slices.DeleteFunc(slices.Concat(o.candidates[len(roots):], roots), func(c int32) bool { return o.rank[c] != unranked })
	return nil
}

func (o *order) addTree(tree []node) {
	countDescendants(tree)
	base := int32(len(o.sample))
	o.sample = slices.Grow(o.sample, len(tree))[:len(o.sample)+len(tree)]
	for i := range tree {
		n, parent := &tree[i], int32(-1)
		n.place = base
		if i > 0 {
			parent = tree[n.parent].place
			n.place = o.sample[parent].end // which grows to its true value as the children are placed
			o.sample[parent].end += n.size
		}
		o.sample[n.place] = sampled{n.corner, parent, n.place + 1, n.size, o.latest[n.corner]}
		o.latest[n.corner] = n.place + 1
	}
}

// priority is about the routes that a corner covers for each entry that it adds. It leaves out its best
// tree, since a corner near a root would seem to cover far more than it does.
func (o *order) priority(corner int32) int64 {
	var all, most, trees int64
	for i := o.latest[corner]; i != 0; i = o.sample[i-1].earlier {
		if routes := int64(o.sample[i-1].routes); routes > 0 {
			all, most, trees = all+routes, max(most, routes), trees+1
		}
	}
	return (all-most)*64/(trees+2) + min(trees, 1)
}

// takeBest ranks corners until no more than so many routes are left.
func (o *order) takeBest(leave int) {
	var queue byScore
	left := 0
	for _, n := range o.sample {
		if n.parent < 0 {
			left += int(n.routes)
		}
	}
	for _, c := range o.candidates {
		if score := o.priority(c); score > 0 {
			queue = append(queue, scored{score, c})
		}
	}
	for heap.Init(&queue); left > leave; {
		best := &queue[0]
		if now := o.priority(best.corner); now >= best.score {
			o.rank[best.corner], o.ranked = int32(len(o.ranked)), append(o.ranked, best.corner)
			left -= o.strikeOut(best.corner)
		}
		best.score = o.priority(best.corner)
		heap.Fix(&queue, 0)
	}
}

// strikeOut takes the routes that pass a corner out of the sample, and returns how many there were.
func (o *order) strikeOut(corner int32) (struck int) {
	for next := o.latest[corner]; next != 0; next = o.sample[next-1].earlier {
		top := o.sample[next-1]
		struck += int(top.routes)
		for i := top.parent; i >= 0 && top.routes > 0; i = o.sample[i].parent {
			o.sample[i].routes -= top.routes
		}
		for i := next - 1; i < top.end; i++ {
			n := &o.sample[i]
			if n.routes == 0 {
				i = n.end - 1
			}
			n.routes = 0
		}
	}
	return struck
}

type scored struct {
	score  int64
	corner int32
}

// byScore is a [heap.Interface] that never changes its length.
type byScore []scored

func (q byScore) Len() int           { return len(q) }
func (q byScore) Less(i, j int) bool { return q[i].score > q[j].score }
func (q byScore) Swap(i, j int)      { q[i], q[j] = q[j], q[i] }
func (byScore) Push(any)             {}
func (byScore) Pop() any             { return nil }
