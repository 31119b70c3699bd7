package ldtk

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

// A layer of collisions often holds ladders, water and the like beside its walls. Only their names tell.

// A definition is what a project says of one of its layers.
type definition struct {
	Identifier    string
	IntGridValues []struct {
		Value      int
		Identifier string
	}
}

// checkValuesAreWalls is for a level in which all values but 0 have been taken for walls.
func checkValuesAreWalls(d *draft.Draft, layers []layer, project *file) error {
	definitions := project.Defs.Layers
	if project.LayerInstances != nil { // The file is one level, whose project lies above it.
		definitions = nearestDefinitions(d)
	}
	for _, l := range layers {
		delete(l.values, 0)
		var def definition
		if i := slices.IndexFunc(definitions, func(def definition) bool { return def.Identifier == l.Name }); i >= 0 {
			def = definitions[i]
		}
		if err := l.checkValues(d, def); err != nil {
			return err
		}
	}
	return nil
}

// These names may be of something that a unit passes, even in "wall_ladder" or "non_solid".
var mayBePassable = input.Pattern(`(?i)floor|walk|path|pass|open|empty|^air|ladder|climb|water|door|platform|one_?way|semi|back|deco|fake|(^|_)(no|not|non|un)_?(wall|solid|block|colli)`)

// checkValues takes a value for a wall if it has no name, or its name says so, or it is the layer's first and the level has no other.
func (l *layer) checkValues(d *draft.Draft, def definition) error {
	var listed []string
	var walls, others []int // of which the others have names that say neither
	named, isInDoubt := 0, false
	for i, v := range def.IntGridValues {
		if l.values[v.Value] && v.Identifier != "" {
			named++
		}
		switch {
		case mayBePassable().MatchString(v.Identifier):
			isInDoubt = isInDoubt || l.values[v.Value]
		case v.Identifier == "" || draft.SoundsLikeWalls(v.Identifier):
			walls = append(walls, v.Value)
		default:
			others = append(others, v.Value)
			isInDoubt = isInDoubt || l.values[v.Value] && (i > 0 || len(l.values) > 1)
		}
		listed = append(listed, strings.TrimSpace(fmt.Sprint(v.Value, " ", v.Identifier)))
	}
	switch used := slices.Sorted(maps.Keys(l.values)); {
	case isInDoubt:
		if walls == nil {
			walls = append(others, used...)[:1]
		}
		return advice.Errorf("layer %s has the values %s; list those that are walls, as in %v",
			input.Quote(l.Name), input.QuoteAll(listed), advice.Tiles.Set(walls[:min(len(walls), 8)]))
	case len(used) > 1 && named < len(used):
		d.Notef("layer %s has %d values, and all are walls; if only some are, list them as in %v", input.Quote(l.Name), len(used), advice.Tiles.Set(used[:1]))
	}
	return nil
}

// nearestDefinitions passes over a project that cannot be read, since a level's own file has all its cells.
func nearestDefinitions(d *draft.Draft) (definitions []definition) {
	for _, name := range d.FindNearest(".ldtk") {
		if project, err := parseNamed(d, name); err == nil {
			definitions = append(definitions, project.Defs.Layers...)
		}
	}
	return definitions
}
