// Package tiled finds the walls of a Tiled map: in its wall layers, its tiles' properties and
// collision shapes, and its objects. Package tmx parses the files.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/geom"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/tiled/tmx"
)

// Options are the fields of mapio.Options that bear on a Tiled map.
type Options struct {
	Layers     draft.WallLayers
	Properties []string
	Tiles      []int
}

// A reader goes over the layers twice. The first pass checks everything before the map's
// memory is taken, and the second writes the cells, and then the thin walls.
type reader struct {
	*draft.Draft
	Options
	lattice
	bounds image.Rectangle // in Tiled's coordinates

	tilesets   []*tileset // by their first IDs
	files      map[string]*tileset
	templates  map[string]*template
	catalogue  func() (catalogue, error)
	footprints map[footprintKey]footprint
	survey     survey

	tilesLeft, testsLeft budget   // to decode or lay, and of a cell's centre against a shape
	propertiesLeft       budget   // to inherit
	painted              []uint64 // of an infinite map, a bit for each cell that has a tile
	hasWall              bool
	noted                map[string]bool
}

// A layer is a parsed one, with what the first pass found.
type layer struct {
	*tmx.Layer
	isNamed                   bool    // as a wall layer, or in such a group
	verdict                   verdict // its own, or else its innermost group's
	cost                      float64 // likewise, for tiles and objects that have no cost of their own
	regions                   []region
	marksCells, hasThinShapes bool              // by its tiles
	moves                     [2][2]image.Point // how its offset moves a tile, by the parities of the tile's x and y
}

// isWall reports whether a tile on the layer fills its cell with a wall.
func (l *layer) isWall(t *tile) bool {
	return l.isNamed || cmp.Or(t.verdict, l.verdict) == saysWall
}

func (l *layer) terrainOf(t *tile) sapper.Terrain {
	return sapper.Terrain{Cost: cmp.Or(t.terrain.Cost, l.cost), Strength: t.terrain.Strength}
}

func (l *layer) readsShapes(t *tile) bool {
	return len(t.shapes) > 0 && l.verdict != saysFloor && t.verdict != saysFloor
}

// cellOf returns the cell on which a tile of the layer is drawn.
func (l *layer) cellOf(p image.Point) image.Point { return p.Add(l.moves[p.X&1][p.Y&1]) }

// A budget keeps a small file of compressed layers, or of huge shapes, from taking hours.
type budget int64

func (b *budget) spend(amount int64) error {
	*b -= budget(amount)
	if *b < 0 {
		return errors.New("the layers together are past the limit on tiles, on cells under shapes, or on inherited properties")
	}
	return nil
}

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o Options) error {
	m, err := tmx.ParseMap(data, d.Memory)
	if err != nil {
		return err
	}
	r := &reader{
		Draft: d, Options: o, tilesLeft: budget(min(16*d.MaxCells, 2*sapper.MaxCells)), testsLeft: budget(min(16*d.MaxCells, sapper.MaxCells/4)),
		propertiesLeft: 1 << 24,
		files:          map[string]*tileset{}, templates: map[string]*template{}, footprints: map[footprintKey]footprint{}, noted: map[string]bool{},
		survey: survey{usedTiles: map[uint32]bool{}, unread: map[string]bool{}, properties: map[string]bool{}},
	}
	r.catalogue = sync.OnceValues(r.readCatalogue)
	if r.lattice, err = latticeOf(m); err != nil {
		return err
	}
	layers := make([]*layer, len(m.Layers))
	for i := range layers {
		layers[i] = r.newLayer(&m.Layers[i])
	}
	if err := r.findBounds(m, layers); err != nil {
		return err
	}
	if err := r.loadTilesets(m.Tilesets); err != nil {
		return err
	}
	if err := eachLayer(layers, r.check); err != nil {
		return err
	}
	if err := r.checkWallsAreMarked(layers); err != nil {
		return err
	}
	if err := r.newMap(m.Infinite, layers); err != nil {
		return err
	}
	if err := eachLayer(layers, r.lay); err != nil {
		return err
	}
	if err := eachLayer(layers, r.layThinWalls); err != nil {
		return err
	}
	r.noteOutcome()
	if r.layout != geom.Squares && !r.hasHexagonalTiles {
		return r.partDiamonds()
	}
	return nil
}

