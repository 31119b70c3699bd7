package enginetest

import (
	"context"
	"image"
	"slices"
	"sync"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
)

// A Rig is one map, with a solver on it for each instruction set.
type Rig struct {
	// These are nil in a rig for one engine.
	Map     *sapper.Map
	Finders []*Finder

	solvers []solver
	catchUp func(*Grid) // makes the edits by which its map differs
	at      func(image.Point) sapper.Cell
	renew   func(Problem) *Rig // makes another of the same kind
	buffer  sapper.Buffer
}

// A solver is what the checks question. Its String names its instruction set.
type solver interface {
	String() string
	answer(ctx context.Context, q Question, query sapper.Query, budget int64) ([]sapper.Route, error)
	Reachable(ctx context.Context, query sapper.Query, budget int64, trial ...sapper.Edit) (bool, error)
	// makeField overwrites the solver's last field.
	makeField(p Problem, toGoals bool, opts sapper.FieldOptions) (Field, error)
	// changeEnds gives that field the ends of a problem: those that it had, less one if the index is not negative, and then any new ones.
	changeEnds(p Problem, toGoals bool, removed int)
	repairField() error
	dropScratch()
}

// A Field has the methods of a [sapper.Field].
type Field interface {
	Totals(p image.Point, budget int64) (sapper.Route, error)
	Route(p image.Point, budget int64, buffer *sapper.Buffer) (sapper.Route, error)
	Next(p image.Point, budget int64) (sapper.Step, int64, error)
	RouteFacing(p image.Point, facing sapper.Side, budget int64, buffer *sapper.Buffer) (sapper.Route, error)
	NextFacing(p image.Point, facing sapper.Side, budget int64) (sapper.Step, sapper.Side, int64, error)
	NextCells(budget int64, next []int32) error
	Directions(budget int64, directions []sapper.Direction) error
	Nearest(budget int64, numbers []int32) error
	EndOf(p image.Point, budget int64) (number int, at image.Point, err error)
	Rows(y int, budget int64, lengths []float64, spent []int64) error
	Within(length float64) ([]image.Point, error)
}

// A Finder comes with the memory that a careful caller would reuse.
type Finder struct {
	*sapper.Finder
	Instructions kernel.InstructionSet
	Buffer       sapper.Buffer
	Field        *sapper.Field

	numbers []int // of that field's ends
}

// NewRig returns a rig of Finders on a new map.
func NewRig(p Problem) *Rig { return RigOn(p.Grid.ToMap(), p.Rules, kernel.Available()...) }

// RigOn returns a rig with a Finder for each of the instruction sets.
func RigOn(m *sapper.Map, rules sapper.Rules, sets ...kernel.InstructionSet) *Rig {
	r := &Rig{Map: m, at: m.At, catchUp: func(g *Grid) { g.CopyTo(m) }, renew: NewRig}
	for _, set := range sets {
		f := With(set, func() *Finder { return &Finder{Finder: Must(sapper.NewFinder(m, rules)), Instructions: set} })
		r.Finders, r.solvers = append(r.Finders, f), append(r.solvers, f)
	}
	return r
}

var instructionsLock sync.Mutex

// With builds something while an instruction set is the current one, which is global.
func With[T any](set kernel.InstructionSet, build func() T) T {
	instructionsLock.Lock()
	defer instructionsLock.Unlock()
	defer kernel.Use(kernel.Use(set))
	return build()
}

func (f *Finder) String() string { return f.Instructions.String() }

func (f *Finder) answer(ctx context.Context, q Question, query sapper.Query, budget int64) ([]sapper.Route, error) {
	return q.Ask(f.Finder, ctx, query, budget)
}

func (f *Finder) makeField(p Problem, toGoals bool, opts sapper.FieldOptions) (_ Field, err error) {
	ends, headStarts := p.Ends(toGoals)
	opts.Reuse, opts.Avoid, opts.HeadStarts, opts.Facing = f.Field, p.Query.Avoid, headStarts, p.Query.Facing
	f.numbers = f.numbers[:0]
	for number := range ends {
		f.numbers = append(f.numbers, number)
	}
	if toGoals {
		opts.GoalRadius, opts.InSight = p.Query.GoalRadius, p.Query.InSight
		f.Field, err = f.FieldTo(context.Background(), ends, p.Budget, opts)
	} else {
		f.Field, err = f.FieldFromAny(context.Background(), ends, p.Budget, opts)
	}
	return f.Field, err
}

func (f *Finder) changeEnds(p Problem, toGoals bool, removed int) {
	if removed >= 0 {
		Must(0, f.Field.RemoveEnd(f.numbers[removed]))
		f.numbers = slices.Delete(f.numbers, removed, removed+1)
	}
	ends, headStarts := p.Ends(toGoals)
	headStarts = append(headStarts, make([]float64, len(ends))...)
	for i := len(f.numbers); i < len(ends); i++ {
		f.numbers = append(f.numbers, Must(f.Field.AddEnd(ends[i], headStarts[i])))
	}
}

func (f *Finder) dropScratch() {
	f.SetMemoryLimit(1)
	f.SetMemoryLimit(sapper.DefaultMemoryLimit)
}

func (f *Finder) repairField() error { return f.Repair(context.Background(), f.Field) }
