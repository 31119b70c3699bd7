package handle

import (
	"cmp"
	"fmt"
	"image"
	"sync/atomic"

	"github.com/sapper/sapper"
)

// A scene is what a search reads: a map, the map whose costs it uses, which is mostly the same, and any step layer.
type scene struct {
	board, costsFrom *board
	steps            *stepLayer
}

func (sc scene) claim(in *invocation) error {
	err := in.claim(sc.board, reading)
	if err == nil && sc.costsFrom != sc.board {
		err = in.claim(sc.costsFrom, reading)
	}
	if err == nil && sc.steps != nil {
		err = in.claim(sc.steps, reading)
	}
	return err
}

// openScene claims a map for a unit, and returns the unit's rules with their layers.
func openScene(in *invocation, h Handle, given *Rules) (scene, sapper.Rules, error) {
	b, errMap := lookUp[*board](h)
	costsFrom, errCosts := lookUp[*board](cmp.Or(given.CostsFrom, h))
	rules, errRules := given.toGo()
	sc := scene{board: b, costsFrom: costsFrom}
	if err := cmp.Or(errMap, errCosts, errRules); err != nil {
		return sc, rules, err
	}
	if given.Steps != 0 {
		steps, err := lookUp[*stepLayer](given.Steps)
		if err != nil {
			return sc, rules, err
		}
		sc.steps, rules.Steps = steps, steps.StepLayer
	}
	if own, its := b.Bounds().Max, costsFrom.Bounds().Max; own != its {
		return sc, rules, fmt.Errorf("the costs are %d×%d, but the map is %d×%d", its.X, its.Y, own.X, own.Y)
	}
	if err := sc.claim(in); err != nil {
		return sc, rules, err
	}
	if costsFrom != b {
		rules.Costs = costsFrom.Costs()
	}
	return sc, rules, nil
}

// A finder is a [sapper.Finder], with what an index of it needs, and the workers of a batch.
type finder struct {
	guard
	scene
	*sapper.Finder
	rules       sapper.Rules
	memoryLimit int64 // or 0
	index       *sapper.Index
	task        atomic.Pointer[task] // from when it is made until it ends

	// A query allocates nothing but its answer.
	buffer         sapper.Buffer
	goals, avoided []image.Point
	found          [1]sapper.Route
}

func (*finder) noun() string { return "finder" }

// FinderNew makes a finder.
func FinderNew(call *Call, m Handle, rules *Rules, memoryLimit int64, h *Handle) Status {
	return serve(call, func(in *invocation) (err error) {
		if err := cmp.Or(need(rules), need(h), checkLimit(memoryLimit)); err != nil {
			return err
		}
		f := &finder{memoryLimit: memoryLimit}
		f.scene, f.rules, err = openScene(in, m, rules)
		if err != nil {
			return err
		}
		f.Finder, err = sapper.NewFinder(f.board.Map, f.rules)
		if err != nil {
			return err
		}
		f.SetMemoryLimit(memoryLimit)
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
		if err != nil {
			return err
		}
		return body(in, f)
	})
}
