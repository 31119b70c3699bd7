package picture

import (
	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// noteTones speaks up if the usual rule, dark walls on light floor, may not be the picture's.
func (p *Picture) noteTones(d *draft.Draft, hasEnds bool) {
	const (
		light, dark, faint = sapper.Floor, sapper.Wall, sapper.Bedrock // Three kinds serve as tallies.
		paperGrey          = 216                                       // Anything darker is plainly not white.
		sampledRows        = 64
	)
	s := Shading{Clear: light, MinAlpha: halfOpaque}
	for grey := range paperGrey {
		if s.Greys[grey] = faint; grey < midGrey {
			s.Greys[grey] = dark
		}
	}
	var pixels [draft.KindBits + 1]int
	shade, tones := p.Shader(&s), make([]sapper.Kind, p.Size.X)
	// An odd step does not fall in with a maze whose rows are wall and floor by turns.
	for y := 0; y < p.Size.Y; y += p.Size.Y/sampledRows | 1 {
		shade(tones, y)
		for _, tone := range tones {
			pixels[tone]++
		}
	}
	switch {
	case min(pixels[faint], pixels[light]) > pixels[dark]:
		d.Notef("light grey is floor, and there is more of it than of wall; if it is wall too, say %v", advice.Threshold.Set(paperGrey))
	case !hasEnds && pixels[dark] > 2*(pixels[faint]+pixels[light]):
		d.Notef("most of the picture is dark, and so is wall; if the walls are the light part, say %v", advice.Invert.Set(true))
	}
}
