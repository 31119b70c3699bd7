//go:build !wasm

package handle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"image"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// details is all that a file said, but for its map. A point is [x, y].
type details struct {
	Starts   [][2]int            `json:"starts"`
	Goals    [][2]int            `json:"goals"`
	Marks    map[string][][2]int `json:"marks"`
	Notes    []string            `json:"notes"`
	Terrains []terrainDetails    `json:"terrains"`
	World    *worldDetails       `json:"world"`
	Hex      int                 `json:"hex"`
}

type terrainDetails struct {
	Cost     float64 `json:"cost"`
	Strength int64   `json:"strength"`
	Blocked  bool    `json:"blocked"`
	Locked   bool    `json:"locked"`
}

type worldDetails struct {
	Resolution float64    `json:"resolution"`
	Origin     [2]float64 `json:"origin"`
}

// ReadFile reads a map, under the command's flags.
func ReadFile(call *Call, path string, flags []string, h *Handle, said *List[byte]) Status {
	return serve(call, func(*invocation) error {
		opts, err := parseFlags(flags)
		if err := cmp.Or(err, need(h)); err != nil {
			return err
		}
		doc, err := mapio.ReadFile(path, opts)
		if err != nil {
			return err
		}
		text, err := json.Marshal(detailsOf(doc))
		if err == nil {
			err = giveBytes(said, text)
		}
		if err == nil {
			*h = newHandle(&board{Map: doc.Map, costs: doc.Costs})
		}
		return err
	})
}

func parseFlags(args []string) (mapio.Options, error) {
	opts, flags := mapio.Options{CostLayer: true}, pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	mapflags.Register(flags, &opts)
	flags.StringVar(&opts.Marks, "marks", "", "")
	err := flags.Parse(args)
	if err == nil && flags.NArg() > 0 {
		err = fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	return opts, err
}

func detailsOf(doc *mapio.Document) details {
	d := details{
		Starts: pairsOf(doc.Starts), Goals: pairsOf(doc.Goals), Marks: map[string][][2]int{},
		Notes: append([]string{}, doc.Notes...), Terrains: []terrainDetails{}, Hex: slices.Index(layouts, doc.Moves),
	}
	for mark, cells := range doc.Marks {
		d.Marks[string(mark)] = pairsOf(cells)
	}
	for _, t := range doc.Terrain {
		d.Terrains = append(d.Terrains, terrainDetails{cmp.Or(t.Cost, 1), cmp.Or(t.Strength, 1), t.Blocked, t.Locked})
	}
	if w := doc.World; w != nil {
		d.World = &worldDetails{w.Resolution, [2]float64{w.OriginX, w.OriginY}}
	}
	return d
}

func pairsOf(points []image.Point) [][2]int {
	pairs := make([][2]int, len(points))
	for i, p := range points {
		pairs[i] = [2]int{p.X, p.Y}
	}
	return pairs
}

func giveBytes(l *List[byte], content []byte) error {
	items, err := l.allocate(len(content), 0)
	copy(items, content)
	return err
}
