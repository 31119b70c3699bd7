package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/mapflags"
)

// apply adds the links, the fences, the heights, the costs and the avoided cells to a problem.
func (f *overlayFlags) apply(cmd *cobra.Command, p *problem, links []mapflags.Link) (err error) {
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
	if !p.reading.Heights {
		if err := p.readLayer(cmd, "heights", f.heights, p.readHeights); err != nil {
			return err
		}
	}
	addFence := func(from, to image.Point) error { return p.doc.Map.AddFence(sapper.Fence{From: from, To: to}) }
	err = cmp.Or(
		f.applyLinks(cmd, p, links),
		p.applyFences("--fence", f.fences, addFence),
		p.applyFences("--thin-wall", f.ThinWalls, p.doc.Map.AddThinWall),
		f.applyOneWays(p))
	if err != nil {
		return err
	}
	return p.readLayer(cmd, "costs", f.costs, p.readCosts)
}

func (p *problem) twoPoints(flag string, text mapflags.TwoPoints) (from, to image.Point, err error) {
	if from, err = p.point(flag, text.First); err == nil {
		to, err = p.point(flag, text.Second)
	}
	return from, to, err
}

func (f *overlayFlags) applyLinks(cmd *cobra.Command, p *problem, links []mapflags.Link) (err error) {
	for _, l := range links {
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

func (p *problem) applyFences(flag string, values []mapflags.Numbers, add func(from, to image.Point) error) error {
	fences, err := mapflags.ReadAll(flag, values, p.hasFloors(), mapflags.Numbers.Ends)
	if err != nil {
		return err
	}
	for _, text := range fences {
		from, to, err := p.twoPoints(flag, text)
		if err != nil {
			return err
		}
		if !p.shape.Touch(from, to) || p.shape.Layout.Steps(from, p.shape.Unwrapped(from, to)) != 1 {
			return fmt.Errorf("%s %s,%s: the cells %s and %s are not neighbours that share a side", flag, text.First, text.Second, p.cellText(from), p.cellText(to))
		}
		if err := add(from, to); err != nil {
			return err
		}
	}
	return nil
}

func (f *overlayFlags) applyOneWays(p *problem) error {
	layout := p.shape.Layout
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
