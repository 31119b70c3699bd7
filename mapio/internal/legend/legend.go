// Package legend gives characters and numbers their meanings as cells, and writes them to
// a map. Text, Moving AI maps, NumPy arrays, ESRI grids and weighted pictures all go through
// it, so that a number means the same in each.
package legend

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

// The default legend of text maps. The space is floor in drawings alone.
const (
	floorChars = ".0"
	wallChars  = "#1*Xx%█+-|"
	StartChars = "SsA"
	GoalChars  = "GgEFB"
)

// Options are the fields of mapio.Options that bear on a legend.
type Options struct {
	Floor, Wall, Bedrock, Marks string
	Cost                        map[rune]float64
	Strength                    map[rune]int64
	Numbers                     Numbers
	Tiles                       []int
	// NoData is the user's value for bedrock, and FileNoData the file's own. Either makes 0 a cost.
	NoData, FileNoData *float64
}

type mark uint8

const (
	noMark mark = iota
	startMark
	goalMark
	listedMark // one of Options.Marks
)

// A Symbol is what a character, or a number, means.
type Symbol struct {
	Kind sapper.Kind
	// OnFirstUse, unless it is nil, is called at the first cell that has the symbol.
	OnFirstUse func(*draft.Draft)

	terrain sapper.Terrain // zero if plain
	number  uint32         // the terrain's, once a cell has it
	measure float64        // for the cost layer or the heights, if inLayer is set
	inLayer bool
	letter  rune // of a listedMark
	mark    mark
	zeroOne bool // it may stand in a 0/1 map
}

// A Legend gives characters and numbers their meanings.
type Legend struct {
	Options
	ascii  [utf8.RuneSelf]*Symbol
	others map[rune]*Symbol
	named  string // the characters that the options name

	wallTiles                   map[uint32]*Symbol
	usedTiles                   map[uint32]bool
	decimalComma, groupingPoint bool // numbers like 1,5 and 1.500 have been met
	markerIsNoted               bool
	lastNumber                  Symbol
}

// New returns the legend of text maps and arrays, under the options.
func New(o Options) *Legend {
	l := &Legend{Options: o, others: map[rune]*Symbol{}}
	if o.Numbers.AreAlone() {
		l.setDigits()
		return l
	}
	l.Set(floorChars, Symbol{})
	l.Set(wallChars, Symbol{Kind: sapper.Wall})
	l.Set(StartChars, Symbol{mark: startMark, zeroOne: true})
	l.Set(GoalChars, Symbol{mark: goalMark, zeroOne: true})
	switch {
	case o.Numbers != Digits:
		l.listTiles()
		l.setDigits()
	case strings.Contains(o.Wall, "0"):
		l.Set("1", Symbol{})
	}
	l.override()
	if o.Numbers == Digits && !l.IsNamed('0') && !l.IsNamed('1') {
		l.ascii['0'].zeroOne, l.ascii['1'].zeroOne = true, true
	}
	return l
}

// Custom returns a legend whose defaults are what define sets, under the options.
func Custom(o Options, define func(*Legend)) *Legend {
	l := &Legend{Options: o, others: map[rune]*Symbol{}}
	define(l)
	l.override()
	return l
}

// Lookup returns the meaning of a character, or nil.
func (l *Legend) Lookup(c rune) *Symbol {
	if c >= 0 && c < utf8.RuneSelf {
		return l.ascii[c]
	}
	return l.others[c]
}

// Knows reports whether a character has a meaning.
func (l *Legend) Knows(c rune) bool { return l.Lookup(c) != nil }

// IsNamed reports whether the options gave it one.
func (l *Legend) IsNamed(c rune) bool { return strings.ContainsRune(l.named, c) }

// Set gives some characters a meaning.
func (l *Legend) Set(chars string, s Symbol) {
	for _, c := range chars {
		if c < utf8.RuneSelf {
			l.ascii[c] = new(s)
		} else {
			l.others[c] = new(s)
		}
	}
}

