package cli

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"
	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/mat"

	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/mapio"
	"github.com/sapper/sapper/render"
)

func (p *problem) picture(starts, goals []image.Point) render.Picture {
	picture := render.Picture{Map: p.doc.Map, Rules: p.Rules, Starts: starts, Goals: goals, Avoid: p.avoid}
	if p.doc.World != nil {
		picture.Resolution = p.doc.World.Resolution
	}
	return picture
}

// An outputFlag is -o: a file, in the format that its extension names.
type outputFlag struct {
	path   string
	encode func(render.Picture, io.Writer) error
	// takesArrays allows .npy, for a field's lengths within the budget.
	takesArrays bool
	budget      int64
}

func (f *outputFlag) register(cmd *cobra.Command) {
	cmd.Flags().VarP(f, "output", "o", "also draw a picture in `FILE`: .png, .svg or an animated .gif")
	_ = cmd.MarkFlagFilename("output", "png", "svg", "gif") // the flag exists
}

func (f *outputFlag) registerWithArrays(cmd *cobra.Command) {
	f.takesArrays = true
	cmd.Flags().VarP(f, "output", "o", "also write `FILE`: a picture as .png, .svg or an animated .gif, or the lengths as NumPy's .npy")
	_ = cmd.MarkFlagFilename("output", "png", "svg", "gif", "npy") // the flag exists
}

func (f *outputFlag) Set(path string) error {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".png":
		f.encode = render.Picture.PNG
	case extension == ".svg":
		f.encode = render.Picture.SVG
	case extension == ".gif":
		f.encode = render.Picture.GIF
	case extension == ".npy" && f.takesArrays:
		f.encode = f.encodeLengths
	case f.takesArrays:
		return errors.New("the name must end in .png, .svg, .gif or .npy")
	default:
		return errors.New("the name must end in .png, .svg or .gif")
	}
	f.path = path
	return nil
}

// encodeLengths writes rows of 64-bit floats, or floors of those, with infinity where there is no route.
func (f *outputFlag) encodeLengths(picture render.Picture, w io.Writer) error {
	size := picture.Map.Bounds().Max
	if bytes := 8 * int64(size.X) * int64(size.Y); bytes > memory.RoomToRead() {
		return fmt.Errorf("the array of %s does not fit in the memory that is left; --json streams the lengths", memory.Flag(bytes))
	}
	lengths := mat.NewDense(size.Y, size.X, nil)
	if err := picture.Field.Rows(0, f.budget, lengths.RawMatrix().Data, nil); err != nil {
		return err
	}
	depth := picture.Map.Shape().Depth
	if depth == 1 {
		return npy.Write(w, lengths)
	}
	rows := slices.Collect(slices.Chunk(lengths.RawMatrix().Data, size.X))
	return npy.Write(w, slices.Collect(slices.Chunk(rows, size.Y/depth)))
}

func (f *outputFlag) String() string { return f.path }
func (f *outputFlag) Type() string   { return "file" }

// check refuses, before the search, a file that must not or cannot be written.
func (f *outputFlag) check(cmd *cobra.Command, doc *mapio.Document) error {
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

// save writes the file, if one was asked for.
func (f *outputFlag) save(ctx context.Context, picture render.Picture) error {
	if f.path == "" {
		return nil
	}
	if err := replaceFile(ctx, f.path, func(w io.Writer) error { return f.encode(picture, w) }); err != nil {
		return fmt.Errorf("cannot write %s: %w", f.path, causeOf(err))
	}
	return nil
}
