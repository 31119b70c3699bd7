package plainfields

import (
	"image"

	"github.com/sapper/sapper/internal/bitgrid"
	"github.com/sapper/sapper/internal/engine/budget"
	"github.com/sapper/sapper/internal/kernel"
	"github.com/sapper/sapper/internal/run"
)

// A sweep runs [kernel.Breaks] outward from the root. A level is a number of moves back toward it, so a route's length is
// its Manhattan distance plus twice its level. One visit floods a tile for every number of breaks at once.
type sweep struct {
	feeder budget.Feeder[kernel.ByteTile]
	kernel kernel.Breaks
	stamp  kernel.Stamp // whose last records are by entry
}

// fill reports false if a level could have a length that is too great to store.
func (s *sweep) fill(r *run.Run, g *bitgrid.Grid, root image.Point, f *field) bool {
	k := &s.kernel
	s.feeder.Forget(&k.Sweep, func(tile int) { k.BreaksLeft[tile] = kernel.ByteTile{} })
	k.BreaksLeft = run.Resize(r, k.BreaksLeft, len(g.Floor))
	s.feeder.BeginOutward(r, g, root, &k.Sweep)
	k.BreaksLeft[g.Tile(root)][bitgrid.Index(root)] = uint8(f.breaks + 1)
	s.stamp.Last = s.stamp.Last[:0]
	defer func() { clear(s.stamp.Tiles[:cap(s.stamp.Tiles)]) }() // or they would keep the field alive
	runAndStamp := func(set kernel.InstructionSet) {
		k.Run(set)
		s.stampRecords(r, g, f, root)
	}
	for level := 0; 2*level+g.Width+g.Height <= longest; level++ {
		s.stamp.Detours = uint16(2 * level)
		if !s.feeder.RunLevel(r, &k.Sweep, &k.Records, level, 1, runAndStamp) {
			return true
		}
	}
	return false
}

// stampRecords writes those of the kernel's last run to the field, and drops them.
func (s *sweep) stampRecords(r *run.Run, g *bitgrid.Grid, f *field, root image.Point) {
	k, stamp := &s.kernel, &s.stamp
	stamp.Records = k.Records[1:len(k.Headers)]
	stamp.Tiles = run.Resize(r, stamp.Tiles[:0], len(stamp.Records))
	for i := range stamp.Tiles {
		t := &stamp.Tiles[i]
		t.Last = f.numberOf(r, g, int(k.RecordedTiles[uint8(i+1)]))
		e := &f.Entries[t.Last]
		t.Lengths, t.X, t.Y = e.Lengths, int16(int(e.X)-root.X), int16(int(e.Y)-root.Y)
	}
	stamped := len(stamp.Last)
	stamp.Last = run.Resize(r, stamp.Last, len(f.Entries))
	clear(stamp.Last[stamped:])
	stamp.Run(r.Instructions)
	k.Headers = k.Headers[:1]
}
