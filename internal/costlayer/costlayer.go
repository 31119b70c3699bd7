// Package costlayer holds a number for each cell of a map: a cost, a height, or the factor of a step. It keeps a summary of them
// current, so that a search need not read them all before it begins.
package costlayer

import (
	"fmt"
	"image"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/sapper/sapper/internal/journal"
	"github.com/sapper/sapper/internal/kernel"
)

// Greatest is the greatest finite number that a layer takes. Any route's length is
// then far from the end of a float64.
const Greatest = 1e50

// IsValid reports whether a layer takes a number.
func IsValid(number float64) bool {
	return number >= 0 && number <= Greatest || math.IsInf(number, 1) || math.IsNaN(number)
}

// Check says why a layer does not take a number, or returns nil.
func Check(number float64) error {
	switch {
	case IsValid(number):
		return nil
	case number < 0:
		return fmt.Errorf("a cost of %g is negative", number)
	}
	return fmt.Errorf("a cost of %g is past the limit of %g; infinity makes a cell bedrock", number, Greatest)
}

// IsBedrock reports whether a valid number is infinity or NaN.
func IsBedrock(number float64) bool { return !(number <= Greatest) }

// Highest is the greatest finite height, up or down.
const Highest = 1e12

// A kind of layer has a number for the cells that were never written, and a range for the finite ones.
type kind struct{ blank, least, most float64 }

var factors, heights = kind{1, 0, Greatest}, kind{0, -Highest, Highest}

// Takes reports whether a number is valid in the layer.
func (l *Layer) Takes(number float64) bool {
	return number >= l.kind.least && number <= l.kind.most || math.IsInf(number, 1) || math.IsNaN(number)
}

// A Layer is a number for each cell. The exported fields are for reading.
type Layer struct {
	Size    image.Point
	Numbers []float64       // in reading order; nil while the layer is blank
	Journal journal.Journal // see KeepJournal

	kind       kind
	isFollowed atomic.Bool // KeepJournal has been called

	// A summary is kept for each block of the numbers too, so that overwriting the
	// greatest one does not mean reading them all to find the next.
	blockLength int
	blocks      []kernel.Summary
	summary     kernel.Summary

	// A block is stale if it may have lost such a number. It is read again only when a summary is next needed, so
	// a run of edits pays once. Several searches may need one at the same time.
	stale    [mostBlocks]bool
	anyStale atomic.Bool
	settling sync.Mutex
}

// Summary returns that of all the numbers.
func (l *Layer) Summary() kernel.Summary {
	if l.anyStale.Load() {
		l.settle()
	}
	return l.summary
}

func (l *Layer) settle() {
	l.settling.Lock()
	defer l.settling.Unlock()
	if !l.anyStale.Load() {
		return
	}
	for b := range l.blocks {
		if l.stale[b] {
			l.blocks[b], l.stale[b] = summarise(l.block(l.Numbers, b)), false
		}
	}
	l.sumUp()
	l.anyStale.Store(false)
}

// Ones is the summary of a layer that changes no cost.
var Ones = kernel.SummaryOf(1)

const mostBlocks, shortestBlock = 256, 256

// New returns a blank layer of costs, or of other factors. Its numbers are all 1.
func New(size image.Point) *Layer { return newLayer(size, factors) }

// NewHeights returns a blank layer of heights, which are all 0.
func NewHeights(size image.Point) *Layer { return newLayer(size, heights) }

func newLayer(size image.Point, k kind) *Layer {
	return &Layer{Size: size, kind: k, summary: kernel.SummaryOf(k.blank), blockLength: max((size.X*size.Y+mostBlocks-1)/mostBlocks, shortestBlock)}
}

// IsBlank reports whether no number has been written, so that they take no memory. A nil layer is blank too.
func (l *Layer) IsBlank() bool { return l == nil || l.Numbers == nil }

// At returns a cell's number.
func (l *Layer) At(p image.Point) float64 {
	if l.IsBlank() {
		return l.kind.blank
	}
	return l.Numbers[p.Y*l.Size.X+p.X]
}

// Bytes returns the memory that the numbers take.
func (l *Layer) Bytes() int64 {
	if l == nil {
		return 0
	}
	return 8 * int64(len(l.Numbers))
}

// hold makes some memory that of a blank layer's numbers.
func (l *Layer) hold(numbers []float64) {
	l.Numbers, l.blocks = numbers, slices.Repeat([]kernel.Summary{l.summary}, l.blockCount())
	if l.isFollowed.Load() {
		l.Journal.Open(l.Size)
	}
}

// KeepJournal makes the layer list its edits from now on. A blank one takes no room for that until it is written.
// Several searches may call it at once.
func (l *Layer) KeepJournal() {
	if l == nil {
		return
	}
	l.isFollowed.Store(true)
	if !l.IsBlank() {
		l.Journal.Open(l.Size)
	}
}

