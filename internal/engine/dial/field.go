package dial

import (
	"image"

	"github.com/sapper/sapper/internal/engine"
	"github.com/sapper/sapper/internal/model"
)

// offerOf returns the mark that any cell offers to its neighbours, or unreached.
func (f *field) offerOf(p image.Point) uint32 {
	slot, isStart := f.slotOf(p), !f.backward && p == f.start
	if mark := f.marks[slot]; mark == 0 || mark == unreached || !isStart && !f.isFloor(slot) {
		return unreached
	}
	return f.leaving(slot)
}

// lengthAt returns the length of p's route plus rootMark, and whether it has one.
func (f *field) lengthAt(p image.Point) (length uint32, ok bool) {
	if !f.backward {
		length = f.offerOf(p)
	} else if length = f.marks[f.slotOf(p)]; length == 0 {
		// A cell that is not floor has no mark, but a route may still start there.
		length = unreached
		for _, heading := range model.Headings[:4] {
			length = min(length, f.offerOf(p.Add(heading)))
		}
	}
	return length, length-rootMark <= f.limit
}

func (f *field) Totals(p image.Point, _ int64) (model.Totals, error) {
	if length, ok := f.lengthAt(p); ok {
		return model.Totals{Length: model.LengthOf(uint64(length - rootMark))}, nil
	}
	return model.Totals{}, engine.ErrNoRoute
}

func (f *field) Next(p image.Point, _ int64) (model.Step, int64, error) {
	switch mark, ok := f.lengthAt(p); {
	case !ok:
		return model.Step{}, 0, engine.ErrNoRoute
	case mark == rootMark:
		return model.Step{At: p, Action: model.Start}, 0, nil
	default:
		return model.Step{At: p.Add(model.Headings[f.sourceOf(p, mark)]), Action: model.Walk}, 0, nil
	}
}

// sourceOf returns the direction of a neighbour that offered p its mark.
func (f *field) sourceOf(p image.Point, mark uint32) (d model.Direction) {
	for f.offerOf(p.Add(model.Headings[d])) != mark {
		d++
	}
	return d
}

func (f *field) AddRoute(p image.Point, _ int64, answer *engine.Answer) error {
	length, ok := f.lengthAt(p)
	if !ok {
		return engine.ErrNoRoute
	}
	steps := answer.BeginWalk(p)
	if length > rootMark {
		mark := length
		if !f.backward {
			mark = f.marks[f.slotOf(p)]
		}
		steps = f.followMarks(steps, p, f.sourceOf(p, mark))
	}
	answer.AddWalk(f.frame.Float(model.LengthOf(uint64(length-rootMark))), steps, !f.backward)
	return nil
}

// followMarks appends the cells from p to a root, beginning in direction d. It keeps
// straight on wherever it can. Those cells were all expanded, so their pages are linked.
func (f *field) followMarks(steps []model.Step, p image.Point, d model.Direction) []model.Step {
	lastRootMark := uint32(rootMark)
	if !f.backward {
		lastRootMark-- // the start's neighbours have rootMark, and the start less
	}
	for slot := f.slotOf(p.Add(model.Headings[d&3])); ; {
		p = p.Add(model.Headings[d&3])
		steps = append(steps, model.Step{At: p, Action: model.Walk})
		mark := f.marks[slot]
		if mark <= lastRootMark {
			return steps
		}
		for tried, straight := 1, d; ; d, tried = model.NextToTry(straight, tried), tried+1 {
			next := f.beside(slot, d)
			// A goal that is not floor has a mark, but no move leads into it.
			if before := f.marks[next]; before != 0 && before < mark && f.leaving(next) == mark &&
				(before != rootMark || f.isFloor(next)) {
				slot = next
				break
			}
		}
	}
}
