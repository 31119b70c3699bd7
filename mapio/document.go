package mapio

import (
	"fmt"
	"image"

	"github.com/sapper/sapper"
)

// A Document is a map, with all else that its file said.
type Document struct {
	Map *sapper.Map
	// Terrain gives the map's terrain numbers their meaning, for
	// [sapper.Rules.Terrain]. It is nil if every cell is plain.
	Terrain []sapper.Terrain
	// Costs holds a weighted map's numbers, for [sapper.Rules.Costs], if
	// [Options.CostLayer] asked for that. It is nil if they are all 0 or 1.
	Costs *sapper.CostLayer
	// Starts and Goals are the map's marks, or the entrance and exit of a
	// picture of a maze, in reading order.
	Starts, Goals []image.Point
	// Marks lists the cells of each character of [Options.Marks], in reading order.
	Marks map[rune][]image.Point
	// World places a ROS map in the world. It is nil for other formats.
	World *World
	// ZeroOne says that the map is written in 0 and 1, and that 1 was taken for
	// the wall because no option said otherwise. Some authors mean the opposite.
	ZeroOne bool
	// Files lists the files that were read: the map, then those that it names.
	Files []string
	// Notes are sentences for the user, on what was skipped or assumed.
	Notes []string
}

func (d *Document) notef(format string, args ...any) {
	d.Notes = append(d.Notes, fmt.Sprintf(format, args...))
}

// A builder fills in a Document.
type builder struct {
	Document
	opts    Options
	numbers map[sapper.Terrain]uint32 // the inverse of Document.Terrain
	path    string                    // empty for a stream, which may name no other file
}

// checkSize refuses a size that is past the limits. Readers call it before they
// take any memory in proportion to a size that the file merely claims.
func (b *builder) checkSize(width, height int64) error {
	switch limit := b.opts.cellLimit(); {
	case width < 1 || height < 1:
		return fmt.Errorf("a map of %d×%d has no cells", width, height)
	case width > sapper.MaxSide || height > sapper.MaxSide:
		return fmt.Errorf("a map of %d×%d is past the limit of %d cells a side", width, height, sapper.MaxSide)
	case width*height > limit:
		return fmt.Errorf("a map of %d×%d is past the limit of %d cells", width, height, limit)
	}
	return nil
}

func (b *builder) newMap(width, height int) (err error) {
	if err = b.checkSize(int64(width), int64(height)); err == nil {
		b.Map, err = sapper.NewMap(width, height)
	}
	return err
}

// terrainNumber returns the number of t, which is 0 for plain terrain.
func (b *builder) terrainNumber(t sapper.Terrain) uint32 {
	plain := sapper.Terrain{Cost: 1, Strength: 1}
	if t.Cost == 0 {
		t.Cost = 1
	}
	if t.Strength = max(t.Strength, 1); t == plain {
		return 0
	}
	if b.numbers == nil {
		b.Terrain, b.numbers = []sapper.Terrain{plain}, map[sapper.Terrain]uint32{}
	}
	number, ok := b.numbers[t]
	if !ok {
		number = uint32(len(b.Terrain))
		b.Terrain, b.numbers[t] = append(b.Terrain, t), number
	}
	return number
}