func (l *Layer) blockCount() int { return (l.Size.X*l.Size.Y + l.blockLength - 1) / l.blockLength }

func (l *Layer) blanks() []float64 { return slices.Repeat([]float64{l.kind.blank}, l.Size.X*l.Size.Y) }

// Clone returns a layer with the same numbers, and a history of its own.
func (l *Layer) Clone() *Layer {
	clone := newLayer(l.Size, l.kind)
	clone.CopyFrom(l)
	return clone
}

// CopyFrom takes the numbers of a layer of the same size.
func (l *Layer) CopyFrom(source *Layer) {
	switch {
	case !source.IsBlank():
		l.SetAll(source.Numbers)
	case l.Summary() != kernel.SummaryOf(l.kind.blank):
		l.SetAll(l.blanks())
	}
}

// SetAll copies a number for each cell, and returns -1. If one is not valid, it
// changes nothing and returns that one's index.
func (l *Layer) SetAll(numbers []float64) int {
	var blocks [mostBlocks]kernel.Summary
	for b := range l.blockCount() {
		blocks[b] = summarise(l.block(numbers, b))
		if blocks[b].Least < l.kind.least || blocks[b].Most > l.kind.most {
			return slices.IndexFunc(numbers, func(number float64) bool { return !l.Takes(number) })
		}
	}
	if l.IsBlank() {
		l.hold(slices.Clone(numbers))
		l.Journal.RecordEverything()
	} else {
		l.recordDifferences(numbers)
		copy(l.Numbers, numbers)
	}
	copy(l.blocks, blocks[:])
	clear(l.stale[:])
	l.sumUp()
	return -1
}

// recordDifferences lets a field be repaired after a SetAll that changes little.
func (l *Layer) recordDifferences(numbers []float64) {
	if l.Journal.Room() == 0 {
		l.Journal.RecordEverything()
		return
	}
	before := l.Journal.Version
	for cell, old := range l.Numbers {
		if math.Float64bits(old) == math.Float64bits(numbers[cell]) {
			continue
		}
		l.Journal.Record(cell)
		if !l.Journal.Lists(before) {
			return
		}
	}
}

// Version returns a number that every change raises. It is 0 for no layer.
func (l *Layer) Version() uint64 {
	if l == nil {
		return 0
	}
	return l.Journal.Version
}

// Set changes one cell to a valid number.
func (l *Layer) Set(cell int, number float64) {
	if l.IsBlank() {
		if number == l.kind.blank {
			return
		}
		l.hold(l.blanks())
	}
	old := l.Numbers[cell]
	if math.Float64bits(old) == math.Float64bits(number) {
		return
	}
	l.Numbers[cell] = number
	l.Journal.Record(cell)

	b := cell / l.blockLength
	switch {
	case l.stale[b]:
	case standsWithout(l.blocks[b], old, l.Numbers[cell:min(cell+lookAhead, (b+1)*l.blockLength, len(l.Numbers))]):
		own := kernel.SummaryOf(number)
		l.blocks[b], l.summary = l.blocks[b].With(own), l.summary.With(own)
	default:
		l.stale[b] = true
		l.anyStale.Store(true)
	}
}

// lookAhead is how many cells Set looks at for a number like the one that it overwrites.
const lookAhead = 16

// standsWithout reports whether all that a lost number added to the summary of a block
// is still true of one of some others there.
func standsWithout(s kernel.Summary, lost float64, others []float64) bool {
	has := func(like func(float64) bool) bool { return slices.ContainsFunc(others, like) }
	switch {
	case IsBedrock(lost):
		return has(IsBedrock)
	case lost == s.Least || lost == s.Most:
		return has(func(number float64) bool { return number == lost })
	}
	return !isFraction(lost) || has(isFraction)
}

func isFraction(number float64) bool { return !IsBedrock(number) && number != math.Trunc(number) }

func summarise(numbers []float64) kernel.Summary { return kernel.Summarise(kernel.Current(), numbers) }

func (l *Layer) block(numbers []float64, b int) []float64 {
	return numbers[b*l.blockLength : min((b+1)*l.blockLength, len(numbers))]
}

func (l *Layer) sumUp() {
	l.summary = kernel.NoNumbers()
	for _, block := range l.blocks {
		l.summary = l.summary.With(block)
	}
}

// Factor returns a cell's number, or +Inf for any bedrock. It is 1 for no layer.
func (l *Layer) Factor(cell int) float64 {
	switch {
	case l == nil:
		return 1
	case l.Numbers == nil:
		return l.kind.blank
	case IsBedrock(l.Numbers[cell]):
		return math.Inf(1)
	}
	return l.Numbers[cell]
}
