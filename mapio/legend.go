package mapio

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sapper/sapper"
)

// The default legend of text maps. The space is floor in drawings alone.
const (
	floorChars = ".0"
	wallChars  = "#1*Xx%█+-|"
	startChars = "SsA"
	goalChars  = "GgEFB"
)

type mark uint8

const (
	noMark mark = iota
	startMark
	goalMark
	listedMark // one of Options.Marks
)

// A symbol is what a character, or a number, means.
type symbol struct {
	terrain sapper.Terrain // zero if plain
	number  uint32         // the terrain's, once a cell has it
	weight  float64        // for the cost layer, if inLayer is set
	inLayer bool
	letter  rune // of a listedMark
	kind    sapper.Kind
	mark    mark
	zeroOne bool // it may stand in a 0/1 map
}

// A legend gives characters their meanings.
type legend struct {
	ascii   [utf8.RuneSelf]*symbol
	others  map[rune]*symbol
	weights weights
	named   string // the characters that the options name

	decimalComma, groupingPoint bool // numbers like 1,5 and 1.500 have been met
	lastNumber                  symbol
}

func (l *legend) lookup(c rune) *symbol {
	if c >= 0 && c < utf8.RuneSelf {
		return l.ascii[c]
	}
	return l.others[c]
}

func (l *legend) set(chars string, s symbol) {
	for _, c := range chars {
		if c < utf8.RuneSelf {
			l.ascii[c] = new(s)
		} else {
			l.others[c] = new(s)
		}
	}
}

func (l *legend) isNamed(c rune) bool { return strings.ContainsRune(l.named, c) }

func textLegend(o *Options) *legend {
	l := &legend{others: map[rune]*symbol{}, weights: o.weights()}
	l.set(floorChars, symbol{})
	l.set(wallChars, symbol{kind: sapper.Wall})
	l.set(startChars, symbol{mark: startMark, zeroOne: true})
	l.set(goalChars, symbol{mark: goalMark, zeroOne: true})
	switch {
	case o.Weighted:
		l.setDigits()
	case strings.Contains(o.Wall, "0"):
		l.set("1", symbol{})
	}
	l.override(o)
	if !o.Weighted && !l.isNamed('0') && !l.isNamed('1') {
		l.ascii['0'].zeroOne, l.ascii['1'].zeroOne = true, true
	}
	return l
}

// setDigits makes each digit a cost.
func (l *legend) setDigits() {
	for digit := range 10 {
		s, _ := l.weights.symbolOf(float64(digit)) // all ten are in range
		l.set(strconv.Itoa(digit), s)
	}
}

func (l *legend) override(o *Options) {
	l.set(o.Floor, symbol{})
	l.set(o.Wall, symbol{kind: sapper.Wall})
	l.set(o.Bedrock, symbol{kind: sapper.Bedrock})
	for _, c := range o.Marks {
		l.set(string(c), symbol{mark: listedMark, letter: c})
	}
	l.named = o.Floor + o.Wall + o.Bedrock + o.Marks
	for c, strength := range o.Strength {
		l.set(string(c), symbol{kind: sapper.Wall, terrain: sapper.Terrain{Strength: strength}})
		l.named += string(c)
	}
	for c, cost := range o.Cost {
		var s symbol
		if known := l.lookup(c); known != nil {
			s = *known
		}
		s.terrain.Cost, s.inLayer = cost, false
		l.set(string(c), s)
		l.named += string(c)
	}
}

// character returns the meaning of the first character of text.
func (l *legend) character(text []byte) (*symbol, error) {
	c, size := utf8.DecodeRune(text)
	if c == utf8.RuneError && size == 1 {
		return nil, fmt.Errorf("the byte 0x%02x is not UTF-8; save the file as UTF-8", text[0])
	}
	if s := l.lookup(c); s != nil {
		return s, nil
	}
	flags := fmt.Sprintf("--floor %[1]q or --wall %[1]q", c)
	switch {
	case l.weights == costsAlone:
		return nil, fmt.Errorf("%q is not a number", c)
	case c == ' ':
		return nil, fmt.Errorf("a space is floor only in a map with no '.' or '0'; say what it is with %s", flags)
	case c == '_':
		return nil, fmt.Errorf("unknown character '_'; if it fills a cell, say which kind with %s "+
			"(a maze in which it is a floor cell with a wall beneath needs redrawing, with rows for its walls)", flags)
	case c >= '0' && c <= '9':
		return nil, fmt.Errorf("unknown character %q; say what it is with %s, or read numbers as costs with --weighted", c, flags)
	case !unicode.IsPrint(c) || c == '\'':
		return nil, fmt.Errorf("unknown character %q (%U); say what it is with --floor or --wall", c, c)
	}
	return nil, fmt.Errorf("unknown character %q; say what it is with %s", c, flags)
}

// token returns the meaning of a cell that stands between separators.
func (l *legend) token(cell []byte, separator byte) (*symbol, error) {
	cell = unquote(cell)
	if inner := trim(cell); len(inner) > 0 {
		cell = inner
	}
	switch {
	case len(cell) == 0 && l.isNamed(' '):
		return l.ascii[' '], nil
	case len(cell) == 0 && l.weights == costsAlone:
		return nil, errors.New("the cell is empty; write its cost, or nan for bedrock")
	case len(cell) == 0:
		return nil, fmt.Errorf("the cell is empty; if empty cells are floor, say so with --floor %q", ' ')
	case len(cell) <= utf8.UTFMax && utf8.RuneCount(cell) == 1:
		return l.character(cell)
	case l.weights == unweighted && bytes.EqualFold(cell, []byte("false")):
		return l.ascii['0'], nil
	case l.weights == unweighted && bytes.EqualFold(cell, []byte("true")):
		return l.ascii['1'], nil
	}
	switch value, err := l.weights.parseNumber(cell); {
	case err == nil:
		return l.numeral(cell, value, separator)
	case errors.Is(err, strconv.ErrRange):
		return nil, fmt.Errorf("the number %s is too large", quote(cell))
	case l.weights == costsAlone:
		return nil, fmt.Errorf("%s is not a number", quote(cell))
	}
	return nil, fmt.Errorf("%s is neither one character nor a number%s", quote(cell), separatorAdvice(separator))
}

func separatorAdvice(separator byte) string {
	if separator == '\t' {
		return ""
	}
	return fmt.Sprintf(" (if %[1]q is a cell and not a separator, say so with --floor %[1]q)", separator)
}
