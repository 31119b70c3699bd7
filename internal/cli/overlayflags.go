package cli

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/mapflags"
)

// overlayFlags lay over a map what its file cannot hold.
type overlayFlags struct {
	mapflags.Passages
	portals string
	fences  []mapflags.TwoPoints
	costs   string
	avoid   []string
}

func (f *overlayFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.Register(flags)
	flags.Func("portal", "the cells marked `C` are floor, each linked to the others; repeatable", f.addPortal)
	flags.Func("fence", "no walk, break or jump crosses from a cell to its neighbour, as `X1,Y1,X2,Y2`; repeatable", mapflags.AddTwoPoints(&f.fences))
	flags.StringArrayVar(&f.avoid, "avoid", nil, "the cell `X,Y` is bedrock for this question; repeatable")
	for _, name := range []string{"link", "portal", "fence", "thin-wall", "one-way", "avoid"} {
		completeWith(cmd, name)
	}
	flags.Func("costs", "the numbers in `FILE` multiply the cells' costs; inf and nan are bedrock", f.setCosts)
}

func (f *overlayFlags) addPortal(value string) error {
	if utf8.RuneCountInString(value) != 1 {
		return errors.New("want one character; repeat the flag for another portal")
	}
	if !strings.Contains(f.portals, value) {
		f.portals += value
	}
	return nil
}

func (f *overlayFlags) setCosts(path string) error {
	switch {
	case f.costs != "":
		return errors.New("there is one cost layer, and " + strconv.Quote(f.costs) + " was given already")
	case path == "":
		return errors.New("want the name of a file")
	}
	f.costs = path
	return nil
}

func (f *overlayFlags) hasPricedLink() bool {
	return slices.ContainsFunc(f.Links, func(l mapflags.Link) bool { return l.Price > 0 })
}

// marks returns the characters whose cells the map's reader must list.
func (f *overlayFlags) marks() string { return f.portals + f.Marks() }
