package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/mapio"
	"github.com/sapper/sapper/render"
)

func (p *problem) picture(starts, goals []image.Point) render.Picture {
	picture := render.Picture{Map: p.doc.Map, Rules: p.rules, Starts: starts, Goals: goals, Avoid: p.avoid}
	if p.doc.World != nil {
		picture.Resolution = p.doc.World.Resolution
	}
	return picture
}

// A pictureFlag is -o: a file, in the format that its extension names.
type pictureFlag struct {
	path   string
	encode func(render.Picture, io.Writer) error
}

func (f *pictureFlag) register(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "also draw a picture in `FILE`: .png, .svg or an animated .gif")
	_ = cmd.MarkFlagFilename("output", "png", "svg", "gif") // the flag exists
}

func (f *pictureFlag) Set(path string) error {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".png":
		f.encode = render.Picture.PNG
	case ".svg":
		f.encode = render.Picture.SVG
	case ".gif":
		f.encode = render.Picture.GIF
	default:
		return errors.New("the name must end in .png, .svg or .gif")
	}
	f.path = path
	return nil
}

func (f *pictureFlag) String() string { return f.path }
func (f *pictureFlag) Type() string   { return "file" }

// check refuses, before the search, a file that must not or cannot be written.
func (f *pictureFlag) check(cmd *cobra.Command, doc *mapio.Document) error {
	if f.path == "" {
		return nil
	}
	target, err := os.Stat(f.path)
	if errors.Is(err, os.ErrNotExist) {
		_, err = os.Stat(filepath.Dir(f.path))
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, causeOf(err))
	}
	if target == nil {
		return nil
	}
	isTarget := func(info os.FileInfo, err error) bool { return err == nil && os.SameFile(info, target) }
	stdin, isFile := cmd.InOrStdin().(*os.File)
	isInput := isFile && isTarget(stdin.Stat())
	for _, path := range doc.Files {
		isInput = isInput || isTarget(os.Stat(path))
	}
	if isInput {
		return fmt.Errorf("-o %s would overwrite the input map", f.path)
	}
	return nil
}

// save writes the picture, if one was asked for.
func (f *pictureFlag) save(ctx context.Context, picture render.Picture) error {
	if f.path == "" {
		return nil
	}
	var data bytes.Buffer
	if err := f.encode(picture, &data); err != nil {
		return err
	}
	if err := replaceFile(ctx, f.path, &data); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, causeOf(err))
	}
	return nil
}
