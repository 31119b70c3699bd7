package search

import (
	"image"

	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// A soundness follows a Searcher's map, to know whether its index may be used. That is so while no
// cell is easier than it was when the index was built, so it is again once such an edit is undone.
type soundness struct {
	index   *Index
	checked Mark
	edited  bool     // some cell has differed
	easier  []uint64 // a bit for each cell, in reading order; nil until one is set
	count   int      // of those bits
}

// SetIndex makes the Searcher use an index of a map of its size, under its rules. It may be nil.
func (s *Searcher) SetIndex(x *Index) {
	s.DropScratch() // in which an engine may hold the last
	s.soundness = soundness{index: x}
	if x != nil {
		keepJournals(s.world)
		s.soundness.compareAll(s.world)
		s.soundness.checked = s.Now()
	}
}

// IndexIsSound reports whether the Searcher has an index that it may use on the map as it is now.
func (s *Searcher) IndexIsSound() bool {
	x, w := &s.soundness, s.world
	if x.index == nil {
		return false
	}
	if x.checked.edits != s.edits() {
		w.Refresh()
		if !visitEdits(w, x.checked, func(p image.Point) { x.compare(w, p) }) {
			x.compareAll(w)
		}
		x.checked = s.Now()
	}
	return x.count == 0
}

// indexFor returns what the engines may use for a request.
func (s *Searcher) indexFor(request *engine.Request) engine.Index {
	if s.soundness.index == nil || request.Extent != engine.OneQuery || len(request.Trial) > 0 || !s.IndexIsSound() {
		return engine.Index{}
	}
	usable := s.soundness.index.Index
	usable.Edited = s.soundness.edited || len(request.Avoid) > 0
	return usable
}

func (x *soundness) compareAll(w *model.World) {
	w.Refresh()
	*x = soundness{index: x.index}
	visitDifferences(w, x.index.World, func(p image.Point) { x.compare(w, p) })
}

func (x *soundness) compare(w *model.World, p image.Point) {
	x.edited = true
	cell, isEasier := w.CellOf(p), bit.If(isEasierAt(w, x.index.World, p))
	if x.easier == nil && isEasier == 0 {
		return
	}
	if x.easier == nil {
		x.easier = make([]uint64, w.Cells()/64+1)
	}
	word, shift := &x.easier[cell/64], cell%64
	x.count += isEasier - int(*word>>shift&1)
	*word = *word&^(1<<shift) | uint64(isEasier)<<shift
}
