package cli

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// This file lays the numbers of other files over a map: its costs and its heights.

// setLayer returns the parser of a flag that names such a file.
func setLayer(path *string, noun string) func(string) error {
	return func(value string) error {
		switch {
		case *path != "":
			return errors.New("there is one " + noun + " layer, and " + strconv.Quote(*path) + " was given already")
		case value == "":
			return errors.New("want the name of a file")
		}
		*path = value
		return nil
	}
}

// isSameInput reports whether two paths name one file, or both name standard input.
func isSameInput(a, b string) bool {
	if a == "-" || b == "-" {
		return a == b
	}
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

type layerReader func(io.Reader, mapio.Options) (*mapio.Document, error)

// readLayer reads the file of --costs or --heights, unless its path is empty. An error names both.
func (p *problem) readLayer(cmd *cobra.Command, flag, path string, read layerReader) (err error) {
	if path == "" {
		return nil
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("--%s %s: %w", flag, inputName(path), err)
		}
	}()
	in, err := openInput(cmd, path)
	if err != nil {
		return err
	}
	defer in.Close() //nolint:errcheck // It was only read.
	opts := mapio.Options{NoData: p.reading.NoData, Oblong: true, Depth: p.shape.Depth(), MemoryLimit: memory.RoomToRead()}
	layer, err := whileReading(cmd, path, func() (*mapio.Document, error) { return read(in, opts) })
	if err != nil {
		return err
	}
	for _, note := range layer.NotesIn(mapflags.Wording) {
		console.Notef(cmd, "in the %s, %s", flag, note)
	}
	if !areAligned(p.world, layer.World) {
		console.Notef(cmd, "the %s lie elsewhere in the world than the map, but are laid over it cell for cell", flag)
	}
	if w := layer.World; w != nil && p.world == nil && p.Rules.CellWidth+p.Rules.CellHeight == 0 && (p.Rules.Tobler || w.ResolutionY != 0) {
		width, height := w.Resolution, cmp.Or(w.ResolutionY, w.Resolution)
		console.Notef(cmd, "the %s have cells of %g×%g, but the map's count as 1×1; --cell-size %g,%g gives it theirs", flag, width, height, width, height)
	}
	p.doc.Files = append(p.doc.Files, path)
	return nil
}

func (p *problem) readHeights(in io.Reader, opts mapio.Options) (*mapio.Document, error) {
	return mapio.ReadHeights(in, p.doc.Map, opts)
}

// readCosts multiplies the file's numbers by any that the map has.
func (p *problem) readCosts(in io.Reader, opts mapio.Options) (*mapio.Document, error) {
	size, costs := p.doc.Map.Bounds().Max, p.doc.Map.Costs()
	layer, err := mapio.ReadCosts(in, size, opts)
	if err != nil {
		return nil, err
	}
	if p.doc.Occupancy && layer.Picture && opts.NoData == nil && hasFreeCell(layer.Costs, size) {
		return nil, errors.New("black would cost 0, and draw the route in; for a keep-out mask, give its YAML to --keepout, and if 0 is a cost, say --nodata=nan")
	}
	p.Rules.Costs = layer.Costs
	for i := 0; p.doc.Map.HasCosts() && err == nil && i < size.X*size.Y; i++ {
		at := image.Pt(i%size.X, i/size.X)
		err = layer.Costs.Set(at, layer.Costs.At(at)*costs.At(at))
	}
	return layer, err
}

func hasFreeCell(costs *sapper.CostLayer, size image.Point) bool {
	for i := range size.X * size.Y {
		if costs.At(image.Pt(i%size.X, i/size.X)) == 0 {
			return true
		}
	}
	return false
}

// areAligned reports whether two grids of one size have the same corner cells, as far as is known.
func areAligned(a, b *mapio.World) bool {
	return a == nil || b == nil || !slices.ContainsFunc([]image.Point{{}, a.Size.Sub(image.Pt(1, 1))}, func(corner image.Point) bool {
		cell, err := b.Cell(a.Centre(corner))
		return err != nil || cell != corner
	})
}
