package sapper

import (
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper/internal/parallel"
	"github.com/sapper/sapper/internal/search"
)

// An Index speeds up the queries on a map that seldom changes, under rules with nothing to spend. It
// never changes a length, though among equal routes it may give another. Any number of Finders
// may share one, on any goroutines; see [Finder.SetIndex].
type Index struct {
	_     [0]func() // keeps == out of the API
	inner *search.Index
}

// IndexOptions vary how an index is built.
type IndexOptions struct {
	// MemoryLimit is the most bytes that the index keeps, and 0 means [DefaultIndexLimit] and room for a copy of any step layer.
	// Building takes up to about five times as much for a while.
	MemoryLimit int64
	// Workers is the most goroutines that build it, and 0 means one for each core. The index is the same.
	Workers int
	// Progress, unless it is nil, is told the share of the work that is done, from 0 to 1. The calls
	// come one at a time, from any of the workers.
	Progress func(share float64)
}

// DefaultIndexLimit returns 64 bytes for each of a map's cells, but at least 256 KiB, and room for a
// copy of its links. It is at most [DefaultMemoryLimit].
func DefaultIndexLimit(m *Map) int64 {
	size := m.Bounds().Max
	limit := max(64*int64(size.X)*int64(size.Y), 256<<10)
	if !m.Bounds().Empty() {
		limit += m.inner.Links.Bytes()
	}
	return min(limit, DefaultMemoryLimit)
}

// NewIndex builds an index of the map as it is now. Neither the map nor the cost layer may be
// edited until that is done. The rules must have no break price and no jump price.
func NewIndex(ctx context.Context, m *Map, rules Rules, opts IndexOptions) (*Index, error) {
	f, err := NewFinder(m, rules)
	switch {
	case err != nil:
		return nil, err
	case ctx == nil:
		return nil, errNilContext
	case rules.BreakPrice > 0 || rules.JumpPrice > 0:
		return nil, errors.New("an index needs rules with nothing to spend, and these have a break price or a jump price")
	case opts.MemoryLimit <= 0:
		opts.MemoryLimit = DefaultIndexLimit(m) + rules.Steps.inner().Bytes()
	}
	if opts.Progress == nil {
		opts.Progress = func(float64) {}
	}
	f.SetMemoryLimit(max(opts.MemoryLimit, DefaultMemoryLimit))
	inner, err := f.searcher.BuildIndex(ctx, opts.MemoryLimit, parallel.Workers(opts.Workers), opts.Progress)
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	opts.Progress(1)
	return &Index{inner: inner}, nil
}

// Bytes returns the memory that the index keeps.
func (x *Index) Bytes() int64 {
	if x == nil || x.inner == nil {
		return 0
	}
	return x.inner.Bytes()
}

// Method names what the index holds, for people to read. That is "hub labels" if the cells are squares
// that all cost 1, with no links or fences, and the labels fit the memory limit. Otherwise it is
// "landmarks", which gain less, or "nothing" if the map has no use for those either, or turning costs.
func (x *Index) Method() string {
	switch {
	case x == nil || x.inner == nil:
	case x.inner.Labels != nil:
		return "hub labels"
	case x.inner.Landmarks != nil:
		return "landmarks"
	}
	return "nothing"
}

// SetIndex makes the Finder's queries use an index, or none if it is nil. The index must have been
// built under the same rules, on this map or on a copy. Either may have been edited since.
//
// Edits never make an answer wrong. Those that close cells or raise costs only lessen the gain.
// While any cell is more open, or cheaper, than the index knows, or there is a new link or a fence
// less, the Finder does without it; see [Finder.IndexIsUsable].
func (f *Finder) SetIndex(index *Index) error {
	switch {
	case f.searcher == nil:
		return errors.New("the Finder was not made by NewFinder")
	case f.checkFree() != nil:
		return errBusy
	case index == nil:
		f.searcher.SetIndex(nil)
		return nil
	case index.inner == nil:
		return errors.New("the index was not made by NewIndex")
	case index.inner.World.Bounds() != f.m.Bounds():
		its, own := index.inner.World.Bounds().Max, f.m.Bounds().Max
		return fmt.Errorf("the index is of a %d×%d map, and this one is %d×%d", its.X, its.Y, own.X, own.Y)
	case !index.inner.World.Rules.SameAs(f.searcher.Rules()):
		return errors.New("the index was built under other rules")
	}
	f.searcher.SetIndex(index.inner)
	return nil
}

// IndexIsUsable reports whether the Finder has an index that it can use on the map as it is now. If
// that is no longer so, it is time to build another.
func (f *Finder) IndexIsUsable() bool { return f.searcher != nil && f.searcher.IndexIsSound() }
