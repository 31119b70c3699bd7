package mapio

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/sapper/sapper/mapio/internal/tiled"
)

const maxTilesets = 1 << 12

// A tileMeaning is what a Tiled tile does to its cell. Zero leaves it as it is.
type tileMeaning struct {
	cost     float64
	strength int64
	solid    bool
}

// tileMeanings returns the tiles that mean something, by global ID.
func (b *builder) tileMeanings(sets []tiled.Tileset) (map[uint32]tileMeaning, error) {
	if len(sets) > maxTilesets {
		return nil, fmt.Errorf("the map is past the limit of %d tilesets", maxTilesets)
	}
	slices.SortStableFunc(sets, func(s, t tiled.Tileset) int { return cmp.Compare(s.FirstID, t.FirstID) })
	meanings := map[uint32]tileMeaning{}
	for i, set := range sets {
		if set.FirstID == 0 {
			return nil, errors.New("a tileset lacks its firstgid")
		}
		if set.Source != "" {
			var err error
			if set.Tiles, err = b.readTileset(set.Source); err != nil {
				return nil, fmt.Errorf("tileset %s: %w", quote(set.Source), err)
			}
		}
		end := uint32(math.MaxUint32) // An ID belongs to the last tileset that starts at or below it.
		if i+1 < len(sets) {
			end = sets[i+1].FirstID
		}
		for _, local := range slices.Sorted(maps.Keys(set.Tiles)) {
			if local >= end-set.FirstID {
				break
			}
			meaning, err := meaningOf(set.Tiles[local])
			if err != nil {
				return nil, fmt.Errorf("tile %d of the tileset with firstgid %d: %w", local, set.FirstID, err)
			}
			if meaning != (tileMeaning{}) {
				meanings[set.FirstID+local] = meaning
			}
		}
	}
	for _, tile := range b.opts.Tiles {
		id := uint32(min(tile, math.MaxInt32))
		meaning := meanings[id]
		meaning.solid = true
		meanings[id] = meaning
	}
	return meanings, nil
}

func (b *builder) readTileset(name string) (map[uint32]tiled.Properties, error) {
	data, err := b.readNamed(name)
	if err != nil {
		return nil, err
	}
	return tiled.ParseTileset(withoutEndMark(data))
}

func meaningOf(properties tiled.Properties) (m tileMeaning, err error) {
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		switch value := strings.TrimSpace(properties[name]); strings.ToLower(name) {
		case "collides", "solid":
			solid, err := strconv.ParseBool(value)
			if err != nil {
				return m, fmt.Errorf("%s is %s, not true or false", name, quote(value))
			}
			m.solid = m.solid || solid
		case "cost":
			if m.cost, err = parseFinite(value); err != nil {
				return m, fmt.Errorf("the cost %w", err)
			}
			if err := checkCost(m.cost); err != nil {
				return m, err
			}
		case "strength":
			if m.strength, err = strconv.ParseInt(strings.TrimSuffix(value, ".0"), 10, 64); err != nil || m.strength < 1 {
				return m, fmt.Errorf("the strength %s is not a whole number from 1", quote(value))
			}
		}
	}
	return m, nil
}
