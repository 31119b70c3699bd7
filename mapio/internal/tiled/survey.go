package tiled

import (
	"cmp"
	"image"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// This file is the first pass. It makes sure that something says where the walls are, and
// tells the user of anything else that might have.

// A survey is what the first pass has met.
type survey struct {
	isMarked   bool // with walls or with costs
	shapesMiss bool // a note has said that some collision shapes make no wall
	// These are for examples in advice. The first tile is usually the ground, and so is a full layer.
	firstTile, otherTile uint32
	partLayer            string
	usedTiles            map[uint32]bool // of Options.Tiles
	// unread holds what could be given as a property of walls, of things that are not walls.
	unread map[string]bool
	// properties holds the names, in lower case, of all that the map and its tilesets have.
	properties map[string]bool
}

func (r *reader) check(l *layer) error {
	for _, label := range l.Path {
		l.isNamed = l.isNamed || r.Layers.Has(label.Name)
		inherited, err := r.inherit(ancestry{fromItself: label.Traits}, "layer")
		if err != nil {
			return err
		}
		l.verdict = r.judgeLeniently("layer "+input.Quote(label.Name), inherited, l.verdict).verdict
		if terrain, err := terrainOf(inherited); err != nil {
			r.noteOnce("the cost of layer %s is not read: %v", input.Quote(label.Name), err)
		} else {
			l.cost = cmp.Or(terrain.Cost, l.cost)
		}
	}
	if err := r.collectRegions(l); err != nil {
		return err
	}
	s := &r.survey
	var marksCells, hasOnlyShapes bool
	var tiles int64
	err := r.eachTile(l, func(_ image.Point, gid tmx.GID, t *tile) error {
		s.firstTile = cmp.Or(s.firstTile, gid.ID())
		if gid.ID() != s.firstTile {
			s.otherTile = gid.ID()
		}
		marksCells = marksCells || l.isWall(t) || l.terrainOf(t).Cost != 0
		hasOnlyShapes = hasOnlyShapes || l.readsShapes(t) && !l.isWall(t)
		tiles++
		return nil
	})
	if len(l.Objects) > 0 || tiles > 0 && tiles < area(r.bounds) {
		s.partLayer = l.Name()
	}
	if hasOnlyShapes && len(r.Layers) > 0 {
		r.noteOnce("the collision shapes on layer %s make walls too, unless that layer has a false wall property", input.Quote(l.Name()))
	}
	drawn := shift(l.Offset).apply(r.centre(image.Point{}))
	if centre := r.centre(l.moves[0][0]); marksCells && math.Hypot(drawn.X-centre.X, drawn.Y-centre.Y) > slack {
		r.noteOnce(draft.PartOffsetNote, input.Quote(l.Name()))
	}
	l.marksCells = marksCells || hasOnlyShapes
	s.isMarked = s.isMarked || l.isNamed || l.verdict == saysWall || len(l.regions) > 0 || l.marksCells
	return err
}

// namesOf lists the layers and groups, and those of which nothing says whether they are walls.
func namesOf(layers []*layer) (all, unread []string) {
	for _, l := range layers {
		for _, label := range l.Path {
			if slices.Contains(all[max(len(all)-64, 0):], label.Name) { // Groups repeat.
				continue
			}
			all = append(all, label.Name)
			if !l.isNamed && l.verdict == unsaid {
				unread = append(unread, label.Name)
			}
		}
	}
	return all, unread
}

func (r *reader) checkWallsAreMarked(layers []*layer) error {
	names, unreadLayers := namesOf(layers)
	unread := slices.Sorted(maps.Keys(r.survey.unread))
	byLayer, byProperty := advice.Textf("the map has no layers"), advice.Textf("nothing that it uses has a property that is true")
	if len(names) > 0 {
		example := cmp.Or(r.survey.partLayer, names[len(names)-1])
		byLayer = advice.Textf("its layers are %s, so name one as in %v", input.QuoteAll(names), draft.Names(advice.Layers, likeliest(names, example)))
	}
	if len(unread) > 0 {
		byProperty = advice.Textf("its properties are %s, so name one as in %v", input.QuoteAll(unread), draft.Names(advice.Properties, likeliest(unread, unread[0])))
	}
	if name, ok := r.Layers.Missing(names); ok {
		return advice.Errorf("no layer is called %s; %v", input.Quote(name), byLayer)
	}
	for _, property := range r.Properties {
		if name, _, _ := strings.Cut(property, "="); !r.survey.properties[strings.ToLower(name)] {
			return advice.Errorf("no tile, layer or object has the property %s; %v", input.Quote(name), byProperty)
		}
	}
	if r.survey.isMarked || len(r.Properties)+len(r.Tiles) > 0 {
		r.Layers.NoteAlike(r.noteOnce, unreadLayers, names)
		r.noteAlikeProperties(unread)
		return nil
	}
	ways := byLayer
	if len(unread) > 0 {
		ways = advice.Textf("%v; %v", byProperty, ways)
	}
	if tile := cmp.Or(r.survey.otherTile, r.survey.firstTile); tile != 0 {
		ways = advice.Textf("%v; or list the wall tiles, as in %v", ways, advice.Tiles.Set([]int{int(tile)}))
	}
	return advice.Errorf("nothing marks the walls: no layer is called %s, and nothing has a collision shape "+
		"or a true collides or solid property; %v", draft.UsualWallLayers, ways)
}

func likeliest(names []string, otherwise string) string {
	if i := slices.IndexFunc(names, draft.SoundsLikeWalls); i >= 0 {
		return names[i]
	}
	return otherwise
}

// noteAlikeProperties repeats the wall properties that the map has, since the option would replace them.
func (r *reader) noteAlikeProperties(unread []string) {
	nameOf := func(property string) string {
		name, _, _ := strings.Cut(property, "=")
		return strings.ToLower(name)
	}
	inUse := slices.DeleteFunc(slices.Clone(r.wallProperties()), func(property string) bool { return !r.survey.properties[nameOf(property)] })
	for _, property := range unread {
		// The user who names a property has passed over its other values, and the usual ones.
		isPassedOver := slices.ContainsFunc(slices.Concat(r.Properties, usualProperties), func(other string) bool { return nameOf(other) == nameOf(property) })
		if !isPassedOver && (draft.SoundsLikeWalls(property) || passageProperty().MatchString(property)) {
			r.noteOnce("the property %s is not read; if it marks walls, say %v", input.Quote(property), draft.Names(advice.Properties, append(inUse, property)...))
		}
	}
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
