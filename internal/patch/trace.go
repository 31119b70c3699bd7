package patch

import (
	"image"
	"slices"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// A route is traced from the lengths alone, from a cell back to a root. A move is tight if the length of
// the cell that the search took it from, plus its weight, is at most that of the cell that it came to. Every cell
// with a length is a root or has a tight move, since lengths only ever fall. A tracer follows the tight
// moves that lead to lower cells, so it cannot go round in a loop. Where there is none, see plateau.go.
//
// In [Planes] it goes from label to label. A move with a price leads to a lower plane, and so counts as leading to a lower cell.

// A tracer stands on a cell that has a length, and has the steps of a patch that holds it at hand.
type tracer[L kernel.Lane] struct {
	*Lengths[L]
	planes  *Planes[L] // if it goes from plane to plane, and then Lengths is their store; otherwise nil
	amount  int64      // of the plane that it is in
	cell    int        // as that patch numbers it
	length  L
	action  model.Action   // of the move that it last went back along
	heading geom.Direction // of the last such step; on hexagons, an axial one

	origin  image.Point // of the patch
	walls   uint64
	footing *footing // nil unless a large unit may enter those
	labels  uint64
	open    [8]uint64
	parts   kernel.Parts[L]
}

func (t *tracer[L]) step() model.Step {
	return model.Step{At: t.origin.Add(bitgrid.OffsetOf(t.cell)), Action: t.action}
}

// standOn moves the tracer to any cell that has a length.
func (t *tracer[L]) standOn(step model.Step) {
	t.hold(step.At, step.At)
	t.length, t.action = t.parts.At(t.cell), step.Action
}

// hold takes up the patch that owns one cell, and stands on another that it holds.
func (t *tracer[L]) hold(owned, at image.Point) {
	column, row := int(uint32(owned.X)/pitch), int(uint32(owned.Y)/pitch)
	origin := image.Pt(pitch*column, pitch*row)
	if origin != t.origin || t.parts[0] == nil {
		place := row*t.stride + column
		g := t.patches[t.ids[place]].ground // one that the search never came to has none, and so no steps
		t.origin, t.walls = origin, g.walls
		if t.planes == nil {
			t.labels = ^uint64(0)
			t.findParts(&t.parts, place)
		} else {
			t.labels = t.planes.findLabels(&t.parts, place, t.amount)
		}
		t.footing = t.stepsToTrace(&t.open, g, origin, place)
	}
	t.cell = 8*(at.Y-origin.Y) + at.X - origin.X
}

// stepsToTrace sets all the steps of a patch, with those that break, and returns its footing if it has one.
func (f *Lengths[L]) stepsToTrace(open *[8]uint64, g ground, origin image.Point, place int) *footing {
	f.openSteps(open, g, origin, f.sense)
	t := f.footingAt(place, g.walls)
	if t != nil {
		t.narrow(open, f.sense, ^uint64(0))
	}
	return t
}

// pay moves the tracer to a cell's label in the plane that lies a price below.
func (t *tracer[L]) pay(price int64, step model.Step) {
	if price > 0 {
		t.amount, t.parts[0] = t.amount-price, nil
	}
	t.standOn(step)
}

// lengthBelow returns that of a cell's label in the plane that lies a price below, or Unreached.
func (t *tracer[L]) lengthBelow(at image.Point, price int64) L {
	if t.planes == nil {
		return t.At(at)
	}
	return t.planes.labelAt(at, t.amount-price)
}

// partOf returns the number of the part that has a cell's length, and the last of the leaps onto that part's cells.
func (t *tracer[L]) partOf(at image.Point) (number, lastLeap int32) {
	id := t.ownerOf(at)
	if t.planes == nil {
		return id, t.patches[id].lastLeap
	}
	number, v := t.planes.exactly(id, t.amount)
	return number, v.lastLeap
}

// AppendTrace appends the cells from one that has a length to its root, without that one. Each has the
// action of the move between it and the cell before. After a forward search, see [TurnRound].
func (f *Lengths[L]) AppendTrace(steps []model.Step, at image.Point) []model.Step {
	t := tracer[L]{Lengths: f}
	return t.appendTrace(steps, at)
}

func (t *tracer[L]) appendTrace(steps []model.Step, at image.Point) []model.Step {
	t.standOn(model.Step{At: at})
	for t.goBack() {
		steps = append(steps, t.step())
		if t.followsNext {
			t.heading = geom.East // as a new tracer has it
		} else {
			steps = t.appendRun(steps)
		}
	}
	return steps
}

// appendRun is a quick part of AppendTrace. It goes straight on over floor, for as long as goBack surely would.
func (t *tracer[L]) appendRun(steps []model.Step) []model.Step {
	d := t.heading & 7
	if t.Layout != geom.Squares || t.favoured>>d&1 == 0 || t.weights.mean || t.weights.directed.isOn {
		return steps
	}
	for {
		steps = slices.Grow(steps, pitch)
		taken := t.runInPatch(d, (*[pitch]model.Step)(steps[len(steps):cap(steps)]))
		steps = steps[:len(steps)+taken]
		if fromOutside[d]>>(t.cell&63)&1 == 0 || !t.holdStep(d, t.length) {
			return steps
		}
	}
}

// runInPatch writes the part of a run that lies in the patch at hand, and returns how many steps that is.
func (t *tracer[L]) runInPatch(d geom.Direction, steps *[pitch]model.Step) (taken int) {
	weights, slant, stride := &t.weights, t.weights.slants.of(d), kernel.CellSteps[d&7]
	cell, here := t.cell, t.length
	open := t.open[d&7] &^ t.walls & stepped(t.labels&^t.walls, d) &^ fromOutside[d&7]
	isUniform, weight := weights.floorIsAlike(), weights.ofCode(0, slant)
	for ; taken < pitch && open>>(cell&63)&1 != 0; taken++ {
		before := cell - stride
		if !isUniform {
			weight = weights.ofFloor(t.numberOf([2]int{cell, before}[t.sense&1]), slant)
		}
		earlier := t.parts.At(before)
		if earlier+weight > here || earlier == here {
			break
		}
		cell, here = before, earlier
		steps[taken] = model.Step{At: t.origin.Add(bitgrid.OffsetOf(cell)), Action: model.Walk}
	}
	t.cell, t.length = cell, here
	return taken
}

// TurnRound makes a route of the steps that were traced after a forward search, where each
// move leads to the step before.
func TurnRound(steps []model.Step) {
	for i := 1; i < len(steps); i++ {
		steps[i-1].Action = steps[i].Action
	}
	slices.Reverse(steps)
}

// goBack goes one move toward the root, and reports false if the tracer is there.
func (t *tracer[L]) goBack() bool {
	switch {
	case t.descend():
	case t.isOnRoot():
		return false
	default:
		t.crossPlateau()
	}
	return true
}

// descend goes back along a tight move from a lower cell, if there is one. It would rather not turn.
func (t *tracer[L]) descend() bool {
	first := t.firstToTry(t.heading)
	for tried := range len(geom.Headings) {
		if heading := geom.NextToTry(first, tried); t.directions>>heading&1 != 0 && t.stepBack(heading, t.length) {
			t.heading = heading
			return true
		}
	}
	return t.leapBack(t.length) || t.jumpBack() || t.verticalBack()
}

// firstToTry returns the heading that a route would rather take after another.
func (rules *stepRules) firstToTry(last geom.Direction) geom.Direction {
	if rules.favoured>>last&1 == 0 {
		return geom.OtherSlant(last) // so that the steps of the other slant come first
	}
	return last
}

// directionOf returns that of the step with some heading which comes to a cell.
func (rules *stepRules) directionOf(heading geom.Direction, at image.Point) geom.Direction {
	return geom.DirectionOf(at.Sub(rules.Onward(at, geom.Opposite(heading)))) & 7
}

func (t *tracer[L]) isOnRoot() bool {
	at := t.step().At
	_, last := t.partOf(at)
	for l := range t.leapsFrom(last) {
		if l.isRoot() && int(l.cell) == t.CellOf(at) && l.weight == t.length {
			return true
		}
	}
	return false
}

// leapBack goes back along the last leap onto the cell, if that is tight and comes from below some length.
func (t *tracer[L]) leapBack(below L) bool {
	at := t.step().At
	_, last := t.partOf(at)
	l := t.findLeap(last, at)
	if l == nil {
		return false
	}
	from, price := t.PointOf(int(l.from)), int64(l.price)
	if earlier := t.lengthBelow(from, price); earlier >= below && price == 0 || earlier+l.weight > t.length {
		return false
	}
	t.pay(price, model.Step{At: from, Action: l.action})
	return true
}

// stepBack goes back along the search's step with a heading, if there is one that is tight and comes from below some length.
func (t *tracer[L]) stepBack(heading geom.Direction, below L) bool {
	d := heading & 7
	if t.Layout != geom.Squares {
		d = t.directionOf(heading, t.step().At) & 7
	}
	if fromOutside[d]>>(t.cell&63)&1 != 0 && !t.holdStep(d, below) {
		return false
	}
	if t.open[d]>>(t.cell&63)&1 == 0 {
		return false
	}
	before := t.cell - kernel.CellSteps[d]
	left, entered := before, t.cell // by the route
	if t.sense == Backward {
		left, entered = entered, left
	}
	action, strength := model.Walk, t.strengthOf(d, entered)
	if strength > 0 {
		action = model.Break
	}
	if action == model.Break && t.planes != nil && t.planes.breakPrice > 0 {
		from := t.origin.Add(bitgrid.OffsetOf(before))
		price := t.planes.breakPrice * strength
		if !t.Has(from) || !t.isTight(t.lengthBelow(from, price), left, entered, heading, strength) {
			return false
		}
		t.pay(price, model.Step{At: from, Action: action})
		return true
	}
	earlier := t.parts.At(before)
	if earlier >= below || t.labels>>(before&63)&1 == 0 || !t.isTight(earlier, left, entered, heading, strength) {
		return false
	}
	t.cell, t.length, t.action = before, earlier, action
	return true
}

// strengthOf returns that of the walls which the search's step d breaks, or 0. It is given the cell that the route enters.
func (t *tracer[L]) strengthOf(d geom.Direction, entered int) int64 {
	switch {
	case t.walls>>(entered&63)&1 == 0:
		return 0
	case t.footing != nil:
		return t.footing.strengthOf(d, entered, t.sense)
	}
	return t.weights.strengthOf(t.numberOf(entered))
}

// isTight reports whether the search's step from some length to the tracer's cell is so. It is given the cells as a route has them.
func (t *tracer[L]) isTight(earlier L, left, entered int, heading geom.Direction, strength int64) bool {
	isSmallBreak := strength > 0 && t.footing == nil
	weight := t.weights.ofStep(t.numberOf(left), t.numberOf(entered), heading^geom.Direction(t.sense), isSmallBreak)
	if t.footing != nil {
		weight += t.weights.ofStrength(strength)
	}
	return isTight(earlier+weight, t.length)
}

// isTight reports whether a move offers a cell no more than its own length.
func isTight[L kernel.Lane](offered, own L) bool {
	if kernel.IsReal[L]() { // a route need not swerve for the rounding of a sum
		offered = L(float64(offered) * (1 - length.StepRounding))
	}
	return offered <= own
}

// numberOf returns the map's number for a cell of the patch.
func (t *tracer[L]) numberOf(cell int) int { return (t.origin.Y+cell>>3)*t.Width + t.origin.X + cell&7 }

// fromOutside holds, by direction, the cells onto which a step that way comes from outside the patch.
var fromOutside = func() (cells [8]uint64) {
	for d, heading := range geom.Headings {
		cells[d] = ^cellsHeldAt(heading)
	}
	return cells
}()

// holdStep takes up the patch that holds such a step, unless it is plain that it comes from no cell below some length.
func (t *tracer[L]) holdStep(d geom.Direction, below L) bool {
	at := t.step().At
	before := at.Sub(geom.Headings[d&7])
	if !t.Has(before) || t.planes == nil && t.At(before) >= below {
		return false
	}
	t.hold(image.Pt(min(at.X, before.X), min(at.Y, before.Y)), at)
	return true
}
