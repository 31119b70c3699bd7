package handle

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/sapper/sapper"
)

// A board is a map with its costs.
type board struct {
	guard
	*sapper.Map
	costs *sapper.CostLayer // nil until they are written
}

func (*board) noun() string { return "map" }
func (b *board) cells() int { return b.Bounds().Dx() * b.Bounds().Dy() }

// A MapInfo describes a map.
type MapInfo struct{ Width, Height, HasCosts int64 }

// onMap serves a call that uses one map.
func onMap(call *Call, h Handle, how access, body func(*board) error) Status {
	return serve(call, func(in *invocation) error {
		b, err := open[*board](in, h, how)
		if err != nil {
			return err
		}
		return body(b)
	})
}

// MapNew makes a map.
func MapNew(call *Call, width, height int64, h *Handle) Status {
	return serve(call, func(*invocation) error {
		m, err := sapper.NewMap(int(width), int(height))
		if err := cmp.Or(err, need(h)); err != nil {
			return err
		}
		*h = newHandle(&board{Map: m})
		return nil
	})
}

// MapDescribe gives a map's size.
func MapDescribe(call *Call, h Handle, info *MapInfo) Status {
	return onMap(call, h, reading, func(b *board) error {
		if info != nil {
			*info = MapInfo{int64(b.Bounds().Dx()), int64(b.Bounds().Dy()), flag(b.costs != nil)}
		}
		return need(info)
	})
}

// MapCopy makes a map equal to another.
func MapCopy(call *Call, h, source Handle) Status {
	return serve(call, func(in *invocation) error {
		b, err := open[*board](in, h, writing)
		if err != nil || source == h {
			return err
		}
		from, err := open[*board](in, source, reading)
		if err != nil {
			return err
		}
		switch err := b.CopyFrom(from.Map); {
		case err != nil:
			return err
		case b.costs == nil:
			b.costs = from.costs.Clone()
			return nil
		case from.costs == nil:
			return b.costs.SetAll(slices.Repeat([]float64{1}, b.cells()))
		}
		return b.costs.CopyFrom(from.costs)
	})
}

// costsOrNew returns the map's costs or, if it has none yet, a layer of ones.
func (b *board) costsOrNew() (*sapper.CostLayer, error) {
	switch most := Host.MostCellsWithCosts; {
	case b.costs != nil:
		return b.costs, nil
	case most != 0 && b.cells() > most:
		return nil, fmt.Errorf("%w for costs on a map of more than %d cells", errNoMemory, most)
	}
	return sapper.NewCostLayer(b.Bounds().Dx(), b.Bounds().Dy())
}
