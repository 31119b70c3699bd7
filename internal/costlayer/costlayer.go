// Package costlayer holds a number for each cell of a map, and keeps a summary of them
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

// A Layer is a number for each cell. The exported fields are for reading.
type Layer struct {
	Size    image.Point
	Numbers []float64       // in reading order; nil while the layer is blank
	Journal journal.Journal // see KeepJournal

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

// New returns a blank layer.
func New(size image.Point) *Layer {
	return &Layer{Size: size, summary: Ones, blockLength: max((size.X*size.Y+mostBlocks-1)/mostBlocks, shortestBlock)}
}

// IsBlank reports whether no number has been written. They are then all 1, and take no memory. A nil layer is blank too.
func (l *Layer) IsBlank() bool { return l == nil || l.Numbers == nil }

// hold makes some memory that of a blank layer's numbers.
func (l *Layer) hold(numbers []float64) {
	l.Numbers, l.blocks = numbers, slices.Repeat([]kernel.Summary{Ones}, l.blockCount())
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

func (l *Layer) ones() []float64 { return slices.Repeat([]float64{1}, l.Size.X*l.Size.Y) }

// Clone returns a layer with the same numbers, and a history of its own.
func (l *Layer) Clone() *Layer {
	clone := New(l.Size)
	clone.CopyFrom(l)
	return clone
}

// CopyFrom takes the numbers of a layer of the same size.
func (l *Layer) CopyFrom(source *Layer) {
	switch {
	case !source.IsBlank():
		l.SetAll(source.Numbers)
	case l.Summary() != Ones:
		l.SetAll(l.ones())
	}
}

// SetAll copies a number for each cell, and returns -1. If one is not valid, it
// changes nothing and returns that one's index.
func (l *Layer) SetAll(numbers []float64) int {
	var blocks [mostBlocks]kernel.Summary
	for b := range l.blockCount() {
		blocks[b] = summarise(l.block(numbers, b))
		if blocks[b].Least < 0 || blocks[b].Most > Greatest {
			return slices.IndexFunc(numbers, func(number float64) bool { return !IsValid(number) })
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
		if number == 1 {
			return
		}
		l.hold(l.ones())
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

// Factor returns a cell's number, or +Inf for any bedrock. It is 1 in a blank layer.
func (l *Layer) Factor(cell int) float64 {
	switch {
	case l.IsBlank():
		return 1
	case IsBedrock(l.Numbers[cell]):
		return math.Inf(1)
	}
	return l.Numbers[cell]
}
