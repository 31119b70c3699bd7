package engine

import (
	"image"

	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/length"
	"github.com/sapper/sapper/internal/model"
)

// A Turner is a [Field] to the goals that answers for any facing. Its other methods answer for that of its request.
// Every field in which turning costs is one.
type Turner interface {
	// TotalsFacing is [Field.Totals].
	TotalsFacing(p image.Point, facing geom.Facing, budget int64) (model.Totals, error)
	// AddRouteFacing is [Field.AddRoute].
	AddRouteFacing(p image.Point, facing geom.Facing, budget int64, answer *Answer) error
	// NextFacing is [Field.Next].
	NextFacing(p image.Point, facing geom.Facing, budget int64) (Advance, error)
}

// An Advance is the step that a unit is to take next.
type Advance struct {
	Step   model.Step
	Facing geom.Facing // after it
	Price  int64
}

// Turning is what a search over labels needs where turning costs.
//
// A label's facing is that of the search's last move, so in a backward search it is the reverse of the route's first. A label beats
// another of its cell only if it does so even after turning to the other's facing. So a cell has labels for just the facings that matter.
type Turning struct {
	IsOn  bool
	Asked geom.Facing // see [Problem.AskedFacing]

	notches *geom.Notches
	each    length.Length
	scale   length.Scale
	limit   length.Length
	keeping Keeping
	// cheapest says that a cell's cheapest label answers, and not its shortest.
	cheapest bool
}

// Reset makes it that of a problem.
func (t *Turning) Reset(p *Problem) {
	t.IsOn, t.Asked = p.Features.Has(model.Turning), p.AskedFacing()
	if !t.IsOn {
		return
	}
	w := p.World
	t.notches, t.each, t.scale = geom.NotchesAmong(w.Directions), w.Scale.Of(w.Rules.TurnLength), w.Scale
	t.limit, t.keeping, t.cheapest = p.Limit(), p.Keeping(), p.Question == Cheapest
}

// Between returns the length of a turn.
func (t *Turning) Between(from, to geom.Facing) length.Length {
	return t.scale.Repeat(t.each, uint64(t.notches[from][to]))
}

// ToStandFor returns what a label must add to its length, to be compared with one of another facing. One that
// faces any way may yet need the longest turn.
func (t *Turning) ToStandFor(own, other geom.Facing) length.Length {
	if other == geom.AnyFacing && own != other {
		return t.Between(own, own.Reversed())
	}
	return t.Between(own, other)
}

// RootFacing returns the facing of the labels that a search begins with.
func (p *Problem) RootFacing() geom.Facing {
	if p.Extent == FieldToGoals || !p.Features.Has(model.Turning) {
		return geom.AnyFacing
	}
	return p.Facing
}

// AskedFacing returns the facing that a field answers for. A forward search has begun with the request's, so there it is any.
func (p *Problem) AskedFacing() geom.Facing {
	if p.Extent != FieldToGoals || !p.Features.Has(model.Turning) {
		return geom.AnyFacing
	}
	return p.Facing
}

// A Pick finds the label of a cell that answers for a unit. It is shown them all.
type Pick struct {
	*Turning
	facing geom.Facing // of the unit, as a backward search has it
	budget int64

	// The best so far.
	id     int32 // 0 if there is none
	own    length.Length
	totals model.Totals // with the unit's first turn
}

// PickFor begins one.
func (t *Turning) PickFor(facing geom.Facing, budget int64) Pick {
	return Pick{Turning: t, facing: facing.Reversed(), budget: budget}
}

// Show shows it a label.
func (k *Pick) Show(id int32, label model.Totals, facing geom.Facing) {
	t := model.Totals{Length: k.scale.Add(label.Length, k.Between(k.facing, facing)), Spent: label.Spent}
	if k.limit.Less(t.Length) || t.Spent > k.budget && k.keeping != KeepShortest {
		return
	}
	// Of tied labels the one nearest the root wins, so a unit that asks for each step cannot go round in a loop.
	isNearer := label.Length.Less(k.own) || label.Length == k.own && id < k.id
	if k.id == 0 || k.isBetter(t, k.totals) || isNearer && !k.isBetter(k.totals, t) {
		k.id, k.own, k.totals = id, label.Length, t
	}
}

func (k *Pick) isBetter(a, b model.Totals) bool {
	if k.cheapest && a.Spent != b.Spent {
		return a.Spent < b.Spent
	}
	return a.Precedes(b, &k.scale)
}

// Result returns the label, and the totals of the unit's route.
func (k *Pick) Result() (id int32, _ model.Totals, _ error) {
	switch {
	case k.id == 0:
		return 0, model.Totals{}, ErrNoRoute
	case k.totals.Spent > k.budget:
		return 0, model.Totals{}, k.keeping.OverBudget()
	}
	return k.id, k.totals, nil
}
