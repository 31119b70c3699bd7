//go:build !wasm

package handle

import (
	"cmp"
	"encoding/json"
	"image"
	"slices"

	"github.com/sapper/sapper/internal/advice"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// details is all that a file said, but for its map. A point is [x, y].
type details struct {
	Starts     [][2]int            `json:"starts"`
	Goals      [][2]int            `json:"goals"`
	Marks      map[string][][2]int `json:"marks"`
	Notes      []string            `json:"notes"`
	Terrains   []terrainDetails    `json:"terrains"`
	World      *worldDetails       `json:"world"`
	Hex        int                 `json:"hex"`
	Indented   int                 `json:"indented"`
	CellHeight float64             `json:"cell_height"`
}

type terrainDetails struct {
	Cost     float64 `json:"cost"`
	Strength int64   `json:"strength"`
	Blocked  bool    `json:"blocked"`
	Locked   bool    `json:"locked"`
}

type worldDetails struct {
	Resolution  float64    `json:"resolution"`
	ResolutionY float64    `json:"resolution_y"`
	Origin      [2]float64 `json:"origin"`
	FromTop     bool       `json:"from_top"`
}

// ReadMap reads a map.
func ReadMap(call *Call, path *byte, options *ReadOptions, h *Handle, said, messages *List[byte]) Status {
	return serve(call, func(*invocation) error {
		doc, err := readWith(path, options)
		if messages != nil {
			err = cmp.Or(err, giveJSON(messages, messagesOf(doc, err)))
		}
		if err != nil {
			return err
		}
		return giveMap(doc, AsFields, h, said)
	})
}

func readWith(path *byte, options *ReadOptions) (*mapio.Document, error) {
	opts, err := cmp.Or(options, new(ReadOptions)).toGo()
	if err := cmp.Or(err, need(path)); err != nil {
		return nil, err
	}
	return mapio.ReadFile(stringAt(path), opts)
}

// ReadFile reads a map, under the command's flags.
func ReadFile(call *Call, path *byte, flags **byte, h *Handle, said *List[byte]) Status {
	return serve(call, func(*invocation) error {
		opts, err := parseFlags(flags)
		if err := cmp.Or(err, need(path)); err != nil {
			return err
		}
		doc, err := mapio.ReadFile(stringAt(path), opts)
		if err != nil {
			return mapio.Reword(err, mapflags.Wording)
		}
		return giveMap(doc, mapflags.Wording, h, said)
	})
}

func giveMap(doc *mapio.Document, wording advice.Wording, h *Handle, said *List[byte]) error {
	if h == nil {
		return errNull
	}
	err := giveJSON(said, detailsOf(doc, wording))
	if err == nil {
		*h = newHandle(&board{Map: doc.Map})
	}
	return err
}

func giveJSON(l *List[byte], value any) error {
	text, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return giveBytes(l, text)
}

func detailsOf(doc *mapio.Document, wording advice.Wording) details {
	d := details{
		Starts: pairsOf(doc.Starts), Goals: pairsOf(doc.Goals), Marks: map[string][][2]int{},
		Notes: append([]string{}, doc.NotesIn(wording)...), Terrains: []terrainDetails{}, Hex: slices.Index(layouts, doc.Moves),
		Indented: slices.Index(layouts, doc.Indented), CellHeight: cmp.Or(doc.CellHeight, 1),
	}
	for mark, cells := range doc.Marks {
		d.Marks[string(mark)] = pairsOf(cells)
	}
	for _, t := range doc.Terrain {
		d.Terrains = append(d.Terrains, terrainDetails{cmp.Or(t.Cost, 1), cmp.Or(t.Strength, 1), t.Blocked, t.Locked})
	}
	if w := doc.World; w != nil {
		d.World = &worldDetails{w.Resolution, cmp.Or(w.ResolutionY, w.Resolution), [2]float64{w.OriginX, w.OriginY}, w.FromTop}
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
