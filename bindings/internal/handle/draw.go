//go:build !wasm

package handle

import (
	"bytes"
	"fmt"
	"image"
	"io"

	"github.com/sapper/sapper/render"
)

var writers = []func(render.Picture, io.Writer) error{render.Picture.PNG, render.Picture.SVG, render.Picture.GIF}

// Draw gives the bytes of an image file.
func Draw(call *Call, p *Picture, file *List[byte]) Status {
	return serve(call, func(in *invocation) error {
		switch {
		case p == nil:
			return errNull
		case p.Format < 0 || p.Format >= int64(len(writers)):
			return fmt.Errorf("%d is not a format", p.Format)
		}
		picture, err := p.toGo(in)
		if err != nil {
			return err
		}
		var content bytes.Buffer
		if err := writers[p.Format](picture, &content); err != nil {
			return err
		}
		return giveBytes(file, content.Bytes())
	})
}

func (p *Picture) toGo(in *invocation) (picture render.Picture, err error) {
	sc, rules, err := openScene(in, p.Map, &p.Rules)
	if err != nil {
		return picture, err
	}
	picture = render.Picture{Map: sc.board.Map, Rules: rules, Resolution: p.Resolution, Preview: p.Preview != 0}
	if p.Field != 0 {
		f, err := openField(in, p.Field)
		if err != nil {
			return picture, err
		}
		if picture.Field = &f.Field; f.fromStarts {
			picture.Starts = f.cellsOfEnds()
		} else {
			picture.Goals = f.cellsOfEnds()
		}
	}
	routes, err := p.Routes.slice()
	for i := range routes {
		route, _, err := routes[i].toGo()
		if err != nil {
			return picture, err
		}
		picture.Routes = append(picture.Routes, route)
	}
	return picture, err
}

func (f *field) cellsOfEnds() (cells []image.Point) {
	for _, at := range f.Ends() {
		cells = append(cells, at)
	}
	return cells
}
