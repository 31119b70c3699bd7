package api

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/costlayer"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

// FromDocument returns the scene of a map that has been read, with the least
// budget that has a route, so that the page opens on an answer.
func FromDocument(ctx context.Context, doc *mapio.Document) (*Opened, error) {
	return new(reading).open(ctx, doc)
}

// open returns the scene of a map that was read with r's options.
func (r *reading) open(ctx context.Context, doc *mapio.Document) (*Opened, error) {
	if err := cmp.Or(checkFits(doc), r.chooseEnds(doc)); err != nil {
		return nil, err
	}
	oneWays := map[image.Point]string{}
	for _, o := range r.passages.OneWays {
		for _, cell := range doc.Marks[o.Mark] {
			oneWays[cell] = o.Side
		}
	}
	scene, err := sceneOfMap(doc, oneWays)
	if err != nil {
		return nil, err
	}
	if err := r.addPassagesTo(&scene); err != nil {
		return nil, err
	}
	rules, settlesBudget, err := scene.Rules.under(&r.rules, doc)
	if err != nil {
		return nil, err
	}
	scene.Rules = rules
	w, err := scene.build()
	if err != nil {
		return nil, err
	}
	notes, err := w.placeEnds(ctx, doc)
	if err == nil && !settlesBudget {
		w.Rules.Budget, err = w.openingBudget(ctx)
	}
	return &Opened{State{Scene: w.Scene}, append(doc.NotesIn(mapflags.Wording), notes...)}, err
}

// chooseEnds puts the ends that the flags give in place of the map's own.
func (r *reading) chooseEnds(doc *mapio.Document) (err error) {
	if r.from != nil {
		doc.Starts = r.from
	}
	if r.to != nil {
		doc.Goals = r.to
	}
	if doc.OpenSpots != nil {
		for _, end := range slices.Concat(doc.Starts, doc.Goals) {
			err = cmp.Or(err, doc.OpenSpots(end))
		}
	}
	return err
}

// openingBudget is the least that has a route, or 0 if none has.
func (w *world) openingBudget(ctx context.Context) (*int64, error) {
	least, err := w.leastBudget(ctx)
	return cmp.Or(least, new(int64)), err
}

// openingRules ask for the shortest route. Walls have a price and the budget is 0, so
// that where there is no route the page can say what budget would do.
func openingRules() Rules {
	return Rules{Question: ruleflags.Shortest.String(), Moves: moves[sapper.Four], BreakPrice: 1, JumpSpan: 1, Budget: new(int64)}
}

// sceneOfMap returns the scene that runs from corner to corner under the opening rules.
func sceneOfMap(doc *mapio.Document, oneWays map[image.Point]string) (Scene, error) {
	size := doc.Map.Bounds().Max
	if err := checkSize(size.X, size.Y); err != nil {
		return Scene{}, err
	}
	thinWalls, err := thinWallsOf(doc.Map)
	if err != nil {
		return Scene{}, err
	}
	s := Scene{Width: size.X, Height: size.Y, To: Point{size.X - 1, size.Y - 1}, Rules: openingRules(), ThinWalls: thinWalls}
	for _, l := range doc.Map.SingleLinks() {
		s.Links = append(s.Links, linkOnPage(l))
	}
	type look struct {
		sapper.Cell
		factor float64 // from the cost layer
		oneWay string
	}
	numbers := map[look]uint16{}
	tiles := make([]uint16, size.X*size.Y)
	for i := range tiles {
		at := image.Pt(i%size.X, i/size.X)
		cell := look{doc.Map.At(at), doc.Map.Costs().At(at), oneWays[at]}
		if costlayer.IsBedrock(cell.factor) {
			cell.Kind, cell.factor = sapper.Bedrock, 1
		}
		number, ok := numbers[cell]
		if !ok {
			if err := checkCount("kinds of terrain", len(s.Palette)+1, maxList); err != nil {
				return Scene{}, err
			}
			number = uint16(len(s.Palette))
			numbers[cell], s.Palette = number, append(s.Palette, tileOf(cell.Cell, doc.Terrain))
			s.Palette[number].Cost *= cell.factor
			s.Palette[number].OneWay = cell.oneWay
		}
		tiles[i] = number
	}
	for _, number := range tiles {
		if s.bytesPerCell() == 2 {
			s.Cells = binary.LittleEndian.AppendUint16(s.Cells, number)
		} else {
			s.Cells = append(s.Cells, byte(number))
		}
	}
	return s, nil
}

// thinWallsOf pairs the map's fences. A scene cannot hold one that has no opposite.
func thinWallsOf(m *sapper.Map) (walls [][2]Point, err error) {
	for _, f := range m.Fences() {
		if !m.HasFence(sapper.Fence{From: f.To, To: f.From}) {
			return nil, fmt.Errorf("the fence from %d,%d to %d,%d stops one way only; %w", f.From.X, f.From.Y, f.To.X, f.To.Y, onlyInCommand("such fences"))
		}
		if geom.ReadingOrder(f.From, f.To) < 0 {
			walls = append(walls, [2]Point{Point(f.From), Point(f.To)})
		}
		if err := checkCount("thin walls", len(walls), maxList); err != nil {
			return nil, err
		}
	}
	return walls, nil
}

// linkOnPage spells out the length, since a scene's 0 means 0.
func linkOnPage(l sapper.Link) Link {
	if l.Length == 0 && !l.Instant {
		l.Length = 1
	}
	return Link{Point(l.From), Point(l.To), l.Length, l.Price}
}

func tileOf(cell sapper.Cell, terrain []sapper.Terrain) Tile {
	tile := Tile{Kind: kinds[cell.Kind], Cost: 1, Strength: 1}
	if int64(cell.Terrain) < int64(len(terrain)) {
		t := terrain[cell.Terrain]
		if t.Cost != 0 {
			tile.Cost = t.Cost
		}
		if t.Blocked {
			tile.Kind = kinds[sapper.Bedrock]
		}
		tile.Strength = max(t.Strength, 1)
	}
	return tile
}
