package cli

import (
	"fmt"
	"io"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/cli/memory"
	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// mapFlags are the flags that say how a map is read.
type mapFlags struct {
	options mapio.Options
}

func (f *mapFlags) register(flags *pflag.FlagSet) { mapflags.Register(flags, &f.options) }

// load reads the map at path, or from stdin if path is "-".
func (f *mapFlags) load(path string, stdin io.Reader) (*mapio.Document, error) {
	memory.CollectWithinCap()
	f.options.MemoryLimit, f.options.Oblong = memory.RoomToRead(), true
	if path != "-" {
		return mapio.ReadFile(path, f.options)
	}
	doc, err := mapio.Read(stdin, f.options)
	if err != nil {
		return nil, fmt.Errorf("standard input: %w", err)
	}
	return doc, nil
}
