package advice

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// An Option is something that a user can set, under its name in Go.
type Option string

// The fields of mapio.Options.
const (
	Floor      Option = "Floor"
	Wall       Option = "Wall"
	Bedrock    Option = "Bedrock"
	Cost       Option = "Cost"
	Strength   Option = "Strength"
	Weighted   Option = "Weighted"
	NoData     Option = "NoData"
	Marks      Option = "Marks"
	FirstLine  Option = "FirstLine"
	Threshold  Option = "Threshold"
	Invert     Option = "Invert"
	Margin     Option = "Margin"
	Radius     Option = "Radius"
	Inflate    Option = "Inflate"
	Unknown    Option = "Unknown"
	Layers     Option = "Layers"
	Properties Option = "Properties"
	Tiles      Option = "Tiles"
	Level      Option = "Level"
	Heights    Option = "Heights"
	Oblong     Option = "Oblong"
	Depth      Option = "Depth"
	Wrap       Option = "Wrap"
	Lattice    Option = "Lattice"
	Keepout    Option = "Keepout"
)

// The options of other calls.
const (
	Budget      Option = "Budget"
	World       Option = "World"
	SearchLimit Option = "Finder.SetMemoryLimit"
	IndexLimit  Option = "IndexOptions.MemoryLimit"
)

// A Setting is an option that a message names.
type Setting struct {
	Option string
	// Value is nil if the message gives none. Otherwise it is true, an int, a float64, a string, or a slice of one of the last three.
	Value any
}

// Settings are to be made together.
type Settings []Setting

// Set returns the option with a value.
func (o Option) Set(value any) Settings { return Settings{{string(o), value}} }

// String words the settings for a Go program.
func (s Settings) String() string { return Go(s) }

// And adds another.
func (s Settings) And(o Option, value any) Settings { return append(s, o.Set(value)...) }

// Word returns the option's name in lower case and in the singular, with a separator between its words.
// Flags and keywords are made from it.
func (o Option) Word(separator string) string {
	switch o {
	case FirstLine:
		return "first" + separator + "line"
	case SearchLimit, IndexLimit:
		return "memory" + separator + "limit"
	case Properties:
		return "property"
	case Layers, Tiles:
		return strings.ToLower(strings.TrimSuffix(string(o), "s"))
	}
	return strings.ToLower(string(o))
}

// Go is the wording for a Go program.
func Go(settings []Setting) string {
	switch first := settings[0]; Option(first.Option) {
	case Budget:
		return "each search"
	case World:
		return "the map's World"
	case SearchLimit, IndexLimit:
		return first.Option
	default:
		if first.Value == nil {
			return "Options." + first.Option
		}
	}
	fields := make([]string, len(settings))
	for i, s := range settings {
		fields[i] = s.Option + ": " + goValue(s)
	}
	return "Options{" + strings.Join(fields, ", ") + "}"
}

func goValue(s Setting) string {
	switch value := s.Value.(type) {
	case float64:
		if s.Option != string(NoData) {
			break
		}
		if math.IsNaN(value) {
			return "new(math.NaN())"
		}
		return "new(float64(" + strconv.FormatFloat(value, 'g', -1, 64) + "))"
	case []float64:
		return fmt.Sprintf("Inflation{%g, %g}", value[0], value[1])
	case string:
		if s.Option == string(Margin) { // strings.ToUpper would link the tables of Unicode into the WebAssembly
			return s.Option + map[string]string{"floor": "Floor", "bedrock": "Bedrock"}[value]
		}
	}
	return fmt.Sprintf("%#v", s.Value)
}
