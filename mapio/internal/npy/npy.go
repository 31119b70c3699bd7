// Package npy reads a NumPy array as the same numbers in text would be read.
package npy

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/x448/float16"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

const magic = "\x93NUMPY"

// Sniff reports whether a file with this head is an array.
func Sniff(head []byte) bool { return input.HasPrefix(head, magic) }

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o legend.Options) error {
	h, items, ok := cutHeader(data)
	if !ok {
		return errors.New("the array's header is damaged or unusual; write it again with numpy.save")
	}
	floors, rows, columns, err := axesOf(d, h.shape)
	if err != nil {
		return err
	}
	size, dtype := image.Pt(columns, floors*rows), strings.TrimLeft(h.dtype, "<>|=")
	decode := decoders[dtype]
	if decode == nil {
		return fmt.Errorf("the array's type is %s, but a map holds booleans, whole numbers or floats; convert it with astype", input.Quote(h.dtype))
	}
	itemBytes := int(dtype[1] - '0')
	if want := int64(itemBytes) * int64(size.X) * int64(size.Y); int64(len(items)) != want {
		return fmt.Errorf("the array is truncated, or more follows it: %d rows of %d take %d bytes, but there are %d", size.Y, size.X, want, len(items))
	}
	var order binary.ByteOrder = binary.LittleEndian
	if h.dtype[0] == '>' {
		order = binary.BigEndian
	}
	return legend.New(o).Fill(d, size, func(yield func(float64) bool) {
		for y := range size.Y {
			first, stride := y*columns, 1
			if h.isFortran {
				first, stride = y%rows*floors+y/rows, size.Y
			}
			for x := range size.X {
				if !yield(decode(order, items[(first+x*stride)*itemBytes:])) {
					return
				}
			}
		}
	})
}

type header struct {
	dtype     string
	isFortran bool
	shape     []int
}

// The header is a dictionary in Python's syntax, with its keys in any order. Python 2 ends a long number with L.
var (
	dtypeEntry = input.Pattern(`['"]descr['"]\s*:\s*(?:['"]([^'"]+)|\[)`)
	orderEntry = input.Pattern(`['"]fortran_order['"]\s*:\s*(True|False)`)
	shapeEntry = input.Pattern(`['"]shape['"]\s*:\s*\(([\dL\s,]*)\)`)
)

func cutHeader(data []byte) (h header, items []byte, ok bool) {
	const version, length = 6, 8 // their places in the file
	if len(data) < length+4 || data[version] < 1 || data[version] > 3 {
		return h, nil, false
	}
	size, rest := int64(binary.LittleEndian.Uint32(data[length:])), data[length+4:]
	if data[version] == 1 {
		size, rest = int64(binary.LittleEndian.Uint16(data[length:])), data[length+2:]
	}
	if size > int64(len(rest)) {
		return h, nil, false
	}
	text := string(input.Head(rest[:size]))
	dtype, order, shape := dtypeEntry().FindStringSubmatch(text), orderEntry().FindStringSubmatch(text), shapeEntry().FindStringSubmatch(text)
	if dtype == nil || order == nil || shape == nil {
		return h, nil, false
	}
	for _, digits := range strings.FieldsFunc(shape[1], func(c rune) bool { return !unicode.IsDigit(c) }) {
		side, _ := strconv.Atoi(digits) // Too large a number stays the largest, which is past the limit.
		h.shape = append(h.shape, side)
	}
	h.dtype, h.isFortran = cmp.Or(dtype[1], "structured"), order[1] == "True"
	return h, rest[size:], true
}

// axesOf takes a shape of rows and columns, one band of an image, as rasterio and OpenCV return it,
// or floors of rows and columns, which give the draft its depth.
func axesOf(d *draft.Draft, shape []int) (floors, rows, columns int, err error) {
	switch {
	case len(shape) == 2, len(shape) == 3 && shape[2] == 1 && shape[0] != 1 && shape[0] != d.Shape.Depth:
		floors, rows, columns = 1, shape[0], shape[1]
	case len(shape) == 3:
		floors, rows, columns = shape[0], shape[1], shape[2]
	default:
		return 0, 0, 0, fmt.Errorf("the array's shape is %.80s, but a map has two axes, rows and columns, or three with floors first", fmt.Sprint(shape))
	}
	// The first two checks keep the product from overflowing.
	err = cmp.Or(d.CheckSize(int64(columns), int64(rows)), d.CheckSize(int64(columns), int64(floors)), d.CheckSize(int64(columns), int64(floors)*int64(rows)))
	if err == nil && floors > 1 {
		err = takeFloors(d, floors, rows, columns)
	}
	return floors, rows, columns, err
}

func takeFloors(d *draft.Draft, floors, rows, columns int) error {
	const mostChannels = 4
	switch given := d.Shape.Depth; {
	case given != 0 && given != floors:
		return advice.Errorf("the array has %d floors, but the map has %d; they would agree with %v", floors, given, advice.Depth.Set(floors))
	case given == 0 && columns <= mostChannels && min(floors, rows) > mostChannels:
		d.Notef("the array is read as %d floors of %d×%d; if it is a picture in colour, save one channel, and otherwise say %v", floors, columns, rows, advice.Depth.Set(floors))
	}
	d.Shape.Depth = floors
	return nil
}

// decoders read the item that some bytes begin with. They are listed by NumPy's names: a letter for the kind, and the bytes of an item.
var decoders = map[string]func(binary.ByteOrder, []byte) float64{
	"b1": func(_ binary.ByteOrder, b []byte) float64 { return float64(min(b[0], 1)) },
	"u1": func(_ binary.ByteOrder, b []byte) float64 { return float64(b[0]) },
	"i1": func(_ binary.ByteOrder, b []byte) float64 { return float64(int8(b[0])) },
	"u2": func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint16(b)) },
	"i2": func(o binary.ByteOrder, b []byte) float64 { return float64(int16(o.Uint16(b))) },
	"f2": func(o binary.ByteOrder, b []byte) float64 { return float64(float16.Frombits(o.Uint16(b)).Float32()) },
	"u4": func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint32(b)) },
	"i4": func(o binary.ByteOrder, b []byte) float64 { return float64(int32(o.Uint32(b))) },
	"f4": func(o binary.ByteOrder, b []byte) float64 { return float64(math.Float32frombits(o.Uint32(b))) },
	"u8": func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint64(b)) },
	"i8": func(o binary.ByteOrder, b []byte) float64 { return float64(int64(o.Uint64(b))) },
	"f8": func(o binary.ByteOrder, b []byte) float64 { return math.Float64frombits(o.Uint64(b)) },
}