func (r *reader) newLayer(parsed *tmx.Layer) *layer {
	l := &layer{Layer: parsed}
	for _, p := range []image.Point{{0, 0}, {0, 1}, {1, 0}, {1, 1}} {
		l.moves[p.X][p.Y] = r.cellsMoved(p, l.Offset)
	}
	return l
}

func eachLayer(layers []*layer, do func(*layer) error) error {
	for _, l := range layers {
		if err := do(l); err != nil {
			return fmt.Errorf("layer %s: %w", input.Quote(l.Name()), err)
		}
	}
	return nil
}

func (r *reader) eachTile(l *layer, visit func(image.Point, tmx.GID, *tile) error) error {
	var last *tile
	var lastID uint32
	for _, chunk := range l.Chunks {
		if err := chunk.Each(func(p image.Point, gid tmx.GID) (err error) {
			if gid.ID() != lastID {
				if last, err = r.use(r.tilesetOf(gid.ID())); err != nil {
					return err
				}
			}
			lastID = gid.ID()
			if last.fault != nil {
				return last.fault
			}
			return visit(p, gid, last)
		}); err != nil {
			return err
		}
	}
	return nil
}

// findBounds leaves out what a finite map's layers have beyond its edges.
func (r *reader) findBounds(m *tmx.Map, layers []*layer) error {
	if !m.Infinite {
		if err := r.CheckSize(int64(m.Size.X), int64(m.Size.Y)); err != nil {
			return err
		}
		r.bounds.Max = m.Size
	}
	for _, l := range layers {
		for _, chunk := range l.Chunks {
			if chunk.Box.Empty() {
				return fmt.Errorf("layer %s: its size or place is not a whole number of tiles", input.Quote(l.Name()))
			}
			if m.Infinite {
				r.bounds = r.bounds.Union(chunk.Box)
			}
			if err := r.tilesLeft.spend(area(chunk.Box)); err != nil {
				return err
			}
		}
	}
	if r.bounds.Empty() {
		return errors.New("the infinite map has no tiles")
	}
	return r.CheckSize(int64(r.bounds.Dx()), int64(r.bounds.Dy()))
}

func area(r image.Rectangle) int64 { return int64(r.Dx()) * int64(r.Dy()) }

// movedBounds follows only the offsets of layers that mark cells, since a shadow's would open a strip of floor round the walls.
func movedBounds(layers []*layer) (bounds image.Rectangle) {
	counts := map[tmx.Vector]bool{}
	for _, l := range layers {
		counts[l.Offset] = counts[l.Offset] || l.marksCells || len(l.regions) > 0
	}
	for _, l := range layers {
		for _, chunk := range l.Chunks {
			box := chunk.Box
			if counts[l.Offset] {
				box = box.Add(l.moves[0][0]).Union(box.Add(l.moves[1][1]))
			}
			bounds = bounds.Union(box)
		}
	}
	return bounds
}

func (r *reader) newMap(infinite bool, layers []*layer) error {
	if infinite {
		r.bounds = movedBounds(layers)
		if err := r.CheckSize(int64(r.bounds.Dx()), int64(r.bounds.Dy())); err != nil {
			return err
		}
	}
	corner := r.bounds.Min
	r.Moves = r.movesFrom(corner)
	if corner != (image.Point{}) {
		r.Notef("the map is infinite: cell 0,0 is Tiled's tile %d,%d", corner.X, corner.Y)
	}
	if infinite {
		if err := r.Memory.Take(area(r.bounds) / 8); err != nil {
			return err
		}
		r.painted = make([]uint64, area(r.bounds)/64+1)
	}
	return r.NewMap(r.bounds.Size())
}

// noteOnce also stops at a few dozen notes, since there may be a cause in every tile.
func (r *reader) noteOnce(format string, args ...any) {
	if note := advice.Textf(format, args...).String(); !r.noted[note] && len(r.noted) < 40 {
		r.noted[note] = true
		r.Notef(format, args...)
	}
}
