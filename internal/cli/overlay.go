package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/internal/model"
	"github.com/sapper/sapper/mapio"
)

// apply adds the links, the fences, the costs and the avoided cells to a problem.
func (f *overlayFlags) apply(cmd *cobra.Command, p *problem) (err error) {
	if p.Rules.Size > 1 && len(f.fences)+len(f.ThinWalls)+len(f.OneWays) > 0 {
		return errors.New("--size does not go with fences: give no --fence, --thin-wall or --one-way")
	}
	if p.avoid, err = p.points("--avoid", f.avoid); err != nil {
		return err
	}
	for _, mark := range f.marks() {
		if len(p.doc.Marks[mark]) == 0 {
			console.Notef(cmd, "no cell is marked %q", mark)
		}
	}
	if err := cmp.Or(f.applyLinks(cmd, p), f.applyFences(p), f.applyOneWays(p)); err != nil || f.costs == "" {
		return err
	}
	if err := f.applyCosts(cmd, p); err != nil {
		return fmt.Errorf("--costs %s: %w", inputName(f.costs), err)
	}
	return nil
}

func (p *problem) twoPoints(flag string, text mapflags.TwoPoints) (from, to image.Point, err error) {
	if from, err = p.point(flag, text.First); err == nil {
		to, err = p.point(flag, text.Second)
	}
	return from, to, err
}

func (f *overlayFlags) applyLinks(cmd *cobra.Command, p *problem) (err error) {
	for _, l := range f.Links {
		if l.From, l.To, err = p.twoPoints("--link", l.TwoPoints); err != nil {
			return err
		}
		if err := p.doc.Map.AddLink(l.Link); err != nil {
			return err
		}
		if kind := p.kindAt(l.To); kind != sapper.Floor {
			console.Notef(cmd, "the link to %s cannot be taken: that cell is %s", p.placeText(l.To), p.obstacleText(kind))
		} else if !p.fitsAt(l.To) {
			console.Notef(cmd, "the link to %s cannot be taken: a unit of size %d does not fit there", p.placeText(l.To), p.Rules.Size)
		}
	}
	for _, portal := range f.portals {
		mark := portal.mark
		if err := p.doc.Map.AddPortalOfLength(portal.length, p.doc.Marks[mark]...); err != nil {
			return fmt.Errorf("--portal %q: %w", mark, err)
		}
		if len(p.doc.Marks[mark]) == 1 {
			console.Notef(cmd, "only one cell is marked %q, so that portal leads nowhere", mark)
		}
	}
	return nil
}

func (f *overlayFlags) applyFences(p *problem) error {
	for i, text := range slices.Concat(f.fences, f.ThinWalls) {
		flag, add := "--thin-wall", p.doc.Map.AddThinWall
		if i < len(f.fences) {
			flag, add = "--fence", func(from, to image.Point) error { return p.doc.Map.AddFence(sapper.Fence{From: from, To: to}) }
		}
		from, to, err := p.twoPoints(flag, text)
		if err != nil {
			return err
		}
		if model.LayoutOf(p.Rules.Moves).Steps(from, to) != 1 {
			return fmt.Errorf("%s %s,%s: the cells %s and %s are not neighbours that share a side", flag, text.First, text.Second, console.PointText(from), console.PointText(to))
		}
		if err := add(from, to); err != nil {
			return err
		}
	}
	return nil
}

func (f *overlayFlags) applyOneWays(p *problem) error {
	layout := model.LayoutOf(p.Rules.Moves)
	for _, o := range f.OneWays {
		heading, ok := layout.Facing(o.Side)
		if !ok {
			return fmt.Errorf("--one-way %q: these cells have a corner to the %s, not a side", o.Mark, o.Side)
		}
		for _, cell := range p.doc.Marks[o.Mark] {
			if err := p.doc.Map.AddOneWay(cell, layout.Moved(cell, heading), p.Rules.Moves); err != nil {
				return err
			}
		}
	}
	return nil
}

// applyCosts multiplies the file's numbers by any that the map has.
func (f *overlayFlags) applyCosts(cmd *cobra.Command, p *problem) error {
	in, err := openInput(cmd, f.costs)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // It was only read.
	size, costs := p.doc.Map.Bounds().Max, p.doc.Map.Costs()
	layer, err := mapio.ReadCosts(in, size, mapio.Options{NoData: p.reading.NoData, MemoryLimit: memory.RoomToRead()})
	if err != nil {
		return err
	}
	for _, note := range layer.NotesIn(mapflags.Wording) {
		console.Notef(cmd, "in the costs, %s", note)
	}
	if !areAligned(p.world, layer.World) {
		console.Notef(cmd, "the costs lie elsewhere in the world than the map, but are laid over it cell for cell")
	}
	p.Rules.Costs, p.doc.Files = layer.Costs, append(p.doc.Files, f.costs)
	for i := 0; p.doc.Map.HasCosts() && err == nil && i < size.X*size.Y; i++ {
		at := image.Pt(i%size.X, i/size.X)
		err = layer.Costs.Set(at, layer.Costs.At(at)*costs.At(at))
	}
	return err
}

// areAligned reports whether two grids of one size have the same corner cells, as far as is known.
func areAligned(a, b *mapio.World) bool {
	return a == nil || b == nil || !slices.ContainsFunc([]image.Point{{}, a.Size.Sub(image.Pt(1, 1))}, func(corner image.Point) bool {
		cell, err := b.Cell(a.Centre(corner))
		return err != nil || cell != corner
	})
}
