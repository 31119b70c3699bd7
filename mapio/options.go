package mapio

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sapper/sapper"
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
	// Weighted reads a text map's numbers as costs, and 0 as a wall (--weighted).
	// Infinity and NaN are bedrock. Each distinct cost becomes a terrain.
	Weighted bool
	// CostLayer puts the numbers of a weighted map in [Document.Costs] instead, as
	// the command does. That suits a raster, and takes any cost above 0.
	CostLayer bool
	// Marks makes these characters floor, and lists their cells in [Document.Marks],
	// for the caller to give a meaning (--portal, --one-way).
	Marks string
	// FirstLine is the line, from 1, on which a text map's rows begin
	// (--first-line). At 0, titles and size headers are recognised and skipped.
	FirstLine int

	// Threshold is the grey, from 1 to 255, below which a picture's pixel is
	// dark (--threshold); 0 means 128.
	Threshold int
	// Invert makes a picture's light pixels the walls (--invert).
	Invert bool
	// KeepMargin leaves the margin around a picture of a maze as floor.
	// Otherwise it becomes bedrock, so that the route from the entrance to the
	// exit cannot go round the outside. Set it if you bring your own points.
	KeepMargin bool

	// Radius is the robot's radius in metres, by which the occupied cells of a
	// ROS map grow (--radius).
	Radius float64
	// Unknown says what the unknown cells of a ROS map become (--unknown).
	Unknown Unknown

	// Layers names the wall layers of a Tiled map, in place of those called
	// collision, collisions or walls (--layer).
	Layers []string
	// Tiles lists the global IDs of further Tiled tiles that are walls (--tile).
	Tiles []int

	// MaxCells lowers the limit on a map's cells from [sapper.MaxCells], and the
	// limit on the input's bytes with it. At 0 it stays.
	MaxCells int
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
	return min(32*o.cellLimit()+1<<20, 4<<30, math.MaxInt/2)
}

func (o *Options) check() error {
	switch {
	case o.FirstLine < 0:
		return fmt.Errorf("--first-line %d is negative", o.FirstLine)
	case o.Threshold < 0 || o.Threshold > 255:
		return fmt.Errorf("--threshold %d is outside 1 to 255", o.Threshold)
	case o.Radius < 0 || math.IsNaN(o.Radius) || math.IsInf(o.Radius, 0):
		return fmt.Errorf("--radius %g is not a distance in metres", o.Radius)
	case o.Unknown > UnknownWall:
		return errors.New("--unknown is not floor, wall or bedrock")
	case o.MaxCells < 0:
		return fmt.Errorf("the limit of %d cells is negative", o.MaxCells)
	case len(o.Tiles) > 0 && slices.Min(o.Tiles) < 1:
		return fmt.Errorf("--tile %d is not a global tile ID: they start at 1", slices.Min(o.Tiles))
	}
	return o.checkLegend()
}

func (o *Options) checkLegend() error {
	for _, c := range slices.Sorted(maps.Keys(o.Cost)) {
		if err := checkCost(o.Cost[c]); err != nil {
			return fmt.Errorf("--cost of %q: %w", c, err)
		}
	}
	for _, c := range slices.Sorted(maps.Keys(o.Strength)) {
		if o.Strength[c] < 1 {
			return fmt.Errorf("--strength of %q: %d is less than 1", c, o.Strength[c])
		}
		if strings.ContainsRune(o.Floor+o.Bedrock, c) {
			return fmt.Errorf("--strength makes %q a wall, but --floor or --bedrock names it too", c)
		}
	}
	for _, c := range o.Marks {
		if _, strong := o.Strength[c]; strong || strings.ContainsRune(o.Wall+o.Bedrock, c) {
			return fmt.Errorf("--portal or --one-way makes %q floor, but --wall, --bedrock or --strength names it too", c)
		}
	}
	for _, c := range o.Floor + o.Wall {
		inWall, inFloor := strings.ContainsRune(o.Wall, c), strings.ContainsRune(o.Floor, c)
		if inWall && inFloor || strings.ContainsRune(o.Bedrock, c) {
			return fmt.Errorf("%q is named by more than one of --floor, --wall and --bedrock", c)
		}
	}
	return nil
}

func checkCost(cost float64) error {
	if cost >= sapper.MinCost && cost <= sapper.MaxCost {
		return nil
	}
	return fmt.Errorf("a cost of %g is outside %g to %g", cost, sapper.MinCost, sapper.MaxCost)
}

// checkFormat refuses an option that would have no effect on format f.
func (o *Options) checkFormat(f format) error {
	text, lettered := f == textFormat, f == textFormat || f == movingAIFormat
	for _, option := range []struct {
		flag         string
		set, applies bool
	}{
		{"--floor", o.Floor != "", lettered},
		{"--wall", o.Wall != "", lettered},
		{"--bedrock", o.Bedrock != "", lettered},
		{"--cost", len(o.Cost) > 0, lettered},
		{"--strength", len(o.Strength) > 0, lettered},
		{"--portal or --one-way", o.Marks != "", lettered},
		{"--weighted", o.Weighted, text},
		{"--first-line", o.FirstLine != 0, text},
		{"--threshold", o.Threshold != 0, f == pictureFormat},
		{"--invert", o.Invert, f == pictureFormat},
		{"--radius", o.Radius != 0, f == rosFormat},
		{"--unknown", o.Unknown != UnknownBedrock, f == rosFormat},
		{"--layer", len(o.Layers) > 0, f == tiledFormat},
		{"--tile", len(o.Tiles) > 0, f == tiledFormat},
	} {
		if option.set && !option.applies {
			return fmt.Errorf("%s does not apply to %s", option.flag, f)
		}
	}
	return nil
}
