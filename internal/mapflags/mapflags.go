// Package mapflags defines the flags that say how a map is read, and what is laid
// over it, for the command and for the playground.
package mapflags

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

// The choices of three options, by the words that every front end takes.
var (
	Margins  = map[string]mapio.Margin{"floor": mapio.MarginFloor, "bedrock": mapio.MarginBedrock}
	Unknowns = map[string]mapio.Unknown{"floor": mapio.UnknownFloor, "wall": mapio.UnknownWall, "bedrock": mapio.UnknownBedrock}
	Wraps    = map[string]sapper.Wrap{"x": sapper.WrapX, "y": sapper.WrapY, "xy": sapper.WrapXY}
)

// Register adds the flags, which fill in o.
func Register(flags *pflag.FlagSet, o *mapio.Options) {
	flags.Func("floor", "read these `CHARS` as floor", appendTo(&o.Floor))
	flags.Func("wall", "read these `CHARS` as wall; --wall 0 also makes 1 floor", appendTo(&o.Wall))
	flags.Func("bedrock", "read these `CHARS` as bedrock, which is never entered", appendTo(&o.Bedrock))
	flags.Func("cost", "a move onto character C has length N, given as `C=N` (repeatable)",
		perCharacter(&o.Cost, "a number", func(s string) (float64, error) { return strconv.ParseFloat(s, 64) }))
	flags.Func("strength", "character C is a wall of strength N, given as `C=N` (repeatable)",
		perCharacter(&o.Strength, "a whole number", func(s string) (int64, error) { return strconv.ParseInt(s, 10, 64) }))
	flags.BoolVar(&o.Weighted, "weighted", false, "the map's numbers, or a picture's greys, are costs, and 0 is a wall")
	flags.Func("nodata", "among costs or heights, this `NUMBER` is bedrock, and 0 is a cost", func(value string) error { return setNoData(o, value) })
	flags.Func("first-line", "a text map's rows begin on line `N` (default: below any title and size)", fromOne(&o.FirstLine))
	flags.BoolVar(&o.Lattice, "lattice", false, "a text maze of posts and rails, such as +--+, is cells with thin walls")
	flags.Func("depth", "the map's rows are `N` floors of equal size, and a point is X,Y,Z (default: 1, or an array's own)", fromOne(&o.Depth))
	flags.Func("wrap", "opposite edges join along these `AXES`: x, y or xy", oneOf(&o.Wrap, Wraps, "x, y or xy"))
	flags.Func("threshold", "a picture's pixel is dark below this `GREY`, 1 to 255 (default 128)", fromOne(&o.Threshold))
	flags.BoolVar(&o.Invert, "invert", false, "a picture's light pixels are the walls")
	flags.Func("margin", "what lies round a picture of a maze is this `KIND`: floor or bedrock (default: bedrock, unless you give points)",
		oneOf(&o.Margin, Margins, "floor or bedrock"))
	flags.Float64Var(&o.Radius, "radius", 0, "on a ROS map, the robot's inscribed radius in `METRES`, with any padding")
	flags.Func("inflate", "on a ROS map, cells near obstacles cost more, by Nav2's `RADIUS,DECAY`, such as 0.55,3", func(value string) error { return setInflation(o, value) })
	flags.Func("unknown", "on a ROS map, unknown cells are this `KIND`: floor, wall or bedrock (default bedrock)",
		oneOf(&o.Unknown, Unknowns, "floor, wall or bedrock"))
	flags.Func("keepout", "on a ROS map, what the Nav2 keep-out mask in this YAML `FILE` marks is bedrock", func(value string) error { return setKeepout(o, value) })
	flags.StringArrayVar(&o.Layers, "layer", nil, "in Tiled or LDtk, the layer or group `NAME` holds the walls (repeatable)")
	flags.StringArrayVar(&o.Properties, "property", nil, "in Tiled, a true property `NAME`, or NAME=VALUE, makes a wall (repeatable; default collides and solid)")
	flags.Func("tile", "in Tiled, LDtk or a CSV of tile numbers, the tiles with these `IDS` are walls", func(value string) error { return addTiles(o, value) })
	flags.StringVar(&o.Level, "level", "", "in LDtk, read the level `NAME` (default: the first)")
}

func oneOf[Choice any](chosen *Choice, choices map[string]Choice, want string) func(string) error {
	return func(value string) error {
		choice, ok := choices[value]
		if !ok {
			return errors.New("want " + want)
		}
		*chosen = choice
		return nil
	}
}

func setNoData(o *mapio.Options, value string) error {
	number, err := strconv.ParseFloat(value, 64)
	switch {
	case err != nil:
		return errors.New("want one number, such as -9999 or nan")
	case o.NoData != nil && *o.NoData != number:
		return fmt.Errorf("there is one value for no data, and %g was given already", *o.NoData)
	}
	o.NoData = &number
	return nil
}

func setKeepout(o *mapio.Options, path string) error {
	switch {
	case path == "":
		return errors.New("want the name of a file")
	case o.Keepout != "":
		return fmt.Errorf("there is one keep-out mask, and %q was given already", o.Keepout)
	}
	o.Keepout = path
	return nil
}

func addTiles(o *mapio.Options, value string) error {
	for text := range strings.SplitSeq(value, ",") {
		tile, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("want whole numbers with commas between, such as 7,8,15")
		}
		o.Tiles = append(o.Tiles, tile)
	}
	return nil
}

func setInflation(o *mapio.Options, value string) error {
	radiusText, decayText, _ := strings.Cut(value, ",")
	radius, errRadius := strconv.ParseFloat(strings.TrimSpace(radiusText), 64)
	decay, errDecay := strconv.ParseFloat(strings.TrimSpace(decayText), 64)
	if errRadius != nil || errDecay != nil {
		return errors.New("want a radius in metres and a rate of decay, such as 0.55,3")
	}
	o.Inflate = mapio.Inflation{Radius: radius, Decay: decay}
	return nil
}

// appendTo lets a flag repeat without losing its earlier characters.
func appendTo(chars *string) func(string) error {
	return func(value string) error {
		*chars += value
		return nil
	}
}

// fromOne refuses the 0 that would mean "the default" to mapio.
func fromOne(n *int) func(string) error {
	return func(value string) (err error) {
		if *n, err = strconv.Atoi(value); err != nil || *n < 1 {
			return errors.New("want a whole number from 1")
		}
		return nil
	}
}

// perCharacter parses C=N into table. C may itself be '=' or ','.
func perCharacter[N comparable](table *map[rune]N, want string, parse func(string) (N, error)) func(string) error {
	return func(value string) error {
		c, size := utf8.DecodeRuneInString(value)
		text, found := strings.CutPrefix(value[size:], "=")
		n, err := parse(text)
		if !found || err != nil {
			return fmt.Errorf("want one character, = and %s, such as w=3", want)
		}
		if earlier, ok := (*table)[c]; ok && earlier != n {
			return fmt.Errorf("%q was given %v already", c, earlier)
		}
		if *table == nil {
			*table = map[rune]N{}
		}
		(*table)[c] = n
		return nil
	}
}
