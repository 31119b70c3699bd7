package mapio

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/legend"
)

// ReadCosts reads a cost layer for a map of this size (--costs). It is written as any weighted
// map is, but holds numbers alone, and 0 is a cost. Infinity and NaN are bedrock. Of the options, only
// NoData, Oblong, the limits and Depth count, which is the map's. The layer is [Document.Costs].
func ReadCosts(r io.Reader, size image.Point, opts Options) (*Document, error) {
	doc, err := readLayer(r, size, opts, legend.CostsAlone)
	if err != nil {
		return nil, advice.PrintableError(err)
	}
	doc.Costs = doc.Map.Costs()
	return doc, nil
}

// ReadHeights reads a height for each cell of a map, and sets [sapper.Map.Heights] (--heights). The file is
// read as by [ReadCosts], but its numbers may be negative. The document holds m, with the file's
// own notes and world. After an error m is as it was.
func ReadHeights(r io.Reader, m *sapper.Map, opts Options) (*Document, error) {
	size := m.Bounds().Max
	if size == (image.Point{}) {
		return nil, errors.New("there is no map for the heights")
	}
	opts.Depth = m.Shape().Depth
	doc, err := readLayer(r, size, opts, legend.Heights)
	if err != nil {
		return nil, advice.PrintableError(err)
	}
	from, to := doc.Map.Heights(), m.Heights()
	for i := 0; i < size.X*size.Y && err == nil; i++ {
		at := image.Pt(i%size.X, i/size.X)
		err = to.Set(at, from.At(at))
	}
	doc.Map = m
	return doc, err
}

// readLayer reads the numbers into a map of their own.
func readLayer(in io.Reader, size image.Point, opts Options, numbers legend.Numbers) (*Document, error) {
	r := newReading(Options{
		Weighted: true, NoData: opts.NoData, Oblong: opts.Oblong, Depth: cmp.Or(opts.Depth, 1),
		MaxCells: opts.MaxCells, MemoryLimit: opts.MemoryLimit,
	})
	data, err := r.readAll(in)
	if err != nil {
		return nil, err
	}
	f := formatOf(data)
	if f == rosFormat && numbers == legend.CostsAlone {
		return nil, advice.Errorf("this is %s, which holds no costs; give a keep-out mask with %v", f, advice.Keepout)
	}
	if r.checkFormat(f) != nil {
		return nil, fmt.Errorf("this is %s, but %ss are numbers in text, a NumPy array, an ESRI grid or a picture's greys", f, numbers.Noun())
	}
	if err := r.draft.CheckSize(int64(size.X), int64(size.Y)); err != nil {
		return nil, err
	}
	r.draft.LayerSize = size
	if err := r.fill(f, data, numbers); err != nil {
		return nil, err
	}
	return r.document(f), nil
}
