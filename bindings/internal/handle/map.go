package handle

import (
	"cmp"
	"fmt"

	"github.com/sapper/sapper"
)

// A board is a map that calls take turns on.
type board struct {
	guard
	*sapper.Map
}

func (*board) noun() string { return "map" }

func (b *board) cells() int { return b.Bounds().Dx() * b.Bounds().Dy() }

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

// MapSetShape gives a map floors, or edges that wrap.
func MapSetShape(call *Call, h Handle, depth, wrap int64) Status {
	return onMap(call, h, writing, func(b *board) error {
		if wrap < 0 || wrap > int64(sapper.WrapXY) {
			return fmt.Errorf("%d is not a wrap", wrap)
		}
		if err := fromOne("depth", depth); err != nil {
			return err
		}
		return b.SetShape(sapper.Shape{Depth: int(depth), Wrap: sapper.Wrap(wrap)})
	})
}

// MapDescribe gives a map's size and shape.
func MapDescribe(call *Call, h Handle, info *MapInfo) Status {
	return onMap(call, h, reading, func(b *board) error {
		if info != nil {
			size, shape := b.Bounds().Max, b.Shape()
			*info = MapInfo{int64(size.X), int64(size.Y), flag(b.HasCosts()), flag(b.HasHeights()), int64(shape.Depth), int64(shape.Wrap)}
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
		return b.CopyFrom(from.Map)
	})
}
