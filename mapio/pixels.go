package mapio

import (
	"image"
	"image/color"

	"github.com/sapper/sapper"
)

// A shading gives each grey a kind, with spare bits for the caller. A pixel with
// less alpha than minAlpha is clear, whatever its grey.
type shading struct {
	greys    [256]sapper.Kind
	clear    sapper.Kind
	minAlpha uint8
}

func (s *shading) of(r, g, b, alpha uint8) sapper.Kind {
	if alpha < s.minAlpha {
		return s.clear
	}
	// The weights of Rec. 601, which sum to 1<<16 so that a grey stays itself.
	return s.greys[uint8((19595*uint32(r)+38470*uint32(g)+7471*uint32(b)+1<<15)>>16)]
}

func (s *shading) ofColour(c color.Color) sapper.Kind {
	n, _ := color.NRGBAModel.Convert(c).(color.NRGBA)
	return s.of(n.R, n.G, n.B, n.A)
}

// A rowShader writes the kinds of the pixels of row y, and returns the union of
// their spare bits.
type rowShader func(kinds []sapper.Kind, y int) sapper.Kind

// shader returns a rowShader for a picture of the given size.
func (s *shading) shader(picture image.Image, size image.Point) rowShader {
	frame := picture.Bounds()
	shade := s.frameShader(picture)
	if frame == (image.Rectangle{Max: size}) {
		return shade
	}
	return func(kinds []sapper.Kind, y int) sapper.Kind {
		for x := range kinds {
			kinds[x] = s.clear & kindBits
		}
		if y < frame.Min.Y || y >= frame.Max.Y {
			return s.clear
		}
		return s.clear | shade(kinds[frame.Min.X:frame.Max.X], y)
	}
}

// frameShader reads the bytes of each type of image that the decoders commonly return.
func (s *shading) frameShader(picture image.Image) rowShader {
	left := picture.Bounds().Min.X
	byTable := func(pix []byte, offset func(x, y int) int, table *[256]sapper.Kind) rowShader {
		return func(kinds []sapper.Kind, y int) sapper.Kind {
			return translate(kinds, pix[offset(left, y):][:len(kinds)], table)
		}
	}
	switch p := picture.(type) {
	case *image.Paletted:
		var table [256]sapper.Kind
		for i, c := range p.Palette[:min(len(p.Palette), len(table))] {
			table[i] = s.ofColour(c)
		}
		return byTable(p.Pix, p.PixOffset, &table)
	case *image.Gray:
		return byTable(p.Pix, p.PixOffset, &s.greys)
	case *image.YCbCr:
		return byTable(p.Y, p.YOffset, &s.greys)
	case *image.NRGBA:
		return s.channelShader(p.Pix, p.Stride, 1)
	case *image.RGBA: // The decoders return this type, and RGBA64, for opaque pictures alone.
		return s.channelShader(p.Pix, p.Stride, 1)
	case *image.NRGBA64:
		return s.channelShader(p.Pix, p.Stride, 2)
	case *image.RGBA64:
		return s.channelShader(p.Pix, p.Stride, 2)
	}
	return func(kinds []sapper.Kind, y int) (seen sapper.Kind) {
		for x := range kinds {
			entry := s.ofColour(picture.At(left+x, y))
			kinds[x], seen = entry&kindBits, seen|entry
		}
		return seen
	}
}

// channelShader reads the high bytes of red, green, blue and alpha.
func (s *shading) channelShader(pix []byte, stride, channelBytes int) rowShader {
	return func(kinds []sapper.Kind, y int) (seen sapper.Kind) {
		row := pix[y*stride:]
		for x := range kinds {
			p := row[4*channelBytes*x:]
			entry := s.of(p[0], p[channelBytes], p[2*channelBytes], p[3*channelBytes])
			kinds[x], seen = entry&kindBits, seen|entry
		}
		return seen
	}
}
