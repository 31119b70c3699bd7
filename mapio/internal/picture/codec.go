package picture

import (
	"bufio"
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

	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/picture/pnm"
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
	case input.HasPrefix(data, "\x89PNG"):
		return &codec{"PNG", png.DecodeConfig, png.Decode, 8 * 1032 / pngPixelBits(data)} // deflate's best
	case input.HasPrefix(data, "\xff\xd8\xff"):
		return &codec{"JPEG", jpeg.DecodeConfig, jpeg.Decode, 8 * 64} // a bit a block
	case input.HasPrefix(data, "GIF87a"), input.HasPrefix(data, "GIF89a"):
		return &codec{"GIF", gif.DecodeConfig, gif.Decode, 4096} // the longest LZW string
	case input.HasPrefix(data, "BM") && input.Contains(data[:min(len(data), 18)], 0):
		return &codec{"BMP", bmp.DecodeConfig, decodeBMP, 8}
	case pnm.Sniff(data) && input.HasPrefix(data, "P4"):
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

// Sniff reports whether a file with this head is a picture that can be decoded.
func Sniff(head []byte) bool { return codecOf(head) != nil }

// A Picture is a decoded file.
type Picture struct {
	// Size is that of the whole. The pixels of a GIF may cover only a part.
	Size   image.Point
	pixels image.Image
	white  uint32 // the grey that the file writes for white
}

// Decode checks a picture against the draft's limits, and then decodes it.
func Decode(d *draft.Draft, data []byte) (*Picture, error) {
	c := codecOf(data)
	if c == nil {
		return nil, errors.New("it is not a PNG, JPEG, GIF, BMP or PGM picture")
	}
	if c.name == "PNG" && len(data) >= pngHeaderEnd {
		// On a 32-bit machine, image/png would refuse a huge size without naming it.
		width, height := binary.BigEndian.Uint32(data[pngWidth:]), binary.BigEndian.Uint32(data[pngWidth+4:])
		if err := d.CheckSize(int64(width), int64(height)); err != nil {
			return nil, err
		}
	}
	config, err := c.config(bytes.NewReader(data))
	if err != nil {
		return nil, c.explain(err)
	}
	size := image.Pt(config.Width, config.Height)
	if err := d.CheckSize(int64(size.X), int64(size.Y)); err != nil {
		return nil, err
	}
	pixels := int64(size.X) * int64(size.Y)
	switch {
	case pixels > c.density*int64(len(data)):
		return nil, fmt.Errorf("the %s picture is truncated: %d bytes cannot hold %d×%d pixels", c.name, len(data), size.X, size.Y)
	case c.name == "PNG" && !bytes.Contains(data, []byte("IEND")):
		return nil, c.explain(io.ErrUnexpectedEOF)
	case pixels*c.pixelBytes(config, data) > maxPixelBytes:
		return nil, fmt.Errorf("the %s picture of %d×%d is past the limit of %d bytes when decoded; "+
			"save it as a PNG with a palette or 8-bit greys", c.name, size.X, size.Y, maxPixelBytes)
	}
	if err := d.Memory.Take(pixels * c.pixelBytes(config, data)); err != nil {
		return nil, err
	}
	decoded, err := c.decode(bytes.NewReader(data))
	if err != nil {
		return nil, c.explain(err)
	}
	return &Picture{size, decoded, c.white(decoded, data)}, nil
}

func (c *codec) white(decoded image.Image, data []byte) uint32 {
	if white, err := pnm.White(bytes.NewReader(data)); err == nil {
		return uint32(white)
	}
	if c.name == "PNG" && data[pngColourType] == 0 { // greys, of 1 to 16 bits
		return 1<<data[pngDepth] - 1
	}
	switch decoded.ColorModel() {
	case color.RGBA64Model, color.NRGBA64Model:
		return 0xffff
	}
	return 0xff
}

// decodeBMP ignores a pixel's fourth byte if the header has no mask for alpha. It is padding
// then, and the library would take its 0 for transparent.
func decodeBMP(r io.Reader) (image.Image, error) {
	const alphaMask = 66 // its place in the file
	in := bufio.NewReader(r)
	header, _ := in.Peek(alphaMask + 4) // A shorter file has no mask, and the library ignores its alpha.
	isPadded := len(header) == alphaMask+4 && binary.LittleEndian.Uint32(header[alphaMask:]) == 0
	decoded, err := bmp.Decode(in)
	if colours, ok := decoded.(*image.NRGBA); ok && isPadded {
		for i := 3; i < len(colours.Pix); i += 4 {
			colours.Pix[i] = 0xff
		}
	}
	return decoded, err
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
