package api

import (
	"context"
	"fmt"
	"image"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/mapio"
)

// A recipe describes a new map. The goal of each can be reached without a break.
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
	scene, err := sceneOfMap(&mapio.Document{Map: m}, nil)
	if err != nil || r.Fill != judge.Spiral {
		return &Opened{State: State{Scene: scene}}, err
	}
	w, err := scene.build()
	if err != nil {
		return nil, err
	}
	w.To = Point{r.Width / 2, r.Height / 2} // A spiral leads to its middle.
	err = w.walkTowards(ctx, w.From, &w.To)
	return &Opened{State: State{Scene: w.Scene}}, err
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
	in, err := p.Generate(ctx, judge.Recipe{Seed: r.Seed, Kind: r.Fill, Size: image.Pt(r.Width, r.Height), Open: true})
	if err != nil {
		return nil, err
	}
	return in.Map, nil
}
