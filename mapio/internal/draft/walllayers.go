package draft

import (
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/input"
)

// WallLayers are the names of the layers that hold a level's walls, in any editor. With none,
// the usual names count.
type WallLayers []string

var usualWallLayers = WallLayers{"collision", "collisions", "walls"}

// UsualWallLayers lists those, for messages.
const UsualWallLayers = "collision, collisions or walls"

func sameAs(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// Has reports whether a layer of this name holds walls.
func (w WallLayers) Has(name string) bool {
	if len(w) == 0 {
		w = usualWallLayers
	}
	return slices.ContainsFunc(w, sameAs(name))
}

// Missing returns a name that was asked for, but is not among those of the level.
func (w WallLayers) Missing(names []string) (name string, ok bool) {
	for _, name := range w {
		if !slices.ContainsFunc(names, sameAs(name)) {
			return name, true
		}
	}
	return "", false
}

var wallLike = input.Pattern(`(?i)wall|colli[ds]|obstacle|solid|block`)

// SoundsLikeWalls reports whether an author may have given this name to walls.
func SoundsLikeWalls(name string) bool { return wallLike().MatchString(name) }

// NoteAlike remarks on each of the unread layers whose name suggests walls. The option
// would replace the usual names, so the advice repeats those among all the level's.
func (w WallLayers) NoteAlike(notef func(format string, args ...any), unread, all []string) {
	inUse := slices.DeleteFunc(slices.Clone(usualWallLayers), func(usual string) bool { return !slices.ContainsFunc(all, sameAs(usual)) })
	for _, name := range unread {
		if len(w) == 0 && SoundsLikeWalls(name) {
			notef("layer %s is not read as walls; if it should be, say %v", input.Quote(name), Names(advice.Layers, append(inUse, name)...))
		}
	}
}

// Names returns a setting of an option that lists names from the file, each cut short as in any message.
func Names(option advice.Option, names ...string) advice.Settings {
	short := make([]string, len(names))
	for i, name := range names {
		short[i] = input.Shorten(name)
	}
	return option.Set(short)
}

// PartOffsetNote takes the name of a layer.
const PartOffsetNote = "the offset of layer %s is not a whole number of cells, so each of its tiles counts in the nearest"
