package search

import (
	"image"
	"math"
	"slices"
	"sync"

	"github.com/sapper/sapper/internal/model"
)

// An outlook is a world in which fields read the map after their search. They cannot use their Searcher's,
// which another goroutine may be searching in. Most fields never need one, so it is made at the first use.
type outlook struct {
	source model.Map
	rules  model.Rules
	avoid  []image.Point

	lock  sync.Mutex
	world *model.World
	trial trial  // which has that world, if some cells are avoided
	shown uint64 // 1 more than the versions of the source and the layers that they show

	// For listing moves.
	isQuick     bool // its float64s and its prices of 32 bits round nothing
	lister      model.QuickLister
	lastLengths [8]struct{ units, length float64 } // by direction, since most moves are alike
	moves       []model.Move
	quickMoves  []model.QuickMove
}

// lendOutlook is given a list that lasts as long as the field's request.
func (s *Searcher) lendOutlook(f *Field, avoid []image.Point) {
	if s.outlook == nil {
		s.outlook = &outlook{source: s.world.Map, rules: s.world.Rules.AsGiven()}
	}
	if len(avoid) == 0 {
		f.outlook = s.outlook
		return
	}
	if f.outlook == nil || len(f.outlook.avoid) == 0 {
		f.outlook = new(outlook)
	}
	*f.outlook = outlook{source: s.outlook.source, rules: s.outlook.rules, avoid: avoid}
}

// open locks the outlook, and returns its world.
func (o *outlook) open() *model.World {
	o.lock.Lock()
	if version := 1 + o.source.Version() + o.rules.Version(); version != o.shown {
		o.shown = version
		o.catchUp()
	}
	return o.world
}

func (o *outlook) catchUp() {
	switch {
	case len(o.avoid) > 0:
		o.trial.refresh(&o.source, &o.rules)
		o.trial.avoid(o.avoid)
		o.world = o.trial.world
	case o.world == nil:
		o.world = model.NewWorld(o.source, o.rules)
	}
	w := o.world
	w.Refresh()
	f := w.Features(model.Unlimited)
	_, dearest := w.Prices(f, model.Unlimited)
	o.isQuick = f.Within(model.QuickKnows) && dearest < math.MaxUint32 && w.LongestMove*w.Scale.UnitsInOne() < w.Scale.MostUnits()
	o.lister.Begin(w, f, false)
	o.quickMoves = slices.Grow(o.quickMoves[:0], w.MostMoves(false))
	clear(o.lastLengths[:])
}
