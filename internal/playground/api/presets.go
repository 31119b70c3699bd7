package api

import (
	"context"
	"embed"
	"fmt"

	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/ruleflags"
)

// drawings are maps as the page saves them.
//
//go:embed presets
var drawings embed.FS

const firstPreset = "siege"

func preset(ctx context.Context, name string) (*Opened, error) {
	if p, err := judge.Lookup(name); err == nil {
		return openInput(p.Name, []byte(p.Sample))
	}
	if name == "large" {
		return largeMaze(ctx)
	}
	drawing, err := drawings.ReadFile("presets/" + name + ".txt")
	if err != nil {
		return nil, fmt.Errorf("there is no preset %q", name)
	}
	return OpenSaved(ctx, drawing)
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
	s.Rules.Question, s.Rules.Budget = ruleflags.Tradeoffs.String(), new(int64(10))
	return maze, nil
}
