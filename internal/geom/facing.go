package geom

import (
	"math/bits"
	"slices"

	"github.com/sapper/sapper/internal/enum"
)

// A Side is 1 more than an index of [CompassPoints], or 0 for any.
type Side uint8

var sideNames = enum.Names[Side]{Type: "Side", Values: append([]string{"any"}, CompassPoints...)}

// String returns "any", "north", "north-east" and so on.
func (s Side) String() string { return sideNames.String(s) }

// MarshalText returns the same name as String.
func (s Side) MarshalText() ([]byte, error) { return sideNames.Marshal(s) }

// UnmarshalText reads the name of a side.
func (s *Side) UnmarshalText(text []byte) error { return sideNames.Unmarshal(s, text) }

// Clockwise holds the directions in the order of [CompassPoints]. Those of hexagons are in order too.
var Clockwise = [8]Direction{North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest}

// A Facing is 1 more than a direction, which on hexagons is an axial one.
type Facing uint8

// AnyFacing is that of a unit whose next move turns for free.
const AnyFacing Facing = 0

// FacingAlong returns the facing after a move in a direction.
func FacingAlong(d Direction) Facing { return Facing(d + 1) }

// Direction is the inverse of FacingAlong.
func (f Facing) Direction() Direction { return Direction(f-1) & 7 }

// Reversed returns the opposite facing.
func (f Facing) Reversed() Facing {
	if f == AnyFacing {
		return f
	}
	return FacingAlong(Opposite(f.Direction()))
}

// FacingOf returns the one toward a side, or false if none of some directions leads that way.
func (l Layout) FacingOf(s Side, directions Directions) (_ Facing, ok bool) {
	if s == 0 || int(s) > len(Clockwise) {
		return AnyFacing, s == 0
	}
	facing := bearings[l].facings[s]
	return facing, facing != AnyFacing && directions>>facing.Direction()&1 != 0
}

// SideOf is the inverse of FacingOf.
func (l Layout) SideOf(f Facing) Side { return bearings[l].sides[f] }

// A bearing holds both of those for one layout, since a unit asks at every step.
type bearing struct {
	facings [len(Clockwise) + 1]Facing
	sides   [len(Clockwise) + 1]Side
}

var bearings = func() (all [EvenQ + 1]bearing) {
	for l := range EvenQ + 1 {
		for i, d := range Clockwise {
			side, heading, ok := Side(i+1), Headings[d], true
			if l != Squares {
				heading, ok = l.Facing(side.String())
			}
			if facing := FacingAlong(DirectionOf(heading)); ok {
				all[l].facings[side], all[l].sides[facing] = facing, side
			}
		}
	}
	return all
}()

// Ring returns some directions, clockwise.
func Ring(directions Directions) []Direction {
	return slices.DeleteFunc(slices.Clone(Clockwise[:]), func(d Direction) bool { return directions>>d&1 == 0 })
}

// Notches holds how many lie between two facings, the shorter way round.
type Notches [9][9]uint8

// NotchesAmong returns those of a unit that has four directions, six or eight. They are for reading.
func NotchesAmong(directions Directions) *Notches {
	return &notchTables[bits.OnesCount8(directions)/2-2]
}

var notchTables = [...]Notches{countNotches(StraightDirections), countNotches(HexDirections), countNotches(AllDirections)}

func countNotches(directions Directions) (notches Notches) {
	ring := Ring(directions)
	for i, a := range ring {
		for j, b := range ring {
			notches[FacingAlong(a)][FacingAlong(b)] = uint8(min(abs(i-j), len(ring)-abs(i-j)))
		}
	}
	return notches
}
