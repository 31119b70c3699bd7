package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/mapflags"
)

// overlayFlags lay over a map what its file cannot hold.
type overlayFlags struct {
	mapflags.Passages
	portals        []portalFlag
	fences         []mapflags.Numbers
	costs, heights string
	avoid          []string
}

// A portalFlag is the value of --portal.
type portalFlag struct {
	mark   rune
	length float64
}

func (f *overlayFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	f.Register(flags)
	flags.Func("portal", "the cells marked C are floor, each linked to the others, as `C[=LENGTH]`; repeatable (default length 1)", f.addPortal)
	flags.Func("fence", "no walk, break or jump crosses from a cell to its neighbour, as `X1,Y1,X2,Y2`; repeatable", mapflags.AddNumbers(&f.fences, mapflags.Numbers.Ends))
	flags.StringArrayVar(&f.avoid, "avoid", nil, "the cell `X,Y` is bedrock for this question; repeatable")
	for _, name := range []string{"link", "portal", "fence", "thin-wall", "one-way", "avoid"} {
		completeWith(cmd, name)
	}
	flags.Func("costs", "the numbers in `FILE` multiply the cells' costs; inf and nan are bedrock", setLayer(&f.costs, "cost"))
	flags.Func("heights", "the numbers in `FILE`, which may be the map's own, are the cells' heights; inf and nan are bedrock", setLayer(&f.heights, "height"))
}

func (f *overlayFlags) addPortal(value string) (err error) {
	mark, size := utf8.DecodeRuneInString(value)
	portal := portalFlag{mark, 1}
	switch number, hasLength := strings.CutPrefix(value[size:], "="); {
	case hasLength:
		portal.length, err = flagvalue.ParseNumber(number, 0, sapper.MaxCost)
		if err != nil {
			return fmt.Errorf("the length: %w", err)
		}
	case size == 0 || number != "":
		return errors.New("want one character and perhaps a length, such as P or P=0; repeat the flag for another portal")
	}
	switch i := slices.IndexFunc(f.portals, func(p portalFlag) bool { return p.mark == mark }); {
	case i < 0:
		f.portals = append(f.portals, portal)
	case f.portals[i] != portal:
		return fmt.Errorf("%q was given another length already", mark)
	}
	return nil
}

// marks returns the characters whose cells the map's reader must list.
func (f *overlayFlags) marks() string {
	var marks []rune
	for _, portal := range f.portals {
		marks = append(marks, portal.mark)
	}
	return string(marks) + f.Marks()
}
