package mapio

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// Options say how a map is read. The zero Options suit most maps. An option for
// another format than the map's is an error.
type Options struct {
	// Floor, Wall and Bedrock override the legend of a text map for these
	// characters (--floor, --wall, --bedrock). A 0 in Wall also makes 1 floor,
	// unless 1 is named too.
	Floor, Wall, Bedrock string
	// Cost gives characters a cost, and makes unknown ones floor (--cost).
	Cost map[rune]float64
	// Strength makes characters walls of that strength (--strength).
	Strength map[rune]int64
	// Weighted reads a map's numbers, or a picture's greys, into the map's cost layer,
	// and 0 as a wall (--weighted). Infinity and NaN are bedrock. An ESRI grid is always weighted.
	Weighted bool
	// Heights reads them into [sapper.Map.Heights] instead, whatever Weighted says (--heights, with the map's
	// own file). The file then holds numbers alone, which may be negative.
	Heights bool
	// NoData is the number that is bedrock among costs or heights (--nodata). If it is
	// set, even to NaN, 0 is a cost.
	NoData *float64
	// SharedNoData says that NoData serves a layer's file too, so it is no error that the map has no numbers.
	SharedNoData bool
	// Marks makes these characters floor, and lists their cells in [Document.Marks],
	// for the caller to give a meaning (--portal, --one-way).
	Marks string
	// FirstLine is the line, from 1, on which a text map's rows begin
	// (--first-line). At 0, titles and size headers are recognised and skipped.
	FirstLine int
	// Lattice reads a text maze of posts and rails, such as +--+, as cells with thin walls (--lattice).
	Lattice bool

	// Depth divides the rows into so many floors (--depth). At 0 there is one, or those of
	// an array of three dimensions.
	Depth int
	// Wrap joins opposite edges of the map (--wrap).
	Wrap sapper.Wrap
	// Oblong allows an ESRI grid whose cells are not square. By it you undertake to pass
	// [Document.CellWidth] and CellHeight to the rules, without which lengths would be wrong.
	Oblong bool

	// Threshold is the grey, from 1 to 255, below which a picture's pixel is
	// dark (--threshold); 0 means 128.
	Threshold int
	// Invert makes a picture's light pixels the walls (--invert).
	Invert bool
	// Margin says what lies round a picture of a maze (--margin).
	Margin Margin
	// KeepMargin makes [MarginAuto] leave the margin as floor. Set it if you bring your own points.
	// Spots of colour then wait for [Document.OpenSpots], and no note says why a picture marks no ends.
	KeepMargin bool

	// Radius is the robot's inscribed radius in metres, by which the occupied cells of a
	// ROS map grow (--radius). Nav2's is its robot_radius plus its footprint_padding.
	Radius float64
	// Inflate makes the cells near those cost more, in the map's cost layer (--inflate).
	Inflate Inflation
	// Unknown says what the unknown cells of a ROS map become (--unknown).
	Unknown Unknown
	// Keepout is the path of a Nav2 keep-out mask's YAML, as the map's own path is given. What it marks as
	// occupied is bedrock on a ROS map (--keepout).
	Keepout string

	// Layers names the wall layers of a Tiled map or an LDtk level, in place of
	// those called collision, collisions or walls (--layer).
	Layers []string
	// Properties names the properties that make a wall in a Tiled map, in place of
	// collides and solid (--property). One must be true, unless it is NAME=VALUE.
	Properties []string
	// Tiles lists the global IDs of further Tiled tiles that are walls (--tile). In
	// text or an array, it makes these numbers walls, and all others floor.
	// In LDtk, it lists the values that are walls, in place of all but 0.
	Tiles []int
	// Level names the level of an LDtk project (--level). The default is the first.
	Level string

	// MaxCells lowers the limit on a map's cells from [sapper.MaxCells], and the
	// limit on the input's bytes with it. At 0 it stays.
	MaxCells int
	// MemoryLimit refuses an input that would take more than about this many bytes
	// to read, the map's own included. At 0 there is no such limit.
	MemoryLimit int64
}

// A Margin is a way to treat what lies outside the outer wall of a picture of a maze.
type Margin uint8

// The ways to treat a margin.
const (
	// MarginAuto is bedrock if the picture has a start and a goal of its own, so that
	// the route between them cannot go round the outside. Otherwise it is floor.
	MarginAuto Margin = iota
	MarginFloor
	MarginBedrock
)

