package sapper_test

import (
	"errors"
	"image"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/textbook"
)

// A way round a short wall, in a vast open map, must be found before a short
// fuse burns out.
func TestShortQueryIgnoresTheRestOfTheMap(t *testing.T) {
	eachEngine(t, func(t *testing.T, rules sapper.Rules) {
		m, query := must(sapper.NewMap(2048, 2048)), sapper.Query{From: image.Pt(1000, 1000), To: image.Pt(1006, 1001)}
		for y := 998; y <= 1003; y++ {
			must(0, m.Set(image.Pt(1003, y), wall))
		}
		onWall := sapper.Query{From: image.Pt(1003, 1000), To: image.Pt(1009, 1004)}
		for _, f := range rigOn(m, rules, kernel.Available()...).finders {
			for _, q := range []question{shortest, cheapest, tradeoffs, closest} {
				for _, query := range []sapper.Query{query, onWall} {
					routes, err := q.ask(f.Finder, newFuse(2), query, 1e9)
					for _, route := range routes {
						err = errors.Join(err, textbook.World{Cells: m, Rules: rules}.Replay(route, query.From, query.To))
					}
					if err != nil {
						t.Errorf("%s in %v, from %v: %v", q.name, f.level, query.From, err)
					}
				}
			}
		}
	})
}
