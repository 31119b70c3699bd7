package picture

import (
	"encoding/binary"
	"image"
	"image/color"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
)

// A Shading gives each grey a kind, with flags for the caller in the other bits. A pixel with
// less alpha than MinAlpha is clear, whatever its grey.
type Shading struct {
	Greys    [256]sapper.Kind
	Clear    sapper.Kind
	MinAlpha uint8
	// Coloured is a flag for the pixels that are far from grey.
	Coloured sapper.Kind
}

// luma uses the weights of Rec. 601, which sum to 1<<16 so that a grey stays itself.
func luma(r, g, b uint32) uint32 { return (19595*r + 38470*g + 7471*b + 1<<15) >> 16 }

// minChroma tells ink of a colour from the tint of scanned paper, and from a JPEG's noise.
const minChroma = 64

func chroma(c color.NRGBA) uint8 { return max(c.R, c.G, c.B) - min(c.R, c.G, c.B) }

func (s *Shading) of(c color.NRGBA) sapper.Kind {
	if c.A < s.MinAlpha {
		return s.Clear
	}
	entry := s.Greys[uint8(luma(uint32(c.R), uint32(c.G), uint32(c.B)))]
	if chroma(c) >= minChroma {
		entry |= s.Coloured
	}
	return entry
}

// wide returns a colour in 16 bits a channel, not multiplied by its alpha.
func wide(c color.Color) color.NRGBA64 {
	if n, ok := c.(color.NRGBA); ok { // The general way loses the colour of a clear pixel.
		return color.NRGBA64{uint16(n.R) * 0x101, uint16(n.G) * 0x101, uint16(n.B) * 0x101, uint16(n.A) * 0x101}
	}
	n, _ := color.NRGBA64Model.Convert(c).(color.NRGBA64)
	return n
}

// narrow rounds to 8 bits. Keeping the high byte would make most values a step too light or dark.
func narrow(value uint16) uint8 { return uint8((uint32(value) + 0x80) / 0x101) }

func narrowed(c color.NRGBA64) color.NRGBA {
	return color.NRGBA{narrow(c.R), narrow(c.G), narrow(c.B), narrow(c.A)}
}

func (p *Picture) colourAt(at image.Point) color.NRGBA64 {
	if !at.In(p.pixels.Bounds()) {
		return color.NRGBA64{}
	}
	return wide(p.pixels.At(at.X, at.Y))
}

// A RowShader writes the kinds of the pixels of row y, and returns the union of
// their kinds and flags.
type RowShader func(kinds []sapper.Kind, y int) sapper.Kind

// Shader returns the RowShader for a shading.
func (p *Picture) Shader(s *Shading) RowShader {
	frame := p.pixels.Bounds()
	shade := s.frameShader(p.pixels)
	if frame == (image.Rectangle{Max: p.Size}) {
		return shade
	}
	return func(kinds []sapper.Kind, y int) sapper.Kind {
		for x := range kinds {
			kinds[x] = s.Clear & draft.KindBits
		}
		if y < frame.Min.Y || y >= frame.Max.Y {
			return s.Clear
		}
		return s.Clear | shade(kinds[frame.Min.X:frame.Max.X], y)
	}
}

// frameShader reads the bytes of each type of image that the decoders commonly return.
func (s *Shading) frameShader(pixels image.Image) RowShader {
	left := pixels.Bounds().Min.X
	byTable := func(pix []byte, offset func(x, y int) int, table *[256]sapper.Kind) RowShader {
		return func(kinds []sapper.Kind, y int) sapper.Kind {
			return draft.Translate(kinds, pix[offset(left, y):][:len(kinds)], table)
		}
	}
	switch p := pixels.(type) {
	case *image.Paletted:
		var table [256]sapper.Kind
		for i, c := range p.Palette[:min(len(p.Palette), len(table))] {
			table[i] = s.of(narrowed(wide(c)))
		}
		return byTable(p.Pix, p.PixOffset, &table)
	case *image.Gray:
		return byTable(p.Pix, p.PixOffset, &s.Greys)
	case *image.YCbCr:
		return s.lumaShader(p)
	case *image.NRGBA:
		return s.channelShader(p.Pix, p.Stride)
	case *image.RGBA: // The decoders return this type, and RGBA64, for opaque pictures alone.
		return s.channelShader(p.Pix, p.Stride)
	case *image.NRGBA64:
		return s.wideChannelShader(p.Pix, p.Stride)
	case *image.RGBA64:
		return s.wideChannelShader(p.Pix, p.Stride)
	}
	return func(kinds []sapper.Kind, y int) (seen sapper.Kind) {
		for x := range kinds {
			entry := s.of(narrowed(wide(pixels.At(left+x, y))))
			kinds[x], seen = entry&draft.KindBits, seen|entry
		}
		return seen
	}
}

// lumaShader takes a JPEG's own greys, and works out colours only if they are asked about.
func (s *Shading) lumaShader(p *image.YCbCr) RowShader {
	return func(kinds []sapper.Kind, y int) sapper.Kind {
		seen := draft.Translate(kinds, p.Y[p.YOffset(0, y):][:len(kinds)], &s.Greys)
		for x := 0; x < len(kinds) && seen&s.Coloured != s.Coloured; x++ {
			c := p.YCbCrAt(x, y)
			r, g, b := color.YCbCrToRGB(c.Y, c.Cb, c.Cr)
			seen |= s.of(color.NRGBA{r, g, b, 0xff}) & s.Coloured
		}
		return seen
	}
}

// channelShader reads a byte each of red, green, blue and alpha.
func (s *Shading) channelShader(pix []byte, stride int) RowShader {
	return func(kinds []sapper.Kind, y int) (seen sapper.Kind) {
		for x := range kinds {
			p := pix[y*stride+4*x:][:4]
			entry := s.of(color.NRGBA{p[0], p[1], p[2], p[3]})
			kinds[x], seen = entry&draft.KindBits, seen|entry
		}
		return seen
	}
}

func (s *Shading) wideChannelShader(pix []byte, stride int) RowShader {
	return func(kinds []sapper.Kind, y int) (seen sapper.Kind) {
		for x := range kinds {
			p := binary.BigEndian.Uint64(pix[y*stride+8*x:])
			entry := s.of(narrowed(color.NRGBA64{uint16(p >> 48), uint16(p >> 32), uint16(p >> 16), uint16(p)}))
			kinds[x], seen = entry&draft.KindBits, seen|entry
		}
		return seen
	}
}
