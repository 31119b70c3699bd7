package draft

import (
	"slices"
	"strings"

	"github.com/sapper/sapper/mapio/internal/input"
)

// WallLayers are the names of the layers that hold a level's walls, in any editor. With none,
// the usual names count.
type WallLayers []string

// UsualWallLayers lists those, for messages.
const UsualWallLayers = "collision, collisions or walls"

func sameAs(name string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(name, other) }
}

// Has reports whether a layer of this name holds walls.
func (w WallLayers) Has(name string) bool {
	if len(w) == 0 {
		w = WallLayers{"collision", "collisions", "walls"}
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

var wallLike = input.Pattern(`(?i)(\b|_)(walls?|collisions?|colliders?|obstacles?)(\b|[_\d])`)

// NoteIfAlike remarks on a layer that is not read as walls, though its name suggests it.
func (w WallLayers) NoteIfAlike(notef func(format string, args ...any), name string) {
	if len(w) == 0 && wallLike().MatchString(name) {
		notef("layer %[1]s is not read as walls; name each that is, as in --layer %[1]s", input.Quote(name))
	}
}
