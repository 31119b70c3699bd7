package handle

import (
	"cmp"
	"fmt"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/crowd"
)

// A throng is a [crowd.Crowd], with the memory in which its units are converted.
type throng struct {
	guard
	*crowd.Crowd
	units  []crowd.Unit
	fields map[Handle]*sapper.Field // that the step under way has claimed
}

func (*throng) noun() string { return "crowd" }

// CrowdNew makes a crowd.
func CrowdNew(call *Call, m Handle, h *Handle) Status {
	return onMap(call, m, reading, func(b *board) error {
		if err := need(h); err != nil {
			return err
		}
		c, err := crowd.New(b.Map)
		if err == nil {
			*h = newHandle(&throng{Crowd: c, fields: map[Handle]*sapper.Field{}})
		}
		return err
	})
}

// CrowdStep moves the caller's units in place.
func CrowdStep(call *Call, h Handle, first *Unit, count int64) Status {
	return serve(call, func(in *invocation) error {
		t, errCrowd := open[*throng](in, h, writing)
		units, errUnits := (&List[Unit]{first, count}).slice()
		if err := cmp.Or(errCrowd, errUnits); err != nil {
			return err
		}
		defer clear(t.fields)
		if err := t.take(in, units); err != nil {
			return err
		}
		if err := t.Step(t.units); err != nil {
			return err
		}
		for i := range units {
			u, moved := &units[i], &t.units[i]
			u.At, u.Budget, u.Facing = pointOf(moved.At), moved.Budget, int64(moved.Facing)
			u.Action, u.Status, u.Stalled = int64(moved.Action), int64(moved.Status), int64(moved.Stalled)
		}
		return nil
	})
}

// take converts the units, and claims their fields.
func (t *throng) take(in *invocation, units []Unit) error {
	clear(t.units) // or those that have gone would keep their fields alive
	t.units = t.units[:0]
	for i := range units {
		u := &units[i]
		facing, errFacing := sideOf(u.Facing)
		field, errField := t.fieldOf(in, u.Field)
		if errFacing != nil || errField != nil {
			return fmt.Errorf("unit %d: %w", u.Id, cmp.Or(errFacing, errField))
		}
		t.units = append(t.units, crowd.Unit{ID: int(u.Id), At: u.At.toGo(), Field: field, Budget: u.Budget, Facing: facing})
	}
	return nil
}

func (t *throng) fieldOf(in *invocation, h Handle) (*sapper.Field, error) {
	if claimed := t.fields[h]; claimed != nil || h == 0 {
		return claimed, nil
	}
	f, err := openField(in, h)
	if err != nil {
		return nil, err
	}
	t.fields[h] = &f.Field
	return &f.Field, nil
}
