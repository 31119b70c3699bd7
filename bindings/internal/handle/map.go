package handle

import (
	"cmp"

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

// MapDescribe gives a map's size.
func MapDescribe(call *Call, h Handle, info *MapInfo) Status {
	return onMap(call, h, reading, func(b *board) error {
		if info != nil {
			*info = MapInfo{int64(b.Bounds().Dx()), int64(b.Bounds().Dy()), flag(b.HasCosts())}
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
