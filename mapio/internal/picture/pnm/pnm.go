// Package pnm decodes the Netpbm pictures PBM, PGM and PPM, both plain and raw,
// to 8 bits a sample, or 16 for a PGM that has more than 8.
package pnm

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"strings"
)

// Sniff reports whether data opens as a Netpbm picture does.
func Sniff(data []byte) bool {
	if len(data) < 3 || data[0] != 'P' || data[1] < '1' || data[1] > '6' || !isBlank(data[2]) {
		return false
	}
	for _, c := range data[2:] {
		if c == '#' || !isBlank(c) {
			return c == '#' || isDigit(c)
		}
	}
	return true
}

func isBlank(c byte) bool { return strings.IndexByte(" \t\n\v\f\r#", c) >= 0 }
func isDigit(c byte) bool { return c >= '0' && c <= '9' }

type decoder struct {
	in                      *bufio.Reader
	width, height, maxValue int
	channels                int
	bitmap, plain           bool
}

func newDecoder(r io.Reader) (*decoder, error) {
	d := &decoder{in: bufio.NewReader(r), maxValue: 1, channels: 1}
	var magic [3]byte
	if _, err := io.ReadFull(d.in, magic[:2]); err != nil {
		return nil, err
	}
	if magic[2] = ' '; !Sniff(magic[:]) {
		return nil, errors.New("it does not open with P1 to P6")
	}
	d.plain, d.bitmap = magic[1] <= '3', magic[1] == '1' || magic[1] == '4'
	if magic[1] == '3' || magic[1] == '6' {
		d.channels = 3
	}
	fields := []*int{&d.width, &d.height, &d.maxValue}
	if d.bitmap {
		fields = fields[:2]
	}
	for _, field := range fields {
		var err error
		if *field, err = d.number(); err != nil {
			return nil, err
		}
	}
	if d.maxValue < 1 || d.maxValue > 0xffff {
		return nil, fmt.Errorf("its greatest value, %d, is outside 1 to 65535", d.maxValue)
	}
	return d, nil
}

// DecodeConfig returns the picture's size and colour model.
func DecodeConfig(r io.Reader) (image.Config, error) {
	d, err := newDecoder(r)
	if err != nil {
		return image.Config{}, err
	}
	config := image.Config{ColorModel: color.GrayModel, Width: d.width, Height: d.height}
	if d.channels == 3 {
		config.ColorModel = color.NRGBAModel
	} else if d.maxValue > 0xff {
		config.ColorModel = color.Gray16Model
	}
	return config, nil
}

// White returns the value that the file writes for white, which [Decode] scales to full range.
func White(r io.Reader) (int, error) {
	d, err := newDecoder(r)
	if err != nil {
		return 0, err
	}
	return d.maxValue, nil
}

// Decode returns the picture. Check its size with [DecodeConfig] first.
func Decode(r io.Reader) (image.Image, error) {
	d, err := newDecoder(r)
	if err != nil {
		return nil, err
	}
	bounds := image.Rect(0, 0, d.width, d.height)
	if d.channels == 1 && d.maxValue > 0xff {
		grey := image.NewGray16(bounds)
		for i := 0; i < len(grey.Pix) && err == nil; i += 2 {
			var value uint16
			value, err = d.scaledSample(0xffff)
			binary.BigEndian.PutUint16(grey.Pix[i:], value)
		}
		return grey, err
	}
	if d.channels == 1 {
		grey := image.NewGray(bounds)
		for y := 0; y < d.height && err == nil; y++ {
			err = d.row(grey.Pix[y*d.width:][:d.width])
		}
		return grey, err
	}
	colour, samples := image.NewNRGBA(bounds), make([]byte, 3*d.width)
	for y := 0; y < d.height && err == nil; y++ {
		err = d.row(samples)
		for x := range d.width {
			colour.SetNRGBA(x, y, color.NRGBA{samples[3*x], samples[3*x+1], samples[3*x+2], 0xff})
		}
	}
	return colour, err
}

func (d *decoder) row(samples []byte) error {
	switch {
	case d.bitmap:
		return d.bitRow(samples)
	case !d.plain && d.maxValue == 0xff:
		_, err := io.ReadFull(d.in, samples)
		return err
	}
	for i := range samples {
		value, err := d.scaledSample(0xff)
		if err != nil {
			return err
		}
		samples[i] = byte(value)
	}
	return nil
}

func (d *decoder) scaledSample(white uint32) (uint16, error) {
	value, err := d.sample()
	if err == nil && value > d.maxValue {
		err = fmt.Errorf("the value %d is past the header's greatest, %d", value, d.maxValue)
	}
	return uint16((uint32(value)*white + uint32(d.maxValue/2)) / uint32(d.maxValue)), err
}

// bitRow reads a row of a bitmap, in which 1 is black.
func (d *decoder) bitRow(samples []byte) (err error) {
	var c byte
	for x := range samples {
		var bit byte
		if d.plain {
			if c, err = d.afterBlanks(); err == nil && c != '0' && c != '1' {
				err = fmt.Errorf("%q is not 0 or 1", c)
			}
			bit = c - '0'
		} else {
			if x%8 == 0 {
				c, err = d.in.ReadByte()
			}
			bit = c >> (7 - x%8) & 1
		}
		if err != nil {
			return err
		}
		samples[x] = 0xff * (1 - bit)
	}
	return nil
}

func (d *decoder) sample() (int, error) {
	if d.plain {
		return d.number()
	}
	high, err := d.in.ReadByte()
	if err != nil || d.maxValue <= 0xff {
		return int(high), err
	}
	low, err := d.in.ReadByte()
	return int(high)<<8 | int(low), err
}

// next returns the next byte. A comment reads as the line ending that closes it.
func (d *decoder) next() (byte, error) {
	c, err := d.in.ReadByte()
	if c == '#' {
		for err == nil && c != '\n' && c != '\r' {
			c, err = d.in.ReadByte()
		}
	}
	return c, err
}

func (d *decoder) afterBlanks() (byte, error) {
	for {
		if c, err := d.next(); err != nil || !isBlank(c) {
			return c, err
		}
	}
}

// number reads a decimal number and the one blank that ends it.
func (d *decoder) number() (int, error) {
	c, err := d.afterBlanks()
	if err != nil {
		return 0, err
	}
	n := 0
	for ; err == nil && !isBlank(c); c, err = d.next() {
		switch {
		case !isDigit(c):
			return 0, fmt.Errorf("%q stands where a number should", c)
		case n >= 1e8:
			return 0, errors.New("a number is past the limit of nine digits")
		}
		n = 10*n + int(c-'0')
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return n, err
}
