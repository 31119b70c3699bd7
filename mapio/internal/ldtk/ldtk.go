// Package ldtk reads a level of the LDtk editor: from a project, or from the file of one level.
package ldtk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

// Options are the fields of mapio.Options that bear on an LDtk project.
type Options struct {
	Level  string
	Layers draft.WallLayers
	Values []int // that are walls; with none, all but 0 are
}

// The limits of a file.
const (
	maxBytes   = 1 << 28
	maxObjects = 1 << 23 // Three bytes of one can take a hundred when parsed.
	mostValues = 1 << 12 // that are told apart in one layer
)

// A file is a project or a level.
type file struct {
	Defs   struct{ Layers []definition }
	Levels []level
	Worlds []struct {
		Identifier string
		Levels     []level
	}
	level
}

type level struct {
	Identifier      string
	ExternalRelPath string
	LayerInstances  json.RawMessage // left as it is until the level is chosen
}

type layer struct {
	Name       string `json:"__identifier"`
	Type       string `json:"__type"`
	Width      int64  `json:"__cWid"`
	Height     int64  `json:"__cHei"`
	GridSize   int    `json:"__gridSize"`
	OffsetX    int    `json:"__pxTotalOffsetX"`
	OffsetY    int    `json:"__pxTotalOffsetY"`
	IntGridCSV json.RawMessage

	values map[int]bool // that its cells have
}

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o Options) error {
	project, err := parse(d, data)
	if err != nil {
		return err
	}
	chosen, err := chooseLevel(d, project.allLevels(), o.Level)
	if err != nil {
		return err
	}
	layers, err := chosen.layers(d)
	if err == nil {
		layers, err = wallLayers(d, layers, o.Layers)
	}
	if err == nil {
		err = fill(d, layers, o.Values)
	}
	if err == nil && len(o.Values) == 0 {
		err = checkValuesAreWalls(d, layers, project)
	}
	if err != nil {
		return fmt.Errorf("level %s: %w", input.Quote(chosen.Identifier), err)
	}
	return nil
}

func parse(d *draft.Draft, data []byte) (*file, error) {
	objects := bytes.Count(data, []byte("{")) + bytes.Count(data, []byte("null"))
	if len(data) > maxBytes || objects > maxObjects {
		return nil, fmt.Errorf("the LDtk file is past the limit of %d bytes, or %d objects", maxBytes, maxObjects)
	}
	if err := d.Memory.Take(2 * int64(len(data))); err != nil {
		return nil, err
	}
	var f file
	return &f, input.DecodeJSON(data, "LDtk", &f)
}

func parseNamed(d *draft.Draft, name string) (*file, error) {
	data, err := d.ReadNamed(name)
	if err != nil {
		return nil, err
	}
	return parse(d, input.WithoutEndMark(data))
}

// allLevels names a level WORLD/LEVEL if there are several worlds.
func (f *file) allLevels() []level {
	levels := f.Levels
	for _, world := range f.Worlds {
		for _, l := range world.Levels {
			if len(f.Worlds) > 1 {
				l.Identifier = world.Identifier + "/" + l.Identifier
			}
			levels = append(levels, l)
		}
	}
	if f.LayerInstances != nil {
		levels = append(levels, f.level)
	}
	return levels
}

func chooseLevel(d *draft.Draft, levels []level, name string) (level, error) {
	var names, matches []string
	var chosen level
	for _, l := range levels {
		names = append(names, l.Identifier)
		if _, inWorld, _ := strings.Cut(l.Identifier, "/"); strings.EqualFold(l.Identifier, name) || strings.EqualFold(inWorld, name) {
			chosen, matches = l, append(matches, l.Identifier)
		}
	}
	switch {
	case len(levels) == 0:
		return level{}, errors.New("the LDtk project has no levels")
	case name == "" && len(levels) > 1:
		d.Notef("the first of the levels %s is read; choose another as in %v", input.QuoteAll(names), advice.Level.Set(input.Shorten(names[1])))
		fallthrough
	case name == "":
		return levels[0], nil
	case len(matches) == 0:
		return level{}, advice.Errorf("no level is called %s; %v", input.Quote(name), levelAdvice(names))
	case len(matches) > 1:
		return level{}, advice.Errorf("several worlds have a level called %s; %v", input.Quote(name), levelAdvice(matches))
	}
	return chosen, nil
}

func (l level) layers(d *draft.Draft) (layers []layer, err error) {
	if path := l.ExternalRelPath; path != "" && !input.HasPrefix(l.LayerInstances, "[") {
		own, err := parseNamed(d, path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", input.Quote(path), err)
		}
		l = own.level
	}
	if l.LayerInstances != nil {
		err = input.DecodeJSON(l.LayerInstances, "LDtk", &layers)
	}
	return slices.DeleteFunc(layers, func(l layer) bool { return l.Type != "IntGrid" }), err
}

func wallLayers(d *draft.Draft, grids []layer, choice draft.WallLayers) (walls []layer, err error) {
	var names, unread []string
	for _, l := range grids {
		if names = append(names, l.Name); choice.Has(l.Name) {
			walls = append(walls, l)
		} else {
			unread = append(unread, l.Name)
		}
	}
	choice.NoteAlike(d.Notef, unread, names)
	if len(grids) == 0 {
		return nil, errors.New("it has no IntGrid layer, and only those are read")
	}
	choose := advice.Textf("choose from %s, as in %v", input.QuoteAll(names), draft.Names(advice.Layers, names[0]))
	if name, ok := choice.Missing(names); ok {
		return nil, advice.Errorf("no IntGrid layer is called %s; %v", input.Quote(name), choose)
	}
	if len(walls) == 0 {
		return nil, advice.Errorf("nothing marks the walls: no IntGrid layer is called %s; %v", draft.UsualWallLayers, choose)
	}
	return walls, nil
}

func levelAdvice(names []string) advice.Text {
	return advice.Textf("choose from %s, as in %v", input.QuoteAll(names), advice.Level.Set(input.Shorten(names[0])))
}
