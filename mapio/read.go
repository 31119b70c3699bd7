package mapio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/esri"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/ldtk"
	"github.com/sapper/sapper/mapio/internal/legend"
	"github.com/sapper/sapper/mapio/internal/movingai"
	"github.com/sapper/sapper/mapio/internal/npy"
	"github.com/sapper/sapper/mapio/internal/picture"
	"github.com/sapper/sapper/mapio/internal/ros"
	"github.com/sapper/sapper/mapio/internal/text"
	"github.com/sapper/sapper/mapio/internal/tiled"
)

// ReadFile reads the map at path, and the files that it names: a ROS map's image, a Tiled
// map's tilesets and templates, or an LDtk level. An error in the map starts with the path.
func ReadFile(path string, opts Options) (*Document, error) {
	return newReading(opts).readFile(osFolder{}, path)
}

// ReadFS is [ReadFile] for a map in a file system of your own, such as an [embed.FS]. It
// opens no file outside that.
func ReadFS(fsys fs.FS, name string, opts Options) (*Document, error) {
	if fsys == nil {
		return nil, errors.New("the file system is nil")
	}
	return newReading(opts).readFile(fsFolder{fsys}, name)
}

// Read reads a map from a stream. It never opens a file, so a map that needs
// one is an error.
func Read(r io.Reader, opts Options) (*Document, error) {
	doc, err := newReading(opts).readMap(r)
	if err != nil {
		return nil, advice.PrintableError(err)
	}
	return doc, nil
}

// A reading is one call's work.
type reading struct {
	Options
	draft  *draft.Draft
	folder folder   // nil for a stream, which may name no other file
	files  []string // the map's path first
}

func newReading(opts Options) *reading {
	r := &reading{Options: opts}
	r.draft = &draft.Draft{
		Shape:    sapper.Shape{Depth: opts.Depth, Wrap: opts.Wrap},
		MaxCells: opts.cellLimit(), Memory: &input.Memory{Limit: opts.MemoryLimit}, ReadNamed: r.readNamed, FindNearest: r.findNearest,
	}
	return r
}

func (r *reading) readAll(in io.Reader) ([]byte, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	return input.ReadAll(in, r.byteLimit(), r.draft.Memory, refuseForeign)
}

func (r *reading) readFile(in folder, path string) (*Document, error) {
	r.folder, r.files = in, []string{path}
	file, err := in.Open(path)
	if err != nil {
		return nil, advice.PrintableError(err)
	}
	defer file.Close() //nolint:errcheck // It was only read.
	doc, err := r.readMap(file)
	if err != nil {
		return nil, advice.PrintableError(fmt.Errorf("%s: %w", path, err))
	}
	return doc, nil
}

func (r *reading) readMap(in io.Reader) (*Document, error) {
	data, err := r.readAll(in)
	if err != nil {
		return nil, err
	}
	if len(data) == 0 { // It has no format for the options to be at odds with.
		return nil, errors.New("the map is empty")
	}
	f := formatOf(data)
	if f == esriFormat && r.FirstLine > 1 { // The user skips the header, and means the rest as text.
		f = textFormat
	}
	if r.SharedNoData && !r.numbersIn(f).AreMeasures() {
		r.NoData = nil
	}
	if err := r.checkFormat(f); err != nil {
		return nil, err
	}
	if err := r.fill(f, data, r.numbersIn(f)); err != nil {
		return nil, err
	}
	return r.document(f), nil
}

func (r *reading) document(f format) *Document {
	d := r.draft
	doc := &Document{
		Map: d.Map, Terrain: d.Terrain, Moves: d.Moves, Indented: d.Indented, Starts: d.Starts, Goals: d.Goals, Marks: d.Marks,
		World: (*World)(d.World), Occupancy: f == rosFormat, Picture: f == pictureFormat, InMargin: d.InMargin, OpenSpots: d.OpenSpots,
		ZeroOne: d.ZeroOne, EmptyEdge: d.EmptyEdge, Files: r.files, notes: d.Notes,
	}
	if d.Map.HasCosts() {
		doc.Costs = d.Map.Costs()
	}
	if w := doc.World; w != nil {
		w.Size.Y /= d.Map.Shape().Depth
		if w.ResolutionY != 0 {
			doc.CellWidth, doc.CellHeight = 1, w.ResolutionY/w.Resolution
		}
	}
	doc.Notes = doc.NotesIn(advice.Go)
	return doc
}

func (o *Options) numbersIn(f format) legend.Numbers {
	switch {
	case o.Heights:
		return legend.Heights
	case o.Weighted || f == esriFormat:
		return legend.Costs
	case len(o.Tiles) > 0:
		return legend.TileIDs
	}
	return legend.Digits
}

// fill hands the data to its format's reader, with the options that bear on that.
func (r *reading) fill(f format, data []byte, numbers legend.Numbers) error {
	d, asText := r.draft, input.WithoutEndMark(data)
	cells := legend.Options{
		Floor: r.Floor, Wall: r.Wall, Bedrock: r.Bedrock, Marks: r.Marks, Cost: r.Cost, Strength: r.Strength,
		Numbers: numbers, Tiles: r.Tiles, NoData: r.NoData,
	}
	switch f {
	case arrayFormat:
		return npy.Read(d, data, cells)
	case esriFormat:
		return esri.Read(d, asText, cells, r.Oblong)
	case movingAIFormat:
		return movingai.Read(d, asText, cells)
	case pictureFormat:
		if numbers.AreMeasures() {
			return picture.ReadGreys(d, data, cells)
		}
		return picture.Read(d, data, picture.Options{
			Threshold: r.Threshold, Invert: r.Invert, HasOwnPoints: r.KeepMargin,
			MarginIsFloor: r.Margin == MarginFloor || r.Margin == MarginAuto && r.KeepMargin, MarginIsBedrock: r.Margin == MarginBedrock,
		})
	case rosFormat:
		unknown := [...]sapper.Kind{UnknownBedrock: sapper.Bedrock, UnknownFloor: sapper.Floor, UnknownWall: sapper.Wall}[r.Unknown]
		err := ros.Read(d, asText, ros.Options{Radius: r.Radius, InflationRadius: r.Inflate.Radius, InflationDecay: r.Inflate.Decay, Unknown: unknown})
		if err != nil || r.Keepout == "" {
			return err
		}
		return r.keepOut()
	case tiledFormat:
		return tiled.Read(d, asText, tiled.Options{Layers: r.Layers, Properties: r.Properties, Tiles: r.Tiles})
	case ldtkFormat:
		return ldtk.Read(d, asText, ldtk.Options{Level: r.Level, Layers: r.Layers, Values: r.Tiles})
	}
	return text.Read(d, asText, text.Options{Options: cells, FirstLine: r.FirstLine, Lattice: r.Lattice})
}
