package sapper

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/length"
)

// AddEnd gives a field one more goal or, if it is from starts, one more start. The field is stale until [Finder.Repair],
// whose time follows the cells that the change bears on. Nothing may read the field meanwhile.
//
// It returns the end's number. The ends that the field was made with are numbered from 0, and each new one takes the next. No number
// changes, or is used again. The head start is as in [FieldOptions], and lengths are measured from the greatest that the field has ever had.
func (f *Field) AddEnd(p image.Point, headStart float64) (number int, err error) {
	if err := f.checkEditable(); err != nil {
		return NoGoal, err
	}
	if err := cmp.Or(f.m.checkPoint("end", p), checkHeadStarts([]float64{headStart}, 1)); err != nil {
		return NoGoal, err
	}
	return f.ends.add(p, headStart), nil
}

// RemoveEnd takes away the goal, or the start, that has a number; see [Field.AddEnd]. Once all have gone, no cell has a route.
func (f *Field) RemoveEnd(number int) error {
	if err := f.checkEditable(); err != nil {
		return err
	}
	if !f.ends.remove(number) {
		return fmt.Errorf("the field has no goal or start with the number %d; it may have been removed", number)
	}
	return nil
}

func (f *Field) checkEditable() error {
	if f.Map() == nil {
		return errNoSearch
	}
	return f.checkFree()
}

// Ends yields the number and the cell of each of the field's goals, or starts, in the order of their numbers.
func (f *Field) Ends() iter.Seq2[int, image.Point] {
	return func(yield func(int, image.Point) bool) {
		for i := 0; f.Map() != nil && i < len(f.ends.cells) && yield(f.ends.numberOf(i), f.ends.cells[i]); {
			i++
		}
	}
}

// EndOf returns the number and the cell of the goal that [Field.Route] reaches from p or, in a field from
// starts, of the start that it leaves. It takes as long as that route does.
//
// If the route's last cell serves several goals, the greatest head start comes first, then the nearest, and then the lowest number.
func (f *Field) EndOf(p image.Point, budget int64) (number int, at image.Point, err error) {
	if err := f.check(p, budget); err != nil {
		return NoGoal, at, err
	}
	answer := spareAnswers.Get().(*engine.Answer)
	defer spareAnswers.Put(answer)
	if err := f.field.Route(p, budget, answer); err != nil {
		return NoGoal, at, err
	}
	i := f.indexOfEnd(answer.Routes[0].Steps)
	return f.ends.numberOf(i), f.ends.cells[i], nil
}

var spareAnswers = sync.Pool{New: func() any { return new(engine.Answer) }}

// indexOfEnd returns that of the end that one of the field's routes has.
func (f *Field) indexOfEnd(steps []Step) int {
	if len(f.ends.cells) == 1 {
		return 0
	}
	root := steps[0].At
	if f.request.Extent == engine.FieldToGoals {
		root = steps[len(steps)-1].At
	}
	return f.field.EndAt(&f.request, root)
}

// ends are a field's goals, or its starts, in the order of their numbers.
type ends struct {
	cells []image.Point
	// These are empty while all the head starts are 0. A handicap is the greatest head start less the end's own.
	headStarts, handicaps []float64
	greatest              float64

	numbers []int // empty until the first edit, since each is then its index
	next    int
	edits   uint64

	// Since the field was last whole.
	changed   []image.Point
	isRebased bool // the greatest head start has risen, and with it every length
}

func (e *ends) reset(cells []image.Point, headStarts []float64) {
	e.cells, e.headStarts = append(e.cells[:0], cells...), append(e.headStarts[:0], headStarts...)
	e.numbers, e.next, e.changed, e.greatest = e.numbers[:0], len(cells), e.changed[:0], 0
	if len(headStarts) > 0 {
		e.greatest = slices.Max(headStarts)
	}
	e.findHandicaps()
}

func (e *ends) findHandicaps() {
	e.handicaps = e.handicaps[:0]
	for _, headStart := range e.headStarts {
		e.handicaps = append(e.handicaps, length.Difference(e.greatest, headStart))
	}
}

func (e *ends) numberOf(index int) int {
	if len(e.numbers) == 0 {
		return index
	}
	return e.numbers[index]
}

// onlyNumber returns that of the one end, or NoGoal.
func (e *ends) onlyNumber() int {
	if len(e.cells) != 1 {
		return NoGoal
	}
	return e.numberOf(0)
}

func (e *ends) listNumbers() {
	for len(e.numbers) < len(e.cells) {
		e.numbers = append(e.numbers, len(e.numbers))
	}
}

func (e *ends) add(p image.Point, headStart float64) (number int) {
	e.listNumbers()
	if len(e.headStarts) > 0 || headStart != 0 || e.greatest != 0 {
		e.addHeadStart(headStart)
	}
	e.cells, e.numbers, e.changed = append(e.cells, p), append(e.numbers, e.next), append(e.changed, p)
	e.next++
	e.edits++
	return e.next - 1
}

func (e *ends) addHeadStart(headStart float64) {
	for len(e.headStarts) < len(e.cells) {
		e.headStarts, e.handicaps = append(e.headStarts, 0), append(e.handicaps, 0)
	}
	e.headStarts = append(e.headStarts, headStart)
	if headStart <= e.greatest {
		e.handicaps = append(e.handicaps, length.Difference(e.greatest, headStart))
		return
	}
	e.greatest, e.isRebased = headStart, true
	e.findHandicaps()
}

func (e *ends) remove(number int) (found bool) {
	e.listNumbers()
	i, found := slices.BinarySearch(e.numbers, number)
	if !found {
		return false
	}
	e.changed = append(e.changed, e.cells[i])
	e.cells, e.numbers = slices.Delete(e.cells, i, i+1), slices.Delete(e.numbers, i, i+1)
	if len(e.headStarts) > 0 {
		e.headStarts, e.handicaps = slices.Delete(e.headStarts, i, i+1), slices.Delete(e.handicaps, i, i+1)
	}
	e.edits++
	return true
}

// writeTo gives a field's request its ends.
func (e *ends) writeTo(r *engine.Request) {
	r.Handicaps, r.ChangedEnds, r.HasNoEnds = e.handicaps, e.changed, len(e.cells) == 0
	switch {
	case r.Extent == engine.FieldToGoals:
		r.Goals = e.cells
	case r.HasNoEnds:
		r.OrFrom = nil
	default:
		r.From, r.OrFrom = e.cells[0], e.cells[1:]
	}
}

// settle notes that the field is whole.
func (e *ends) settle() {
	e.changed, e.isRebased = e.changed[:0], false
}
