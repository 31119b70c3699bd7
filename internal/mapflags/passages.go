package mapflags

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/bit"
	"github.com/sapper/sapper/internal/flagvalue"
	"github.com/sapper/sapper/internal/geom"
)

// Passages are the flags that open or close ways between cells.
type Passages struct {
	Links, ThinWalls []Numbers
	OneWays          []OneWay
}

// Numbers are the value of a flag that begins with two points. They are kept as text until the map has
// been read, since the points may be in metres, or have a z.
type Numbers []string

// TwoPoints are each as --from takes one.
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
	flags.Func("link", "a one-way move, as `X1,Y1,X2,Y2[,LENGTH[,PRICE]]`; repeatable (default length 1, price 0)", AddNumbers(&p.Links, Numbers.Link))
	flags.Func("thin-wall", "a fence each way, as `X1,Y1,X2,Y2`; repeatable", AddNumbers(&p.ThinWalls, Numbers.Ends))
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

func (n Numbers) String() string { return strings.Join(n, ",") }

// cut returns the points and the numbers after them, or false if there are too few.
func (n Numbers) cut(hasFloors bool) (_ TwoPoints, rest Numbers, ok bool) {
	axes := 2 + bit.If(hasFloors)
	if len(n) < 2*axes {
		return TwoPoints{}, nil, false
	}
	return TwoPoints{n[:axes].String(), n[axes : 2*axes].String()}, n[2*axes:], true
}

// Ends reads two points, and nothing else.
func (n Numbers) Ends(hasFloors bool) (TwoPoints, error) {
	points, rest, ok := n.cut(hasFloors)
	switch {
	case ok && len(rest) == 0:
		return points, nil
	case hasFloors:
		return points, errors.New("on a map with floors, want X1,Y1,Z1,X2,Y2,Z2, such as 3,0,1,4,0,1")
	}
	return points, errors.New("want X1,Y1,X2,Y2, such as 3,0,4,0")
}

// Link reads two points, and perhaps a length and a price.
func (n Numbers) Link(hasFloors bool) (l Link, err error) {
	points, rest, ok := n.cut(hasFloors)
	switch {
	case ok && len(rest) <= 2:
	case hasFloors:
		return l, errors.New("on a map with floors, want X1,Y1,Z1,X2,Y2,Z2 and perhaps a length and a price, such as 3,0,0,3,0,1")
	default:
		return l, errors.New("want X1,Y1,X2,Y2 and perhaps a length and a price, such as 3,0,9,4 or 3,0,9,4,2.5,1")
	}
	l.TwoPoints = points
	if len(rest) > 0 {
		l.Length, err = flagvalue.ParseNumber(rest[0], 0, sapper.MaxCost)
		if err != nil {
			return l, fmt.Errorf("the length: %w", err)
		}
		l.Instant = l.Length == 0
	}
	if len(rest) > 1 {
		l.Price, err = flagvalue.ParseWhole(rest[1], 0)
		if err != nil {
			return l, fmt.Errorf("the price: %w", err)
		}
	}
	return l, nil
}

// AddNumbers returns the parser of a flag whose values are for [Numbers.Ends] or [Numbers.Link].
// It refuses one that would suit no map.
func AddNumbers[Value any](list *[]Numbers, read func(Numbers, bool) (Value, error)) func(string) error {
	return func(value string) error {
		n := Numbers(strings.Split(strings.ReplaceAll(value, " ", ""), ","))
		*list = append(*list, n)
		if _, err := read(n, true); err == nil {
			return nil
		}
		_, err := read(n, len(n) > mostWithoutFloors)
		return err
	}
}

// mostWithoutFloors is how many numbers a link has, with its length and its price.
const mostWithoutFloors = 6

// ReadAll reads the values of a flag, once it is known whether the map has floors.
func ReadAll[Value any](flag string, list []Numbers, hasFloors bool, read func(Numbers, bool) (Value, error)) ([]Value, error) {
	values := make([]Value, len(list))
	for i, n := range list {
		value, err := read(n, hasFloors)
		if err != nil {
			return nil, fmt.Errorf("%s %v: %w", flag, n, err)
		}
		values[i] = value
	}
	return values, nil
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
