package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/mapio"
)

// This file serves the commands that read a list beside the map: of queries, or of points.

// loadWithList is load for such a command. It is given what the list holds.
func (f *problemFlags) loadWithList(cmd *cobra.Command, mapPath, listPath, what string) (*problem, error) {
	if mapPath == "-" && listPath == "-" {
		return nil, fmt.Errorf("the map and the %s cannot both come from standard input", what)
	}
	if listPath == "-" && f.overlay.costs == "-" {
		return nil, fmt.Errorf("the costs and the %s cannot both come from standard input", what)
	}
	f.reading.options.KeepMargin = true
	return f.load(cmd, mapPath)
}

// readList gives read the frame of the list's points, if they are in metres. An error names the file.
func readList[T any](cmd *cobra.Command, p *problem, path string, read func(io.Reader, *mapio.World) ([]T, error)) ([]T, error) {
	in, err := openInput(cmd, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inputName(path), err)
	}
	defer in.Close() //nolint:errcheck // It was only read.
	var world *mapio.World
	if p.inMetres {
		world = p.doc.World
	}
	items, err := read(in, world)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inputName(path), err)
	}
	return items, nil
}

// openInput opens a file, or standard input for "-". Its error leaves the name to the caller.
func openInput(cmd *cobra.Command, path string) (io.ReadCloser, error) {
	if path == "-" {
		return io.NopCloser(cmd.InOrStdin()), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, causeOf(err)
	}
	return file, nil
}

func inputName(path string) string {
	if path == "-" {
		return "standard input"
	}
	return path
}
