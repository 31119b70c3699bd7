// Package tiled finds the walls of a Tiled map: in its wall layers, its tiles' properties and
// collision shapes, and its objects. Package tmx parses the files.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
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
// memory is taken, and the second writes the cells.
type reader struct {
	*draft.Draft
	Options
	lattice
	bounds image.Rectangle // in Tiled's coordinates

	tilesets   []*tileset // by their first IDs
	files      map[string]*tileset
	templates  map[string]*template
	footprints map[footprintKey][]image.Point
	survey     survey

	tilesLeft, testsLeft budget   // to decode or lay, and of a cell's centre against a shape
	painted              []uint64 // of an infinite map, a bit for each cell that has a tile
	hasWall              bool
	noted                map[string]bool
}

// A layer is a parsed one, with what the first pass found.
type layer struct {
	*tmx.Layer
	isNamed bool    // as a wall layer, or in such a group
	verdict verdict // its own, or else its innermost group's
	walls   []wallObject
}

// isWall reports whether a tile on the layer fills its cell with a wall.
func (l *layer) isWall(t *tile) bool {
	return l.isNamed || cmp.Or(t.verdict, l.verdict) == saysWall
}

func (l *layer) readsShapes(t *tile) bool { return len(t.Shapes) > 0 && l.verdict != saysFloor }

// A budget keeps a small file of compressed layers, or of huge shapes, from taking hours.
type budget int64

func (b *budget) spend(amount int64) error {
	if *b -= budget(amount); *b < 0 {
		return errors.New("the layers together are past the limit on tiles, or on cells under shapes")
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
		files: map[string]*tileset{}, templates: map[string]*template{}, footprints: map[footprintKey][]image.Point{}, noted: map[string]bool{},
	}
	if r.lattice, err = latticeOf(m); err != nil {
		return err
	}
	if err := r.findBounds(m); err != nil {
		return err
	}
	if err := r.loadTilesets(m.Tilesets); err != nil {
		return err
	}
	layers := make([]*layer, len(m.Layers))
	for i := range layers {
		layers[i] = &layer{Layer: &m.Layers[i]}
	}
	if err := eachLayer(layers, r.check); err != nil {
		return err
	}
	if err := r.checkWallsAreMarked(layers); err != nil {
		return err
	}
	if err := r.newMap(m.Infinite); err != nil {
		return err
	}
	if err := eachLayer(layers, r.lay); err != nil {
		return err
	}
	r.noteOutcome()
	return nil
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
				if last, err = r.tileOf(gid.ID()); err != nil {
					return err
				}
			}
			lastID = gid.ID()
			return visit(p, gid, last)
		}); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) findBounds(m *tmx.Map) error {
	if !m.Infinite {
		if err := r.CheckSize(int64(m.Size.X), int64(m.Size.Y)); err != nil {
			return err
		}
		r.bounds.Max = m.Size
	}
	for _, l := range m.Layers {
		for _, chunk := range l.Chunks {
			if chunk.Box.Empty() || !m.Infinite && !chunk.Box.In(r.bounds) {
				return fmt.Errorf("layer %s: its size or place does not fit the map", input.Quote(l.Name()))
			}
			r.bounds = r.bounds.Union(chunk.Box)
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

func (r *reader) newMap(infinite bool) error {
	corner := r.bounds.Min
	if r.Moves = r.movesFrom(corner); corner != (image.Point{}) {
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

// lay puts a layer over what those below have left.
func (r *reader) lay(l *layer) error {
	if err := r.layObjects(l); err != nil {
		return err
	}
	return r.eachTile(l, func(p image.Point, gid tmx.GID, t *tile) error {
		if at := p.Sub(r.bounds.Min); r.painted != nil {
			i := at.Y*r.bounds.Dx() + at.X
			r.painted[i/64] |= 1 << (i % 64)
		}
		var err error
		if l.isWall(t) {
			err = r.setWall(p)
		}
		if l.readsShapes(t) && err == nil {
			err = r.layShapes(p, gid, t, l.isWall(t))
		}
		if t.terrain != (sapper.Terrain{}) && err == nil {
			err = r.layTerrain(p.Sub(r.bounds.Min), t.terrain)
		}
		return err
	})
}

// setWall takes Tiled's coordinates, and ignores those outside the map.
func (r *reader) setWall(p image.Point) error {
	if !p.In(r.bounds) {
		return nil
	}
	p, r.hasWall = p.Sub(r.bounds.Min), true
	return r.Map.Set(p, sapper.Cell{Kind: sapper.Wall, Terrain: r.Map.At(p).Terrain})
}

// layTerrain keeps the cost or the strength from below, if the tile has only the other.
func (r *reader) layTerrain(p image.Point, t sapper.Terrain) (err error) {
	cell := r.Map.At(p)
	if cell.Terrain != 0 {
		below := r.Terrain[cell.Terrain]
		t.Cost, t.Strength = cmp.Or(t.Cost, below.Cost), cmp.Or(t.Strength, below.Strength)
	}
	if cell.Terrain, err = r.TerrainNumber(t); err != nil {
		return err
	}
	return r.Map.Set(p, cell)
}

// noteOnce also stops at a few dozen notes, since there may be a cause in every tile.
func (r *reader) noteOnce(format string, args ...any) {
	if note := advice.Textf(format, args...).String(); !r.noted[note] && len(r.noted) < 40 {
		r.noted[note] = true
		r.Notef(format, args...)
	}
}