func (l *Legend) override() {
	l.Set(l.Floor, Symbol{})
	l.Set(l.Wall, Symbol{Kind: sapper.Wall})
	l.Set(l.Bedrock, Symbol{Kind: sapper.Bedrock})
	for _, c := range l.Marks {
		l.Set(string(c), Symbol{mark: listedMark, letter: c})
	}
	l.named = l.Floor + l.Wall + l.Bedrock + l.Marks
	for c, strength := range l.Strength {
		l.Set(string(c), Symbol{Kind: sapper.Wall, terrain: sapper.Terrain{Strength: strength}})
		l.named += string(c)
	}
	for c, cost := range l.Cost {
		var s Symbol
		if known := l.Lookup(c); known != nil {
			s = *known
		}
		s.terrain.Cost, s.inLayer = cost, false
		l.Set(string(c), s)
		l.named += string(c)
	}
}

// Character returns the meaning of the first character of text.
func (l *Legend) Character(text []byte) (*Symbol, error) {
	c, size := utf8.DecodeRune(text)
	if c == utf8.RuneError && size == 1 {
		return nil, fmt.Errorf("the byte 0x%02x is not UTF-8; save the file as UTF-8", text[0])
	}
	if s := l.Lookup(c); s != nil {
		return s, nil
	}
	switch isDigit := c >= '0' && c <= '9'; {
	case l.Numbers.AreAlone():
		return nil, fmt.Errorf("%q is not a number", c)
	case c == ' ':
		return nil, errors.New("a space is floor only in a map with no '.' or '0'")
	case c == '_':
		return nil, errors.New("unknown character '_' (a maze in which it is a floor cell with a wall beneath needs redrawing, with rows for its walls)")
	case isDigit && l.Numbers == Digits:
		return nil, unknownNumber{fmt.Errorf("unknown character %q", c)}
	case isDigit:
		return l.otherNumber(float64(c - '0'))
	case !unicode.IsPrint(c):
		return nil, fmt.Errorf("unknown character %q (%U)", c, c)
	}
	return nil, fmt.Errorf("unknown character %q", c)
}

// Token returns the meaning of a cell that stood between separators, and is out of its quotes.
// The symbol lasts until the next call, unless it goes through [Legend.Lasting].
func (l *Legend) Token(cell []byte) (*Symbol, error) {
	if inner := input.Trim(cell); len(inner) > 0 {
		cell = inner
	}
	switch {
	case len(cell) == 0 && l.IsNamed(' '):
		return l.ascii[' '], nil
	case len(cell) == 0 && l.Numbers.AreAlone():
		return nil, fmt.Errorf("the cell is empty; write its %s, or nan for bedrock", l.Numbers.Noun())
	case len(cell) == 0:
		return nil, errors.New("the cell is empty")
	case len(cell) <= utf8.UTFMax && utf8.RuneCount(cell) == 1:
		return l.Character(cell)
	case l.Numbers == Digits && bytes.EqualFold(cell, []byte("false")):
		return l.ascii['0'], nil
	case l.Numbers == Digits && bytes.EqualFold(cell, []byte("true")):
		return l.ascii['1'], nil
	}
	switch value, err := ParseNumber(cell); {
	case err == nil:
		return l.numeral(cell, value)
	case errors.Is(err, strconv.ErrRange):
		return nil, fmt.Errorf("the number %s is too large", input.Quote(cell))
	case l.Numbers.AreAlone():
		return nil, fmt.Errorf("%s is not a number", input.Quote(cell))
	}
	return nil, fmt.Errorf("%s is neither one character nor a number", input.Quote(cell))
}

// Lasting returns a symbol that later calls leave alone.
func (l *Legend) Lasting(s *Symbol) *Symbol {
	if s == &l.lastNumber {
		return new(*s)
	}
	return s
}
