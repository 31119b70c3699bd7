// Package npy reads a NumPy array as the same numbers in text would be read.
package npy

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"strconv"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// Sniff reports whether a file with this head is an array.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, npy.Magic[:]) }

// Read fills in the draft.
func Read(d *draft.Draft, data []byte, o legend.Options) error {
	content := bytes.NewReader(data)
	r, err := readHeader(data, content)
	if err != nil {
		return err
	}
	array := r.Header.Descr
	floors, rows, columns, err := axesOf(d, array.Shape)
	if err != nil {
		return err
	}
	size := image.Pt(columns, floors*rows)
	dtype := strings.TrimLeft(array.Type, `'<>|=`)
	dtype = strings.TrimSuffix(dtype, "'")
	load := loaders[dtype]
	if load == nil {
		return fmt.Errorf("the array's type is %s, but a map holds booleans, whole numbers, or floats of 32 or 64 bits; convert it with astype", input.Quote(strings.Trim(array.Type, "'")))
	}
	itemBytes, _ := strconv.Atoi(dtype[1:])
	want := int64(itemBytes) * int64(size.X) * int64(size.Y)
	if int64(content.Len()) != want {
		return fmt.Errorf("the array is truncated, or more follows it: %d rows of %d take %d bytes, but there are %d", size.Y, size.X, want, content.Len())
	}
	if err := d.Memory.Take(want); err != nil {
		return err
	}
	var order binary.ByteOrder = binary.LittleEndian
	if strings.Contains(array.Type, ">") {
		order = binary.BigEndian
	}
	item, err := load(data[len(data)-content.Len():], order, size.X*size.Y)
	if err != nil {
		return fmt.Errorf("the array cannot be read: %w", err)
	}
	index := func(x, y int) int { return y*columns + x }
	if array.Fortran {
		index = func(x, y int) int { return x*size.Y + y%rows*floors + y/rows }
	}
	return legend.New(o).Fill(d, size, func(yield func(float64) bool) {
		for y := range size.Y {
			for x := range size.X {
				if !yield(item(index(x, y))) {
					return
				}
			}
		}
	})
}

var headerEnd = input.Pattern(`'shape': \([^)]*\), \}`)

// readHeader guards the library, which takes what memory a header claims, panics on a damaged
// one, and drops part of a shape that does not end as NumPy's own do.
func readHeader(data []byte, content *bytes.Reader) (r *npy.Reader, err error) {
	damaged := errors.New("the array's header is damaged or unusual; write it again with numpy.save")
	const version, length = 6, 8 // their places in the file
	if len(data) < length+4 || data[version] == 2 && binary.LittleEndian.Uint32(data[length:]) > 1<<16 || !headerEnd().Match(input.Head(data)) {
		return nil, damaged
	}
	defer func() {
		if recover() != nil || err != nil {
			r, err = nil, damaged
		}
	}()
	return npy.NewReader(content)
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

// A loader decodes an array's items, and returns a function that gives the ith. The library
// can do that too, but would link all of gonum's linear algebra into the playground.
type loader func(data []byte, order binary.ByteOrder, count int) (func(i int) float64, error)

// loaders are listed by NumPy's names: a letter for the kind, and the bytes of an item.
var loaders = map[string]loader{
	"b1": loaderOf(func(b bool) float64 { return float64(bit.If(b)) }),
	"i1": loaderOf(toFloat[int8]), "i2": loaderOf(toFloat[int16]), "i4": loaderOf(toFloat[int32]), "i8": loaderOf(toFloat[int64]),
	"u1": loaderOf(toFloat[uint8]), "u2": loaderOf(toFloat[uint16]), "u4": loaderOf(toFloat[uint32]), "u8": loaderOf(toFloat[uint64]),
	"f4": loaderOf(toFloat[float32]), "f8": loaderOf(toFloat[float64]),
}

func loaderOf[Item any](number func(Item) float64) loader {
	return func(data []byte, order binary.ByteOrder, count int) (func(int) float64, error) {
		items := make([]Item, count)
		_, err := binary.Decode(data, order, items)
		return func(i int) float64 { return number(items[i]) }, err
	}
}

func toFloat[N int8 | int16 | int32 | int64 | uint8 | uint16 | uint32 | uint64 | float32 | float64](n N) float64 {
	return float64(n)
}
