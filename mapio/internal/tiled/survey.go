package tiled

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math/bits"
	"slices"
	"strings"

	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file is the first pass. It makes sure that something says where the walls are, and
// tells the user of anything else that might have.

// A survey is what the first pass has met.
type survey struct {
	marksWalls bool
	shapesMiss bool // a note has said that some collision shapes make no wall
	someTile   uint32
	usedTiles  map[uint32]bool // of Options.Tiles
	// unread holds what could be given to --property, of things that are not walls.
	unread map[string]bool
	// properties holds the names, in lower case, of all that the map and its tilesets have.
	properties map[string]bool
}

func (r *reader) check(l *layer) error {
	for _, label := range l.Path {
		l.isWall = r.isMarked("layer "+input.Quote(label.Name), label.Properties) || r.Layers.Has(label.Name) || l.isWall
	}
	if !l.isWall {
		for _, label := range l.Path {
			r.Layers.NoteIfAlike(r.noteOnce, label.Name)
		}
	}
	if err := r.collectShapes(l); err != nil {
		return err
	}
	hasWalls := l.isWall || len(l.shapes) > 0
	err := r.eachTile(l, func(_ image.Point, gid tmx.GID, t *tile) error {
		r.survey.someTile = cmp.Or(r.survey.someTile, gid.ID())
		hasWalls = hasWalls || t.solid || len(t.Shapes) > 0
		return nil
	})
	if hasWalls && !l.HasObjects && l.Offset != (tmx.Vector{}) {
		r.noteOnce("the offset of layer %s is ignored", input.Quote(l.Name()))
	}
	r.survey.marksWalls = r.survey.marksWalls || hasWalls
	return err
}

func (r *reader) checkWallsAreMarked(layers []*layer) error {
	var names []string
	for _, l := range layers {
		for _, label := range l.Path {
			if !slices.Contains(names[max(len(names)-64, 0):], label.Name) { // Groups repeat.
				names = append(names, label.Name)
			}
		}
	}
	unread := slices.Sorted(maps.Keys(r.survey.unread))
	byLayer, byProperty := "the map has no layers", "nothing that it uses has a property that is true"
	if len(names) > 0 {
		byLayer = fmt.Sprintf("its layers are %s, so name one as in --layer %s", input.QuoteAll(names), input.Quote(names[len(names)-1]))
	}
	if len(unread) > 0 {
		byProperty = fmt.Sprintf("its properties are %s, so name one as in --property %s", input.QuoteAll(unread), input.Quote(unread[0]))
	}
	if name, ok := r.Layers.Missing(names); ok {
		return fmt.Errorf("no layer is called %s; %s", input.Quote(name), byLayer)
	}
	for _, property := range r.Properties {
		if name, _, _ := strings.Cut(property, "="); !r.survey.properties[strings.ToLower(name)] {
			return fmt.Errorf("no tile, layer or object has the property %s; %s", input.Quote(name), byProperty)
		}
	}
	if r.survey.marksWalls || len(r.Properties)+len(r.Tiles) > 0 {
		for _, property := range unread {
			if len(r.Properties) == 0 && wallLikeProperty().MatchString(property) {
				r.noteOnce("the property %[1]s is not read; name each that marks walls, as in --property %[1]s", input.Quote(property))
			}
		}
		return nil
	}
	advice := byLayer
	if len(unread) > 0 {
		advice = byProperty + "; " + advice
	}
	if r.survey.someTile != 0 {
		advice += fmt.Sprintf("; or list the wall tiles, as in --tile %d", r.survey.someTile)
	}
	return fmt.Errorf("nothing marks the walls: no layer is called %s, and nothing has a collision shape "+
		"or a true collides or solid property; %s", draft.UsualWallLayers, advice)
}

// noteOutcome remarks on a map that may not be what was meant.
func (r *reader) noteOutcome() {
	for _, tile := range r.Tiles {
		if !r.survey.usedTiles[listedID(tile)] {
			r.Notef("no cell has the tile %d", tile)
		}
	}
	if !r.hasWall {
		r.Notef("no cell is a wall")
	}
	unpainted := area(r.bounds)
	for _, word := range r.painted {
		unpainted -= int64(bits.OnesCount64(word))
	}
	if r.painted != nil && unpainted > 0 {
		r.Notef("the %d unpainted cells of the infinite map are floor, so a route may leave the painted part", unpainted)
	}
}
