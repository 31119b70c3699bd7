package handle

import (
	"cmp"
	"fmt"
	"image"
	"sync/atomic"

	"github.com/sapper/sapper"
)

// A scene is what a search reads: a map, and the map whose costs it uses, which is mostly the same.
type scene struct{ board, costsFrom *board }

func (sc scene) claim(in *invocation) error {
	if err := in.claim(sc.board, reading); err != nil || sc.costsFrom == sc.board {
		return err
	}
	return in.claim(sc.costsFrom, reading)
}

// openScene claims a map for a unit, and returns the unit's rules with their costs.
func openScene(in *invocation, h Handle, given *Rules) (scene, sapper.Rules, error) {
	b, errMap := lookUp[*board](h)
	costsFrom, errCosts := lookUp[*board](cmp.Or(given.CostsFrom, h))
	rules, errRules := given.toGo()
	sc := scene{b, costsFrom}
	if err := cmp.Or(errMap, errCosts, errRules); err != nil {
		return sc, rules, err
	}
	if own, its := b.Bounds().Max, costsFrom.Bounds().Max; own != its {
		return sc, rules, fmt.Errorf("the costs are %d×%d, but the map is %d×%d", its.X, its.Y, own.X, own.Y)
	}
	if err := sc.claim(in); err != nil {
		return sc, rules, err
	}
	rules.Costs = costsFrom.costs
	return sc, rules, nil
}

// A finder is a [sapper.Finder], with all that it takes to make it again: a map gets its cost layer
// only when a cost is first written, which may be after its finders were made.
type finder struct {
	guard
	scene
	*sapper.Finder
	rules       sapper.Rules
	memoryLimit int64
	index       *sapper.Index
	task        atomic.Pointer[task] // from when it is made until it ends

	// A query allocates nothing but its answer.
	buffer         sapper.Buffer
	goals, avoided []image.Point
	found          [1]sapper.Route
}

func (*finder) noun() string { return "finder" }

func (f *finder) build() error {
	rules := f.rules
	rules.Costs = f.costsFrom.costs
	built, err := sapper.NewFinder(f.board.Map, rules)
	if err != nil {
		return err
	}
	built.SetMemoryLimit(f.memoryLimit)
	f.Finder, f.rules = built, rules
	return built.SetIndex(f.index)
}

func (f *finder) lacksCosts() bool { return f.rules.Costs != f.costsFrom.costs }

func (f *finder) catchUp() error {
	if f.lacksCosts() {
		return f.build()
	}
	return nil
}

// FinderNew makes a finder.
func FinderNew(call *Call, m Handle, rules *Rules, memoryLimit int64, h *Handle) Status {
	return serve(call, func(in *invocation) (err error) {
		if err := cmp.Or(need(rules), need(h), checkLimit(memoryLimit)); err != nil {
			return err
		}
		f := &finder{memoryLimit: memoryLimit}
		if f.scene, f.rules, err = openScene(in, m, rules); err != nil {
			return err
		}
		if err := f.build(); err != nil {
			return err
		}
		*h = newHandle(f)
		return nil
	})
}

func checkLimit(bytes int64) error {
	if bytes < 0 {
		return fmt.Errorf("memory limit %d is negative", bytes)
	}
	return nil
}

// onFinder serves a call that uses a finder, and reads its map.
func onFinder(call *Call, h Handle, body func(*invocation, *finder) error) Status {
	return serve(call, func(in *invocation) error {
		f, err := open[*finder](in, h, writing)
		if err == nil {
			err = f.claim(in)
		}
		if err == nil && f.task.Load() != nil {
			err = errInTask
		}
		if err == nil {
			err = f.catchUp()
		}
		if err != nil {
			return err
		}
		return body(in, f)
	})
}
