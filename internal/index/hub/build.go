package hub

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync/atomic"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/index/corner"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/internal/parallel"
)

// ErrUnsuited means that a map's labels would take too much memory, or that its routes are too long for them.
var ErrUnsuited = errors.New("the map does not suit hub labels")

// Knows is the features of the worlds that can have labels.
const Knows = model.Diagonals | model.DiagonalFactor

// A builder ranks the corners in rounds, and then labels with those of each round at once. The labels
// depend on neither the number of workers nor their timing.
type builder struct {
	*Labels
	found   *corner.Map
	edges   [][]edge   // by corner
	rank    []int32    // by corner; unranked until a round takes it
	ranked  []int32    // the corners, by rank
	labels  [][]Entry  // by corner, for the hubs of the earlier rounds
	waysOn  [][]uint32 // for each of those, as in Labels.wayOn
	workers []*grower

	bytesLeft atomic.Int64
}

type edge struct {
	corner int32
	units  uint32
}

const unranked = math.MaxInt32

// Build returns the labels of a world that nothing edits, in at most so many bytes. It tells progress
// what share it has done.
func Build(ctx context.Context, w *model.World, mostBytes int64, workers int, progress func(float64)) (*Labels, error) {
	b, side := &builder{Labels: &Labels{World: w}}, max(w.Width, w.Height)
	if !w.Features(0).Within(Knows) || w.Scale.IsReal() || side > corner.MostSide {
		return nil, ErrUnsuited
	}
	b.Gauge = length.NewGauge[uint32](&w.Scale, 1, 1)
	if b.Gauge.Move(float64(side), 1) > mostUnits {
		return nil, ErrUnsuited
	}
	b.found, b.units = corner.Find(w.Grid, w.Rules.Moves), [2]uint32{b.Gauge.Move(1, 0), b.Gauge.Move(1, 1)}
	n := len(b.found.Corners)
	b.corners, b.firstWatched = make([]labelled, n+1), make([]uint32, len(w.Grid.Floor)+1)
	b.bytesLeft.Store(min(mostBytes, 4*fork) - b.Bytes())
	b.rank, b.labels, b.waysOn = slices.Repeat([]int32{unranked}, n), make([][]Entry, n), make([][]uint32, n)
	for range workers {
		b.workers = append(b.workers, newGrower(b))
	}
	for _, stage := range []func(context.Context) error{b.findWatchers, b.findEdges} {
		if err := stage(ctx); err != nil {
			return nil, err
		}
	}
	for order := newOrder(b); len(b.ranked) < n; progress(order.progress()) {
		before := len(b.ranked)
		if err := order.rankSome(ctx); err != nil {
			return nil, err
		}
		if err := b.label(ctx, b.ranked[before:]); err != nil {
			return nil, err
		}
	}
	if err := b.take(0); err != nil {
		return nil, err
	}
	b.pack()
	return b.Labels, nil
}

// take counts memory that the labels will keep.
func (b *builder) take(bytes int) error {
	if b.bytesLeft.Add(-int64(bytes)) < 0 {
		return ErrUnsuited
	}
	return nil
}

// findEdges joins each corner to those that it reaches directly.
func (b *builder) findEdges(ctx context.Context) error {
	spots, neighbours := b.found.Corners, make([][]int32, len(b.workers))
	b.edges = make([][]edge, len(spots))
	return parallel.For(ctx, len(b.workers), len(spots), func(worker, i int) error {
		neighbours[worker] = b.found.AppendNeighbours(neighbours[worker][:0], int32(i))
		b.edges[i] = make([]edge, len(neighbours[worker]))
		for j, other := range neighbours[worker] {
			b.edges[i][j] = edge{other, b.Between(spots[i].Point(), spots[other].Point())}
		}
		return nil
	})
}

// label adds the hubs of one round to the labels.
func (b *builder) label(ctx context.Context, hubs []int32) error {
	trees, trails := make([][]node, len(hubs)), make([][]uint32, len(hubs))
	err := parallel.For(ctx, len(b.workers), len(hubs), func(worker, i int) (err error) {
		trees[i], err = b.workers[worker].grow(hubs[i])
		if err != nil {
			return err
		}
		const bytesPerEntry, bytesPerWord = 12, 4
		trails[i] = b.layOut(trees[i])
		return b.take(bytesPerEntry*len(trees[i]) + bytesPerWord*len(trails[i]))
	})
	if err != nil {
		return err
	}
	for i, tree := range trees {
		base := uint32(len(b.trails))
		moved := func(word uint32) uint32 { return word + base*uint32(bit.If(word >= fork && word != atHub)) }
		for _, word := range trails[i] {
			b.trails = append(b.trails, moved(word))
		}
		for j, n := range tree {
			b.labels[n.corner] = append(b.labels[n.corner], Entry{uint32(b.rank[hubs[i]]), n.units})
			b.waysOn[n.corner] = append(b.waysOn[n.corner], moved(wayOn(tree, j)))
		}
	}
	return nil
}

// layOut returns the trails of a tree, and gives its nodes their places there. A trail goes on through
// the child with the most descendants, so a route meets few forks.
func (b *builder) layOut(tree []node) (trails []uint32) {
	countDescendants(tree)
	heaviest, length := make([]int32, len(tree)), make([]int32, len(tree)) // of a node's children; of the trail up to it
	for i := int32(len(tree)) - 1; i >= 0; i-- {
		if heaviest[i] != 0 {
			length[i] = 1 + length[heaviest[i]]
		}
		if parent := tree[i].parent; i > 0 && (heaviest[parent] == 0 || tree[i].size > tree[heaviest[parent]].size) {
			heaviest[parent] = i
		}
	}
	for i := range tree {
		switch n := &tree[i]; {
		case length[i] == 0:
			continue
		case i > 0 && heaviest[n.parent] == int32(i):
			n.place = tree[n.parent].place - 1
		default:
			trails = append(append(trails, make([]uint32, length[i])...), wayOn(tree, i))
			n.place = int32(len(trails) - 2)
		}
		trails[tree[i].place] = uint32(b.found.Corners[tree[i].corner])
	}
	return trails
}

// wayOn returns the word that leads from a node to its parent.
func wayOn(tree []node, i int) uint32 {
	if i == 0 {
		return atHub
	}
	return fork + uint32(tree[tree[i].parent].place)
}

// pack puts all the entries in one slice, and leaves no room to spare in any.
func (b *builder) pack() {
	for i, own := range b.labels {
		b.corners[i].at, b.corners[i+1].first = b.found.Corners[i], b.corners[i].first+uint32(len(own))
	}
	b.entries, b.wayOn, b.trails = slices.Clip(slices.Concat(b.labels...)), slices.Clip(slices.Concat(b.waysOn...)), slices.Clip(slices.Clone(b.trails))
}
