// Package picture reads pictures, a pixel to a cell: as walls and floor, with a maze's entrance,
// exit and margin, or as costs or heights. The reader of ROS maps uses its decoding.
package picture

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// Options are the fields of mapio.Options that bear on a picture of walls.
type Options struct {
	Threshold int
	Invert    bool
	// With neither of these, the margin is bedrock if the picture has its own start and goal.
	MarginIsFloor, MarginIsBedrock bool
	// HasOwnPoints says that the user names the ends, so spots of colour may be no marks.
	HasOwnPoints bool
}

const (
	halfOpaque = 128
	midGrey    = 128
	coloured   = 0b100 // a flag of the shading
)

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o Options) error {
	p, err := decodeAsShown(d, data)
	if err == nil {
		err = d.NewMap(p.Size)
	}
	if err != nil {
		return err
	}
	s := Shading{Clear: sapper.Floor, MinAlpha: halfOpaque, Coloured: coloured}
	for grey := range s.Greys {
		if dark := grey < cmp.Or(o.Threshold, midGrey); dark != o.Invert {
			s.Greys[grey] = sapper.Wall
		}
	}
	var walled image.Rectangle // the least that holds every wall
	var colouredRows []int
	shade, kinds := p.Shader(&s), make([]sapper.Kind, p.Size.X)
	for y := range p.Size.Y {
		seen := shade(kinds, y)
		if seen&coloured != 0 {
			colouredRows = append(colouredRows, y)
		}
		if seen&sapper.Wall == 0 {
			continue
		}
		if err := d.Map.SetRow(y, kinds); err != nil {
			return err
		}
		right := p.Size.X
		for kinds[right-1] != sapper.Wall {
			right--
		}
		walled = walled.Union(image.Rect(slices.Index(kinds, sapper.Wall), y, right, y+1))
	}
	if walled.Empty() {
		d.Notef("no pixel is a wall; %v and %v say which are", advice.Threshold, advice.Invert.Set(true))
		return nil
	}
	spots, err := readSpots(d, p.findSpots(d.Map, colouredRows, walled), o.HasOwnPoints)
	if err != nil {
		return err
	}
	z := findMaze(d.Map, walled)
	// Colour in most rows is the walls' own, and was never meant for a mark.
	if spots == nil && z.isWalled && !o.HasOwnPoints && colouredRows != nil && 2*len(colouredRows) <= walled.Dy() {
		d.Notef("the colours mark no start or goal, which takes exactly two small spots; a dark colour is a wall")
	}
	if o.Threshold == 0 && !o.Invert {
		p.noteTones(d, spots != nil || len(z.gaps) == 2 || o.HasOwnPoints)
	}
	return markMaze(d, z, spots, o)
}

// ReadGreys fills in the draft from each pixel's grey, as the file writes it: up to 65535 in
// 16 bits, or up to a PGM's own greatest value. A clear pixel is NaN.
func ReadGreys(d *draft.Draft, data []byte, o legend.Options) error {
	p, err := decodeAsShown(d, data)
	if err != nil {
		return err
	}
	hasColour := false
	err = legend.New(o).Fill(d, p.Size, func(yield func(float64) bool) {
		for i := range p.Size.X * p.Size.Y {
			c, grey := p.colourAt(image.Pt(i%p.Size.X, i/p.Size.X)), math.NaN()
			if narrow(c.A) >= halfOpaque {
				grey = float64((luma(uint32(c.R), uint32(c.G), uint32(c.B))*p.white + 0x7fff) / 0xffff)
				hasColour = hasColour || chroma(narrowed(c)) >= minChroma
			}
			if !yield(grey) {
				return
			}
		}
	})
	if hasColour {
		meaning := "costs"
		if o.Numbers == legend.Heights {
			meaning = "is as high as"
		}
		d.Notef("the picture is in colour, and each pixel %s its grey; a colour scale is not read", meaning)
	}
	return err
}
