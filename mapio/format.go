package mapio

import (
	"bytes"
	"encoding/json"
	"errors"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/mapio/internal/esri"
	"github.com/sapper/sapper/mapio/internal/input"
	"github.com/sapper/sapper/mapio/internal/movingai"
	"github.com/sapper/sapper/mapio/internal/npy"
	"github.com/sapper/sapper/mapio/internal/picture"
	"github.com/sapper/sapper/mapio/internal/ros"
)

// A format is a family of files, named as messages name it.
type format string

const (
	textFormat     format = "a text map"
	arrayFormat    format = "a NumPy array"
	esriFormat     format = "an ESRI grid"
	movingAIFormat format = "a Moving AI map"
	pictureFormat  format = "a picture"
	rosFormat      format = "a ROS map"
	tiledFormat    format = "a Tiled map"
	ldtkFormat     format = "an LDtk project"
)

var (
	xmlOpening    = input.Pattern(`^\s*<(\?xml|!--|!DOCTYPE|map\b|tileset\b|svg\b)`)
	objectOpening = input.Pattern(`^\s*\{\s*["}]`)
)

func formatOf(data []byte) format {
	switch head := input.Head(data); {
	case picture.Sniff(data):
		return pictureFormat
	case npy.Sniff(head):
		return arrayFormat
	case xmlOpening().Match(head):
		return tiledFormat
	case objectOpening().Match(head):
		return formatOfObject(input.WithoutEndMark(data))
	case ros.Sniff(head):
		return rosFormat
	case esri.Sniff(head):
		return esriFormat
	case movingai.Sniff(head):
		return movingAIFormat
	}
	return textFormat
}

// A key records that a JSON object has it, and skips its value.
type key bool

func (k *key) UnmarshalJSON([]byte) error {
	*k = true
	return nil
}

// formatOfObject goes by the outermost keys, since a property within may have any name.
// Any reader would report a fault in the JSON alike.
func formatOfObject(data []byte) format {
	var has struct{ Layers, Tilesets, Levels, Worlds, LayerInstances key }
	_ = json.Unmarshal(data, &has)
	switch {
	case bool(has.Layers || has.Tilesets):
		return tiledFormat
	case bool(has.Levels || has.Worlds || has.LayerInstances):
		return ldtkFormat
	case ros.Sniff(input.Head(data)) && !bytes.Contains(data, []byte(`"layers"`)): // JSON is YAML too, but this may be a damaged level.
		return rosFormat
	}
	return tiledFormat
}

// refuseForeign returns an error if head opens a file that no reader takes.
func refuseForeign(head []byte) error {
	if picture.Sniff(head) || npy.Sniff(head) {
		return nil
	}
	const tiff = "a TIFF; for a raster, read it in Python with rasterio and give the array to the package sapper-pathfinding, " +
		"or export an ESRI ASCII grid; save a picture as PNG"
	const exportCells = ", which is not read; export its cells as CSV, or as a Tiled map"
	for _, foreign := range []struct{ magic, advice string }{
		{"PK\x03\x04", "a zip archive, a spreadsheet or NumPy's .npz; unpack it, or save it as CSV"},
		{"\x1f\x8b", "compressed with gzip; unpack it"},
		{"II*\x00", tiff}, {"MM\x00*", tiff}, {"II+\x00", tiff}, {"MM\x00+", tiff},
		{"RIFF", "a WebP picture or another RIFF file; save it as PNG"},
		{"[gd_scene", "a Godot scene" + exportCells}, {"[gd_resource", "a Godot resource" + exportCells},
		{"%PDF-", "a PDF document; save its picture as PNG"},
	} {
		if input.HasPrefix(head, foreign.magic) {
			return errors.New("this is " + foreign.advice)
		}
	}
	if input.HasPrefix(head, "%YAML") && bytes.Contains(head, []byte("tag:unity3d.com")) {
		return errors.New("this is a Unity scene or asset" + exportCells)
	}
	if input.Contains(head, 0) {
		return errors.New("this is neither a PNG, JPEG, GIF, BMP or PGM picture, nor a NumPy array, nor text in UTF-8 or in UTF-16 with a byte order mark")
	}
	return nil
}

// checkFormat refuses an option that would have no effect on format f.
func (o *Options) checkFormat(f format) error {
	numbered := f == textFormat || f == arrayFormat
	measured := o.Weighted || o.Heights
	lettered := (numbered || f == movingAIFormat || f == esriFormat) && !o.Heights
	walled := f == pictureFormat && !measured
	weighable := numbered || f == esriFormat || f == pictureFormat
	name := string(f)
	if measured && weighable {
		name += " of " + o.numbersIn(f).Noun() + "s"
	}
	for _, option := range []struct {
		name         advice.Option
		set, applies bool
	}{
		{advice.Heights, o.Heights, weighable},
		{advice.Floor, o.Floor != "", lettered},
		{advice.Wall, o.Wall != "", lettered},
		{advice.Bedrock, o.Bedrock != "", lettered},
		{advice.Cost, len(o.Cost) > 0, lettered},
		{advice.Strength, len(o.Strength) > 0, lettered},
		{advice.Marks, o.Marks != "", lettered},
		{advice.Weighted, o.Weighted, weighable},
		{advice.NoData, o.NoData != nil, weighable},
		{advice.FirstLine, o.FirstLine != 0, f == textFormat},
		{advice.Lattice, o.Lattice, f == textFormat},
		{advice.Threshold, o.Threshold != 0, walled},
		{advice.Invert, o.Invert, walled},
		{advice.Margin, o.Margin != MarginAuto, walled},
		{advice.Radius, o.Radius != 0, f == rosFormat},
		{advice.Inflate, o.Inflate != Inflation{}, f == rosFormat},
		{advice.Unknown, o.Unknown != UnknownBedrock, f == rosFormat},
		{advice.Keepout, o.Keepout != "", f == rosFormat},
		{advice.Layers, len(o.Layers) > 0, f == tiledFormat || f == ldtkFormat},
		{advice.Properties, len(o.Properties) > 0, f == tiledFormat},
		{advice.Tiles, len(o.Tiles) > 0, f == tiledFormat || f == ldtkFormat || numbered && !measured},
		{advice.Level, o.Level != "", f == ldtkFormat},
	} {
		if option.set && !option.applies {
			return advice.Errorf("%v does not apply to %s", option.name, name)
		}
	}
	if o.NoData != nil && !measured && f != esriFormat {
		return advice.Errorf("the value for no data is one among costs; add %v", advice.Weighted.Set(true))
	}
	return nil
}
