package api

import (
	"context"
	"errors"
	"fmt"

	"github.com/sapper/sapper"
)

type saveRequest struct {
	State
	// As is "link", "map" or "judge".
	As string `json:"as"`
}

type saveReply struct {
	Text string `json:"text"`
}

func save(ctx context.Context, request saveRequest) (reply saveReply, err error) {
	w, err := request.Scene.build()
	if err != nil {
		return reply, err
	}
	switch request.As {
	case "link":
		if err = request.View.check(); err == nil {
			reply.Text, err = request.link()
		}
	case "map":
		reply.Text = w.savedMap(ctx)
	case "judge":
		reply.Text, err = w.savedInput(ctx)
	default:
		err = fmt.Errorf("cannot save as %q: choose from link, map, judge", request.As)
	}
	return reply, err
}

func (w *world) savedInput(ctx context.Context) (string, error) {
	if w.problem == nil || w.departureFromFormat() != "" {
		return "", errors.New("the scene is not an input of a judge problem")
	}
	routes, err := w.routes(ctx)
	if err != nil && !errors.Is(err, sapper.ErrNoRoute) {
		return "", err
	}
	return w.inputToSave(routes).String(), nil
}
