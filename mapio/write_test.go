package mapio_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio"
)

func TestWrittenTextReadsBack(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	terrain := []sapper.Terrain{{Cost: 1, Strength: 1}, {Cost: 0.5, Strength: 1}, {Cost: 1, Strength: 3}, {Cost: 7, Strength: 2}}
	for range 500 {
		width, height := 1+random.IntN(7), 1+random.IntN(7)
		doc := &mapio.Document{Map: must(sapper.NewMap(width, height)), Terrain: terrain, Starts: []image.Point{{}}}
		for i := 1; i < width*height; i++ {
			must(0, doc.Map.Set(image.Pt(i%width, i/width), sapper.Cell{Kind: sapper.Kind(random.IntN(3)), Terrain: random.Uint32N(4)}))
		}
		var text strings.Builder
		options := must(mapio.WriteText(&text, doc))
		back := read(t, text.String(), options)
		checkDocument(t, back, draw(doc), "")
		for i := range width * height {
			x, y := i%width, i/width
			cost, strength := terrainAt(doc, x, y)
			gotCost, gotStrength := terrainAt(back, x, y)
			if kind := doc.Map.At(image.Pt(x, y)).Kind; kind != sapper.Bedrock && cost != gotCost || kind == sapper.Wall && strength != gotStrength {
				t.Fatalf("%q with %+v: the terrain at %d,%d changed", text.String(), options, x, y)
			}
		}
	}
}

func TestWriteRefusesWhatTextCannotShow(t *testing.T) {
	var costs, text strings.Builder
	for cost := range 99 {
		fmt.Fprint(&costs, cost, " ")
	}
	_, err := mapio.WriteText(&text, read(t, costs.String(), weighted))
	checkError(t, err, "kinds of terrain")
	_, err = mapio.WriteText(&text, &mapio.Document{})
	checkError(t, err, "no map")
	_, err = mapio.WriteText(&text, read(t, "1 1e13", weighted))
	checkError(t, err, "text cannot show … outside")
	oblong := read(t, esriWith("cellsize 10", "dx 1\ndy 2")+"1 1 1 1 1 1", opts{Oblong: true})
	for _, doc := range []*mapio.Document{read(t, "1 2", asHeights), oblong} {
		_, err = mapio.WriteText(&text, doc)
		checkError(t, err, "heights or oblong cells")
	}
	fenced, linked := read(t, "..", none), read(t, "..", none)
	must(0, fenced.Map.AddThinWall(image.Pt(0, 0), image.Pt(1, 0)))
	must(0, linked.Map.AddPortal(image.Pt(0, 0), image.Pt(1, 0)))
	for _, doc := range []*mapio.Document{fenced, linked} {
		_, err = mapio.WriteText(&text, doc)
		checkError(t, err, "links or fences")
	}
	if text.Len() > 0 {
		t.Errorf("wrote %q", text.String())
	}
}
