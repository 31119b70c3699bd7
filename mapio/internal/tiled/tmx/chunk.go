package tmx

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"strconv"

	"github.com/klauspost/compress/zstd"
)

// A GID is a global tile ID, under four flags that flip and turn the tile.
type GID uint32

// The flags. On hexagons, FlipsDiagonally turns the tile by 60° instead.
const (
	FlipsAcross GID = 1 << (31 - iota)
	FlipsDown
	FlipsDiagonally
	Turns120
)

// ID drops the flags. It is 0 for no tile.
func (g GID) ID() uint32 { return uint32(g % Turns120) }

// A Chunk is a rectangle of tiles, still encoded.
type Chunk struct {
	// Box is in tiles. It is empty if the file's numbers make no sense.
	Box                   image.Rectangle
	encoding, compression string
	text                  []byte
	ids                   []uint32 // with no encoding
}

func box(x, y, width, height float64) image.Rectangle {
	for _, v := range []float64{x, y, width, height} {
		if v != math.Trunc(v) || math.Abs(v) >= 1<<29 || width < 0 || height < 0 {
			return image.Rectangle{}
		}
	}
	return image.Rect(int(x), int(y), int(x+width), int(y+height))
}

// Each decodes the chunk as a stream, and calls visit for each cell that has a
// tile. It stops at the first tile past the chunk's size.
func (c *Chunk) Each(visit func(image.Point, GID) error) error {
	p := c.Box.Min
	put := func(id uint32) (err error) {
		if p.Y >= c.Box.Max.Y {
			return fmt.Errorf("it has more than its %d×%d tiles", c.Box.Dx(), c.Box.Dy())
		}
		if tile := GID(id); tile.ID() != 0 {
			err = visit(p, tile)
		}
		if p.X++; p.X >= c.Box.Max.X {
			p = image.Pt(c.Box.Min.X, p.Y+1)
		}
		return err
	}
	var err error
	switch c.encoding {
	case "":
		for i := 0; i < len(c.ids) && err == nil; i++ {
			err = put(c.ids[i])
		}
	case "csv":
		err = c.eachCSV(put)
	case "base64":
		err = c.eachBase64(put)
	default:
		err = fmt.Errorf("the encoding %.40q is not csv or base64", c.encoding)
	}
	if err == nil && p.Y < c.Box.Max.Y {
		return fmt.Errorf("it has fewer than its %d×%d tiles", c.Box.Dx(), c.Box.Dy())
	}
	return err
}

func (c *Chunk) eachCSV(put func(uint32) error) error {
	for rest := c.text; len(rest) > 0; {
		var field []byte
		field, rest, _ = bytes.Cut(rest, []byte(","))
		field = bytes.TrimSpace(field)
		id, err := strconv.ParseUint(string(field), 10, 32)
		if err != nil {
			return fmt.Errorf("%.40q is not a tile's ID", field)
		}
		if err := put(uint32(id)); err != nil {
			return err
		}
	}
	return nil
}

func (c *Chunk) eachBase64(put func(uint32) error) error {
	text := bytes.Map(func(c rune) rune {
		if c == ' ' || c == '\t' {
			return -1
		}
		return c
	}, c.text)
	r, err := c.decompress(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(text)))
	if err != nil {
		return fmt.Errorf("its data cannot be read: %w", err)
	}
	defer r.Close() //nolint:errcheck // Reading reports every fault.
	var buffer [1024]byte
	for held := 0; ; {
		n, err := r.Read(buffer[held:])
		data := buffer[:held+n]
		for ; len(data) >= 4; data = data[4:] {
			if err := put(binary.LittleEndian.Uint32(data)); err != nil {
				return err
			}
		}
		switch held = copy(buffer[:], data); {
		case errors.Is(err, io.EOF) && held == 0:
			return nil
		case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
			return errors.New("its data is truncated")
		case err != nil:
			return fmt.Errorf("its data cannot be read: %w", err)
		}
	}
}

func (c *Chunk) decompress(r io.Reader) (io.ReadCloser, error) {
	switch c.compression {
	case "":
		return io.NopCloser(r), nil
	case "gzip":
		return gzip.NewReader(r)
	case "zlib":
		return zlib.NewReader(r)
	case "zstd":
		// An honest window is no larger than the data, or than the 8 MiB of a
		// compressor that did not know the size.
		window := min(max(8*uint64(c.Box.Dx())*uint64(c.Box.Dy()), 8<<20), 128<<20)
		d, err := zstd.NewReader(r, zstd.WithDecoderConcurrency(1), zstd.WithDecoderLowmem(true), zstd.WithDecoderMaxWindow(window), zstd.WithDecoderMaxMemory(window))
		if err != nil {
			return nil, err
		}
		return d.IOReadCloser(), nil
	}
	return nil, fmt.Errorf("the compression %.40q is not gzip, zlib or zstd", c.compression)
}
