package geom

import (
	"cmp"
	"fmt"

	"github.com/sapper/sapper/internal/enum"
)

// A Wrap says which edges of a floor join.
type Wrap uint8

// The wraps. Each axis has a bit.
const (
	NoWrap Wrap = iota
	WrapX
	WrapY
	WrapXY
)

var wrapNames = enum.Names[Wrap]{Type: "Wrap", Values: []string{"none", "x", "y", "xy"}}

// String returns "none", "x", "y" or "xy".
func (w Wrap) String() string { return wrapNames.String(w) }

// MarshalText returns the same name as String.
func (w Wrap) MarshalText() ([]byte, error) { return wrapNames.Marshal(w) }

// UnmarshalText reads the name of a wrap.
func (w *Wrap) UnmarshalText(text []byte) error { return wrapNames.Unmarshal(w, text) }

// leastRing is the fewest cells round a side that wraps. With fewer, a cell would have one neighbour on both its sides.
const leastRing = 3

// Shaped returns the topology with its rows divided into so many floors, each of which wraps.
func (t Topology) Shaped(depth int, wrap Wrap) (Topology, error) {
	switch {
	case wrap > WrapXY:
		return t, fmt.Errorf("wrap %d is not x, y or both", wrap)
	case depth < 1:
		return t, fmt.Errorf("a depth of %d floors is not 1 or more", depth)
	case t.Height%depth != 0:
		return t, fmt.Errorf("the map's %d rows do not divide into %d floors", t.Height, depth)
	}
	t.Wrap, t.FloorRows = wrap, 0
	if depth > 1 {
		t.FloorRows = t.Height / depth
	}
	switch {
	case wrap&WrapX != 0 && t.Width < leastRing:
		return t, fmt.Errorf("to wrap in x takes at least %d columns, and the map has %d", leastRing, t.Width)
	case wrap&WrapY != 0 && t.Rows() < leastRing:
		return t, fmt.Errorf("to wrap in y takes at least %d rows, and %s has %d", leastRing, t.floorOrMap(), t.Rows())
	}
	return t, nil
}

// CheckLayout reports hexagons whose shifted lines would not alternate across a wrapped edge, or from floor to floor.
func (t *Topology) CheckLayout() error {
	switch inRows := t.Layout.ShiftsRows(); {
	case t.Layout == Squares:
	case !inRows && t.Wrap&WrapX != 0 && t.Width%2 != 0:
		return fmt.Errorf("to wrap in x, hexagons in columns need an even number of those, and the map has %d", t.Width)
	case inRows && t.Wrap&WrapY != 0 && t.Rows()%2 != 0:
		return fmt.Errorf("to wrap in y, hexagons in rows need an even number of those, and %s has %d", t.floorOrMap(), t.Rows())
	case inRows && t.FloorRows%2 != 0:
		return fmt.Errorf("hexagons in rows need an even number of those on each floor, and there are %d", t.FloorRows)
	}
	return nil
}

func (t *Topology) floorOrMap() string {
	if t.FloorRows != 0 {
		return "each floor"
	}
	return "the map"
}

// Rows returns how many each floor has.
func (t *Topology) Rows() int { return cmp.Or(t.FloorRows, t.Height) }

// Depth returns how many floors there are.
func (t *Topology) Depth() int { return t.Height / t.Rows() }
