package cli

import (
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/mapio"
)

// This file serves the commands that read a list beside the map: of queries, or of points.

// loadWithList is load for such a command. It is given what the list holds.
func (f *problemFlags) loadWithList(cmd *cobra.Command, mapPath, listPath, what string) (*problem, error) {
	if err := f.checkStandardInput(mapPath, listPath, what); err != nil {
		return nil, err
	}
	f.reading.options.KeepMargin = true
	p, err := f.load(cmd, mapPath)
	if err == nil {
		p.noteOpenMargin(cmd)
	}
	return p, err
}

// readList gives read the frame of the list's points, if they are in metres, and leaves the
// searches the memory that the list has not taken. An error names the file.
func (f *problemFlags) readList(cmd *cobra.Command, p *problem, path string, read func(io.Reader, *mapio.World) error) error {
	in, err := openInput(cmd, path)
	if err != nil {
		return fmt.Errorf("%s: %w", inputName(path), err)
	}
	defer in.Close() //nolint:errcheck // It was only read.
	var world *mapio.World
	if p.inMetres {
		world = p.doc.World
	}
	if err := read(in, world); err != nil {
		return fmt.Errorf("%s: %w", inputName(path), err)
	}
	p.memory = f.memory.Limit()
	return nil
}

// A pagedList grows without copying, so it takes no more than its items do. It stops
// at half of the memory that was left when it began.
type pagedList[Item any] struct {
	pages        [][]Item
	length, most int
}

const pageLength = 1 << 12

func (l *pagedList[Item]) add(item Item) error {
	if l.length == 0 {
		l.most = int(min(memory.RoomToRead()/2/int64(reflect.TypeFor[Item]().Size()), 1<<30))
	}
	if l.length == l.most {
		return fmt.Errorf("the memory that is left holds no more than %d lines of the list; split it", l.most)
	}
	if l.length%pageLength == 0 {
		l.pages = append(l.pages, make([]Item, 0, pageLength))
	}
	last := &l.pages[len(l.pages)-1]
	*last, l.length = append(*last, item), l.length+1
	return nil
}

func (l *pagedList[Item]) at(i int) Item { return l.pages[i/pageLength][i%pageLength] }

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
