package api

import (
	"context"
	"embed"
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
)

//go:embed presets
var drawings embed.FS

const firstPreset = "siege"

// presetRules has an entry for each preset that is not a judge problem.
var presetRules = map[string]Rules{
	"siege": {Question: tradeoffs, Moves: moves[sapper.Four], BreakPrice: 2, JumpPrice: 3, JumpSpan: 1, Budget: new(int64(10))},
	"marsh": {Question: shortest, Moves: moves[sapper.Eight], BreakPrice: 1, JumpSpan: 1, Budget: new(int64(1))},
	"large": {Question: tradeoffs, Moves: moves[sapper.Four], BreakPrice: 1, JumpSpan: 1, Budget: new(int64(10))},
}

func preset(ctx context.Context, name string) (opened *Opened, err error) {
	if p, err := judge.Lookup(name); err == nil {
		return openInput(p.Name, []byte(p.Sample))
	}
	rules, ok := presetRules[name]
	if !ok {
		return nil, fmt.Errorf("there is no preset %q", name)
	}
	if drawing, missing := drawings.ReadFile("presets/" + name + ".txt"); missing == nil {
		opened, err = openMap(ctx, drawing, "")
	} else {
		opened, err = largeMaze(ctx)
	}
	if err != nil {
		return nil, err
	}
	opened.Scene.Rules, opened.Notes = rules, nil
	return opened, nil
}

// largeMaze returns a maze of 512×512 whose corridors are wide enough to be seen.
// It stretches a small one, whose walls stand in the odd rows and columns.
func largeMaze(ctx context.Context) (*Opened, error) {
	const side, pitch = 512, 8
	const small = 2*side/pitch - 1
	maze, err := recipe{Width: small, Height: small, Fill: judge.Maze, Seed: 1}.make(ctx)
	if err != nil {
		return nil, err
	}
	shrink := func(i int) int { return min(i/pitch*2+i%pitch/(pitch-1), small-1) }
	cells := make([]byte, side*side)
	for i := range cells {
		cells[i] = maze.Scene.Cells[shrink(i/side)*small+shrink(i%side)]
	}
	s := &maze.Scene
	s.Width, s.Height, s.Cells, s.To = side, side, cells, Point{side - 1, side - 1}
	return maze, nil
}

// A recipe describes a new map.
type recipe struct {
	Width  int `json:"width"`
	Height int `json:"height"`
	// Fill is empty for a map that is all floor.
	Fill judge.Kind `json:"fill"`
	Seed uint64     `json:"seed"`
}

func (r recipe) make(ctx context.Context) (*Opened, error) {
	if err := checkSize(r.Width, r.Height); err != nil {
		return nil, err
	}
	m, err := r.draw(ctx)
	if err != nil {
		return nil, err
	}
	scene, err := sceneOfMap(m, nil, nil)
	return &Opened{State: State{Scene: scene}}, err
}

func (r recipe) draw(ctx context.Context) (*sapper.Map, error) {
	if r.Fill == "" {
		return sapper.NewMap(r.Width, r.Height)
	}
	// The generators belong to a problem, and this one has the widest limits.
	p, err := judge.Lookup("14442")
	if err != nil {
		return nil, err
	}
	if int64(max(r.Width, r.Height)) > p.Sides.Max {
		return nil, fmt.Errorf("a generated map has at most %d cells a side", p.Sides.Max)
	}
	in, err := p.Generate(ctx, judge.Recipe{Seed: r.Seed, Kind: r.Fill, Size: image.Pt(r.Width, r.Height)})
	if err != nil {
		return nil, err
	}
	return in.Map, nil
}
