package api

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/mapio"
)

// An openRequest names one source, or none for the home scene.
type openRequest struct {
	Link   string  `json:"link"`
	Preset string  `json:"preset"`
	New    *recipe `json:"new"`
	// File is the content of a map, read with Flags, or of an input of Problem.
	File    *[]byte `json:"file"`
	Flags   string  `json:"flags"`
	Problem string  `json:"problem"`
}

// Opened is a state for the page to take up, with remarks on how it was read.
type Opened struct {
	State
	Notes []string `json:"notes,omitempty"`
}

func (a API) open(ctx context.Context, request openRequest) (*Opened, error) {
	opened, err := a.source(ctx, request)
	if err != nil {
		return nil, err
	}
	w, err := opened.Scene.build()
	if err != nil {
		return nil, err
	}
	return &Opened{State{w.Scene, opened.View}, opened.Notes}, nil
}

func (a API) source(ctx context.Context, request openRequest) (*Opened, error) {
	switch {
	case request.Link != "":
		state, err := stateOfLink(request.Link)
		return &Opened{State: state}, err
	case request.Preset != "":
		return preset(ctx, request.Preset)
	case request.New != nil:
		return request.New.make(ctx)
	case request.File != nil && request.Problem != "":
		return openInput(request.Problem, *request.File)
	case request.File != nil:
		return openMap(ctx, *request.File, request.Flags)
	case a.Home != nil:
		return a.Home, nil
	}
	return preset(ctx, firstPreset)
}

func openInput(problem string, text []byte) (*Opened, error) {
	p, err := judge.Lookup(problem)
	if err != nil {
		return nil, err
	}
	in, err := p.Read(bytes.NewReader(text))
	if err != nil {
		return nil, err
	}
	scene, err := sceneOfInput(in)
	return &Opened{State: State{Scene: scene}}, err
}

func openMap(ctx context.Context, content []byte, flags string) (*Opened, error) {
	read, err := parseFlags(content, flags)
	if err != nil {
		return nil, err
	}
	doc, err := mapio.Read(bytes.NewReader(content), read.options)
	if err != nil {
		return nil, err
	}
	if read.from != nil {
		doc.Starts = read.from
	}
	if read.to != nil {
		doc.Goals = read.to
	}
	return FromDocument(ctx, doc)
}

// sceneOfMap returns the scene that asks for the shortest route from corner to
// corner. Walls have a price and the budget is 0, so that where there is no
// route the page can say what budget would do.
func sceneOfMap(m *sapper.Map, terrain []sapper.Terrain, costs *sapper.CostLayer) (Scene, error) {
	size := m.Bounds().Max
	if err := checkSize(size.X, size.Y); err != nil {
		return Scene{}, err
	}
	s := Scene{
		Width: size.X, Height: size.Y, To: Point{size.X - 1, size.Y - 1},
		Rules: Rules{Question: shortest, Moves: moves[sapper.Four], BreakPrice: 1, JumpSpan: 1, Budget: new(int64)},
	}
	type look struct {
		sapper.Cell
		factor float64 // from the cost layer
	}
	numbers := map[look]uint16{}
	tiles := make([]uint16, size.X*size.Y)
	for i := range tiles {
		at := image.Pt(i%size.X, i/size.X)
		cell := look{m.At(at), 1}
		if costs != nil {
			cell.factor = costs.At(at)
		}
		number, ok := numbers[cell]
		if !ok {
			if len(s.Palette) == maxPalette {
				return Scene{}, fmt.Errorf("the map has more than the playground's limit of %d kinds of terrain", maxPalette)
			}
			number = uint16(len(s.Palette))
			numbers[cell], s.Palette = number, append(s.Palette, tileOf(cell.Cell, terrain))
			s.Palette[number].Cost *= cell.factor
		}
		tiles[i] = number
	}
	for _, number := range tiles {
		if s.bytesPerCell() == 2 {
			s.Cells = binary.LittleEndian.AppendUint16(s.Cells, number)
		} else {
			s.Cells = append(s.Cells, byte(number))
		}
	}
	return s, nil
}

func tileOf(cell sapper.Cell, terrain []sapper.Terrain) Tile {
	tile := Tile{Kind: kinds[cell.Kind], Cost: 1, Strength: 1}
	if int64(cell.Terrain) < int64(len(terrain)) {
		t := terrain[cell.Terrain]
		if t.Cost != 0 {
			tile.Cost = t.Cost
		}
		if t.Blocked {
			tile.Kind = kinds[sapper.Bedrock]
		}
		tile.Strength = max(t.Strength, 1)
	}
	return tile
}
