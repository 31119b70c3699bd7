package cli

import (
	"errors"
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
)

// overlayFlags lay over a map what its file cannot hold. Their points are kept as text
// until the map has been read, since they may be in metres.
type overlayFlags struct {
	links             []linkFlag
	portals           string
	fences, thinWalls []twoPoints
	oneWays           []oneWayFlag
	costs             string
	avoid             []string
}

type twoPoints struct{ from, to string }

type linkFlag struct {
	twoPoints
	sapper.Link // without its ends
}

type oneWayFlag struct {
	mark    rune
	compass string
}

var compass = map[string]image.Point{"north": {0, -1}, "east": {1, 0}, "south": {0, 1}, "west": {-1, 0}}

func (f *overlayFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Func("link", "a one-way move, as `X1,Y1,X2,Y2[,LENGTH[,PRICE]]`; repeatable (default length 1, price 0)", f.addLink)
	flags.Func("portal", "the cells marked `C` are floor, each linked to the others; repeatable", f.addPortal)
	flags.Func("fence", "no walk, break or jump crosses from a cell to its neighbour, as `X1,Y1,X2,Y2`; repeatable", addTwoPoints(&f.fences))
	flags.Func("thin-wall", "a fence each way, as `X1,Y1,X2,Y2`; repeatable", addTwoPoints(&f.thinWalls))
	flags.Func("one-way", "cells marked C are floor, left only to the north, east, south or west, as `C=SIDE`; repeatable", f.addOneWay)
	flags.StringArrayVar(&f.avoid, "avoid", nil, "the cell `X,Y` is bedrock for this question; repeatable")
	for _, name := range []string{"link", "portal", "fence", "thin-wall", "one-way", "avoid"} {
		completeWith(cmd, name)
	}
	flags.Func("costs", "the numbers in `FILE` multiply the cells' costs; inf and nan are bedrock", f.setCosts)
}

// cutTwoPoints returns the numbers after the first four too.
func cutTwoPoints(value string) (_ twoPoints, rest []string, ok bool) {
	n := strings.Split(strings.ReplaceAll(value, " ", ""), ",")
	if len(n) < 4 {
		return twoPoints{}, nil, false
	}
	return twoPoints{n[0] + "," + n[1], n[2] + "," + n[3]}, n[4:], true
}

func addTwoPoints(list *[]twoPoints) func(string) error {
	return func(value string) error {
		points, rest, ok := cutTwoPoints(value)
		if !ok || len(rest) > 0 {
			return errors.New("want X1,Y1,X2,Y2, such as 3,0,4,0")
		}
		*list = append(*list, points)
		return nil
	}
}

func (f *overlayFlags) addLink(value string) (err error) {
	points, rest, ok := cutTwoPoints(value)
	if !ok || len(rest) > 2 {
		return errors.New("want X1,Y1,X2,Y2 and perhaps a length and a price, such as 3,0,9,4 or 3,0,9,4,2.5,1")
	}
	l := linkFlag{twoPoints: points}
	if len(rest) > 0 {
		length := numberFlag{most: sapper.MaxCost}
		if err := length.Set(rest[0]); err != nil {
			return fmt.Errorf("the length: %w", err)
		}
		l.Length, l.Instant = length.value, length.value == 0
	}
	if len(rest) > 1 {
		var price wholeFlag
		if err := price.Set(rest[1]); err != nil {
			return fmt.Errorf("the price: %w", err)
		}
		l.Price = price.value
	}
	f.links = append(f.links, l)
	return nil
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

func (f *overlayFlags) addOneWay(value string) error {
	mark, size := utf8.DecodeRuneInString(value)
	side, found := strings.CutPrefix(value[size:], "=")
	if _, known := compass[side]; !found || !known {
		return errors.New("want one character, = and north, east, south or west, such as '>=east'")
	}
	if slices.ContainsFunc(f.oneWays, func(o oneWayFlag) bool { return o.mark == mark && o.compass != side }) {
		return fmt.Errorf("%q was given another side already", mark)
	}
	f.oneWays = append(f.oneWays, oneWayFlag{mark, side})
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
	return slices.ContainsFunc(f.links, func(l linkFlag) bool { return l.Price > 0 })
}

// marks returns the characters whose cells the map's reader must list.
func (f *overlayFlags) marks() string {
	marks := f.portals
	for _, o := range f.oneWays {
		marks += string(o.mark)
	}
	return marks
}
