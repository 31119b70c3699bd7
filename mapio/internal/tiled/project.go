package tiled

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file finds the classes of a map. Only its project defines them, and a map does not name that.

const projectEnding = ".tiled-project"

// A catalogue has the classes of the projects that lie nearest the map.
type catalogue struct {
	projects []string
	classes  map[classKey]*class
}

type classKey struct{ name, kind string }

type class struct {
	tmx.Traits
	isDisputed bool // two projects define it differently
}

var allKinds = []string{"tile", "object", "layer", "property"}

// class returns the members that a kind of item gets from a class. The projects are read for the first that is named.
func (r *reader) class(name, kind string) (tmx.Traits, error) {
	if name == "" {
		return tmx.Traits{}, nil
	}
	known, err := r.catalogue()
	switch c := known.classes[classKey{name, kind}]; {
	case err != nil || c == nil:
		return tmx.Traits{}, err
	case c.isDisputed:
		return tmx.Traits{}, fmt.Errorf("the projects %s differ on the class %s; move the map's own nearer to it than the others",
			input.QuoteAll(known.projects), input.Quote(name))
	default:
		return c.Traits, nil
	}
}

func (r *reader) readCatalogue() (catalogue, error) {
	known := catalogue{r.FindNearest(projectEnding), map[classKey]*class{}}
	for _, name := range known.projects {
		project, err := readNamed(r, name, tmx.ParseProject)
		if err == nil && project.ClassFile != "" {
			name = beside(name, project.ClassFile)
			known.add(project.Classes)
			project, err = readNamed(r, name, tmx.ParseProject)
		}
		if err != nil {
			return known, fmt.Errorf("the classes in %s: %w; mend that file, or move the map out of its project's folder", input.Quote(name), err)
		}
		known.add(project.Classes)
	}
	return known, nil
}

func (known catalogue) add(classes []tmx.Class) {
	for _, c := range classes {
		maps.DeleteFunc(c.Properties, isUnset)
		for _, kind := range allKinds {
			key := classKey{c.Class, kind}
			switch earlier := known.classes[key]; {
			case c.UseAs != nil && !slices.Contains(c.UseAs, kind):
			case earlier == nil:
				known.classes[key] = &class{Traits: tmx.Traits{Properties: c.Properties, PropertyClasses: c.PropertyClasses}}
			case !maps.Equal(earlier.Properties, c.Properties) || !maps.Equal(earlier.PropertyClasses, c.PropertyClasses):
				earlier.isDisputed = true
			}
		}
	}
}

// isUnset knows the values that Tiled gives to a member for which the author chose none.
func isUnset(name, value string) bool {
	return value == "" || value == "0" && (strings.EqualFold(name, "cost") || strings.EqualFold(name, "strength"))
}

// noteLostClass is for a tile that the map uses.
func (r *reader) noteLostClass(t *tile) {
	namesClass := func(property string) bool {
		return strings.HasPrefix(property, "class=") || strings.HasPrefix(property, "type=")
	}
	if t.Class == "" || t.verdict != unsaid || slices.ContainsFunc(r.Properties, namesClass) {
		return
	}
	if known, _ := r.catalogue(); known.projects == nil {
		r.noteOnce("some tiles have a class, but inherit nothing, as no %s file was found beside or above the map", projectEnding)
	}
}