// An Inflation has the two parameters of Nav2's inflation layer. The zero Inflation adds no cost.
type Inflation struct {
	// Radius is how far from an obstacle the cost reaches, in metres: Nav2's inflation_radius.
	Radius float64
	// Decay is how fast it falls off, per metre: Nav2's cost_scaling_factor.
	Decay float64
}

// Unknown is a way to treat the unknown cells of a ROS map.
type Unknown uint8

// The ways to treat unknown cells.
const (
	UnknownBedrock Unknown = iota
	UnknownFloor
	UnknownWall
)

func (o *Options) cellLimit() int64 {
	if o.MaxCells == 0 {
		return sapper.MaxCells
	}
	return min(int64(o.MaxCells), sapper.MaxCells)
}

// byteLimit leaves room for the 25 bytes that NumPy spends on a cell.
func (o *Options) byteLimit() int64 {
	return min(32*o.cellLimit()+1<<20, 4<<30-1, math.MaxInt/2)
}

func (o *Options) check() error {
	switch {
	case o.FirstLine < 0:
		return advice.Errorf("%v is negative", advice.FirstLine.Set(o.FirstLine))
	case o.Depth < 0:
		return advice.Errorf("%v is negative", advice.Depth.Set(o.Depth))
	case (o.Depth > 1 || o.Wrap != sapper.NoWrap) && (o.Radius != 0 || o.Inflate != Inflation{}):
		return advice.Errorf("%v and %v measure on one flat map, and do not go with %v or %v", advice.Radius, advice.Inflate, advice.Depth, advice.Wrap)
	case o.Lattice && o.Depth > 1:
		return advice.Errorf("%v reads one floor, and does not go with %v", advice.Lattice, advice.Depth)
	case o.Threshold < 0 || o.Threshold > 255:
		return advice.Errorf("%v is outside 1 to 255", advice.Threshold.Set(o.Threshold))
	case !isDistance(o.Radius):
		return advice.Errorf("%v is not a distance in metres", advice.Radius.Set(o.Radius))
	case !isDistance(o.Inflate.Radius) || !isDistance(o.Inflate.Decay):
		given := advice.Inflate.Set([]float64{o.Inflate.Radius, o.Inflate.Decay})
		return advice.Errorf("%v is not a distance in metres and a rate of decay, both from 0 up", given)
	case o.Inflate != (Inflation{}) && o.Inflate.Radius <= o.Radius:
		return advice.Errorf("%v reaches %g m from an obstacle, which must be more than the robot's radius of %g m", advice.Inflate, o.Inflate.Radius, o.Radius)
	case o.Margin > MarginBedrock:
		return advice.Errorf("%v is not floor or bedrock", advice.Margin)
	case o.Unknown > UnknownWall:
		return advice.Errorf("%v is not floor, wall or bedrock", advice.Unknown)
	case o.MaxCells < 0:
		return fmt.Errorf("the limit of %d cells is negative", o.MaxCells)
	case o.MemoryLimit < 0:
		return fmt.Errorf("the limit of %d bytes is negative", o.MemoryLimit)
	}
	return o.checkLegend()
}

func isDistance(v float64) bool { return v >= 0 && v <= math.MaxFloat64 }

func (o *Options) checkLegend() error {
	for _, c := range slices.Sorted(maps.Keys(o.Cost)) {
		if err := draft.CheckTerrainCost(o.Cost[c]); err != nil {
			return advice.Errorf("%v of %q: %w", advice.Cost, c, err)
		}
	}
	for _, c := range slices.Sorted(maps.Keys(o.Strength)) {
		if o.Strength[c] < 1 {
			return advice.Errorf("%v of %q: %d is less than 1", advice.Strength, c, o.Strength[c])
		}
		if strings.ContainsRune(o.Floor+o.Bedrock, c) {
			return advice.Errorf("%v makes %q a wall, but %v or %v names it too", advice.Strength, c, advice.Floor, advice.Bedrock)
		}
	}
	for _, c := range o.Marks {
		if _, strong := o.Strength[c]; strong || strings.ContainsRune(o.Wall+o.Bedrock, c) {
			return advice.Errorf("%v makes %q floor, but %v, %v or %v names it too", advice.Marks, c, advice.Wall, advice.Bedrock, advice.Strength)
		}
	}
	for _, c := range o.Floor + o.Wall {
		inWall, inFloor := strings.ContainsRune(o.Wall, c), strings.ContainsRune(o.Floor, c)
		if inWall && inFloor || strings.ContainsRune(o.Bedrock, c) {
			return advice.Errorf("%q is named by more than one of %v, %v and %v", c, advice.Floor, advice.Wall, advice.Bedrock)
		}
	}
	return nil
}
