package mapflags

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/geom"
)

// Passages are the flags that open or close ways between cells.
type Passages struct {
	Links     []Link
	ThinWalls []TwoPoints
	OneWays   []OneWay
}

// TwoPoints are kept as text until the map has been read, since they may be in metres.
type TwoPoints struct{ First, Second string }

// A Link is the value of --link.
type Link struct {
	TwoPoints
	sapper.Link // without its ends
}

// A OneWay is the value of --one-way. Its side is one of [geom.CompassPoints].
type OneWay struct {
	Mark rune
	Side string
}

// Register adds the flags, which fill in p.
func (p *Passages) Register(flags *pflag.FlagSet) {
	flags.Func("link", "a one-way move, as `X1,Y1,X2,Y2[,LENGTH[,PRICE]]`; repeatable (default length 1, price 0)", p.addLink)
	flags.Func("thin-wall", "a fence each way, as `X1,Y1,X2,Y2`; repeatable", AddTwoPoints(&p.ThinWalls))
	flags.Func("one-way", "cells marked C are floor, left only to the north, east, south or west, as `C=SIDE`; "+
		"hexagons also have north-east and the like; repeatable", p.addOneWay)
}

// Marks returns the characters whose cells the map's reader must list.
func (p *Passages) Marks() (marks string) {
	for _, o := range p.OneWays {
		marks += string(o.Mark)
	}
	return marks
}

// cutTwoPoints returns the numbers after the first four too.
func cutTwoPoints(value string) (_ TwoPoints, rest []string, ok bool) {
	n := strings.Split(strings.ReplaceAll(value, " ", ""), ",")
	if len(n) < 4 {
		return TwoPoints{}, nil, false
	}
	return TwoPoints{n[0] + "," + n[1], n[2] + "," + n[3]}, n[4:], true
}

// AddTwoPoints returns the parser of a flag that takes X1,Y1,X2,Y2.
func AddTwoPoints(list *[]TwoPoints) func(string) error {
	return func(value string) error {
		points, rest, ok := cutTwoPoints(value)
		if !ok || len(rest) > 0 {
			return errors.New("want X1,Y1,X2,Y2, such as 3,0,4,0")
		}
		*list = append(*list, points)
		return nil
	}
}

func (p *Passages) addLink(value string) (err error) {
	points, rest, ok := cutTwoPoints(value)
	if !ok || len(rest) > 2 {
		return errors.New("want X1,Y1,X2,Y2 and perhaps a length and a price, such as 3,0,9,4 or 3,0,9,4,2.5,1")
	}
	l := Link{TwoPoints: points}
	if len(rest) > 0 {
		l.Length, err = flagvalue.ParseNumber(rest[0], 0, sapper.MaxCost)
		if err != nil {
			return fmt.Errorf("the length: %w", err)
		}
		l.Instant = l.Length == 0
	}
	if len(rest) > 1 {
		l.Price, err = flagvalue.ParseWhole(rest[1], 0)
		if err != nil {
			return fmt.Errorf("the price: %w", err)
		}
	}
	p.Links = append(p.Links, l)
	return nil
}

func (p *Passages) addOneWay(value string) error {
	mark, size := utf8.DecodeRuneInString(value)
	side, found := strings.CutPrefix(value[size:], "=")
	if !found || !slices.Contains(geom.CompassPoints, side) {
		return errors.New("want one character, = and north, east, south or west, such as '>=east'")
	}
	if slices.ContainsFunc(p.OneWays, func(o OneWay) bool { return o.Mark == mark && o.Side != side }) {
		return fmt.Errorf("%q was given another side already", mark)
	}
	p.OneWays = append(p.OneWays, OneWay{mark, side})
	return nil
}
