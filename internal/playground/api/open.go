package api

import (
	"bytes"
	"context"

	"github.com/sapper/sapper/internal/judge"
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
	// Files holds the files that the map names and, if there is no File, the map too.
	Files List[namedFile] `json:"files"`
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
	case request.File != nil || len(request.Files) > 0:
		return openUpload(ctx, request)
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
