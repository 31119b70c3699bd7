package mapio

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"

	"golang.org/x/image/bmp"

	"github.com/sapper/sapper/mapio/internal/pnm"
)

// maxPixelBytes bounds a decoded picture. It lets one of 8-bit greys or with a
// palette have the most cells that a map can.
const maxPixelBytes = 1 << 30

// The places in a PNG file of the fields of its first chunk, IHDR.
const (
	pngWidth      = 16
	pngDepth      = 24
	pngColourType = 25
	pngHeaderEnd  = 33
)

// A codec decodes one kind of picture.
type codec struct {
	name   string
	config func(io.Reader) (image.Config, error)
	decode func(io.Reader) (image.Image, error)
	// density is the most pixels that a byte of the format can hold. A file too
	// short for its size is refused before the decoder takes the memory.
	density int64
}

// codecOf returns the codec for the data's first bytes, or nil.
func codecOf(data []byte) *codec {
	switch {
	case hasPrefix(data, "\x89PNG"):
		return &codec{"PNG", png.DecodeConfig, png.Decode, 8 * 1032 / pngPixelBits(data)} // deflate's best
	case hasPrefix(data, "\xff\xd8\xff"):
		return &codec{"JPEG", jpeg.DecodeConfig, jpeg.Decode, 8 * 64} // a bit a block
	case hasPrefix(data, "GIF87a"), hasPrefix(data, "GIF89a"):
		return &codec{"GIF", gif.DecodeConfig, gif.Decode, 4096} // the longest LZW string
	case hasPrefix(data, "BM") && contains(data[:min(len(data), 18)], 0):
		return &codec{"BMP", bmp.DecodeConfig, bmp.Decode, 8}
	case pnm.Sniff(data) && hasPrefix(data, "P4"):
		return &codec{"PBM", pnm.DecodeConfig, pnm.Decode, 8}
	case pnm.Sniff(data):
		return &codec{"Netpbm", pnm.DecodeConfig, pnm.Decode, 1}
	}
	return nil
}

func pngPixelBits(data []byte) int64 {
	if len(data) < pngHeaderEnd {
		return 1
	}
	channels := map[byte]int64{2: 3, 4: 2, 6: 4}[data[pngColourType]]
	return max(channels, 1) * max(int64(data[pngDepth]), 1)
}

// decodePicture returns the picture and its size. The image of a GIF may cover
// only a part of that.
func (b *builder) decodePicture(data []byte) (image.Image, image.Point, error) {
	c := codecOf(data)
	if c == nil {
		return nil, image.Point{}, errors.New("it is not a PNG, JPEG, GIF, BMP or PGM picture")
	}
	if c.name == "PNG" && len(data) >= pngHeaderEnd {
		// On a 32-bit machine, image/png would refuse a huge size without naming it.
		width, height := binary.BigEndian.Uint32(data[pngWidth:]), binary.BigEndian.Uint32(data[pngWidth+4:])
		if err := b.checkSize(int64(width), int64(height)); err != nil {
			return nil, image.Point{}, err
		}
	}
	config, err := c.config(bytes.NewReader(data))
	if err != nil {
		return nil, image.Point{}, c.explain(err)
	}
	size := image.Pt(config.Width, config.Height)
	if err := b.checkSize(int64(size.X), int64(size.Y)); err != nil {
		return nil, size, err
	}
	pixels := int64(size.X) * int64(size.Y)
	switch {
	case pixels > c.density*int64(len(data)):
		return nil, size, fmt.Errorf("the %s picture is truncated: %d bytes cannot hold %d×%d pixels", c.name, len(data), size.X, size.Y)
	case c.name == "PNG" && !bytes.Contains(data, []byte("IEND")):
		return nil, size, c.explain(io.ErrUnexpectedEOF)
	case pixels*c.pixelBytes(config, data) > maxPixelBytes:
		return nil, size, fmt.Errorf("the %s picture of %d×%d is past the limit of %d bytes when decoded; "+
			"save it as a PNG with a palette or 8-bit greys", c.name, size.X, size.Y, maxPixelBytes)
	}
	picture, err := c.decode(bytes.NewReader(data))
	return picture, size, c.explain(err)
}

// pixelBytes returns about how much memory the decoder takes for a pixel.
func (c *codec) pixelBytes(config image.Config, data []byte) int64 {
	if _, paletted := config.ColorModel.(color.Palette); paletted {
		return 1
	}
	size := int64(4)
	switch config.ColorModel {
	case color.GrayModel:
		size = 1
	case color.Gray16Model:
		size = 2
	case color.RGBA64Model, color.NRGBA64Model:
		size = 8
	}
	beforePixels, _, _ := bytes.Cut(data, []byte("IDAT"))
	// A progressive JPEG keeps its coefficients, and transparent greys become colours.
	if c.name == "JPEG" || c.name == "PNG" && size < 4 && bytes.Contains(beforePixels, []byte("tRNS")) {
		size *= 4
	}
	return size
}

func (c *codec) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("the %s picture is truncated", c.name)
	case errors.Is(err, bmp.ErrUnsupported):
		return errors.New("the BMP picture is compressed, or of another kind that cannot be read; save it as PNG")
	}
	return fmt.Errorf("the %s picture cannot be read: %w", c.name, err)
}
