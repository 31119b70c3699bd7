// Package flagvalue has the kinds of value that Sapper's flags take: numbers in a range, and choices.
package flagvalue

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A Value is a pflag.Value that is never the name of a file.
type Value interface {
	Set(text string) error
	String() string
	Type() string
	// Words returns those that a shell may offer for it, which may be none.
	Words() []string
}

// Whole returns a flag's value that sets n to a decimal number from the least up.
func Whole(n *int64, least int64) Value { return whole[int64]{n, least, math.MaxInt64} }

// Count is [Whole] for an int. A greater number than 32 bits hold counts as the greatest that they do.
func Count(n *int, least int64) Value { return whole[int]{n, least, math.MaxInt32} }

type whole[N int | int64] struct {
	n           *N
	least, most int64
}

func (w whole[N]) Set(text string) error {
	n, err := ParseWhole(text, w.least)
	*w.n = N(min(n, w.most))
	return err
}

func (w whole[N]) String() string { return fmt.Sprint(*w.n) }
func (whole[N]) Type() string     { return "int" }
func (whole[N]) Words() []string  { return nil }

// ParseWhole reads a decimal number. The flag package's own integers would read 010 as 8.
func ParseWhole(text string, least int64) (int64, error) {
	n, err := strconv.ParseInt(text, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange) && n > 0:
		return 0, fmt.Errorf("the most is %d", n)
	case err != nil || n < least:
		return 0, fmt.Errorf("want a whole number, %d or more", least)
	}
	return n, nil
}

// Number returns a flag's value that sets n to a real number in a range.
func Number(n *float64, least, most float64) Value { return number{n, least, most} }

type number struct {
	n           *float64
	least, most float64
}

func (v number) Set(text string) (err error) {
	*v.n, err = ParseNumber(text, v.least, v.most)
	return err
}

func (v number) String() string { return strconv.FormatFloat(*v.n, 'g', -1, 64) }
func (number) Type() string     { return "float" }
func (number) Words() []string  { return nil }

// ParseNumber reads a real number in a range.
func ParseNumber(text string, least, most float64) (float64, error) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil && n >= least && n <= most:
		return n, nil
	case math.IsInf(most, 1):
		return 0, fmt.Errorf("want a number, %g or more", least)
	}
	return 0, fmt.Errorf("want a number from %g to %g", least, most)
}

// OneOf returns a flag's value that sets chosen to one of a few words. Until then it is the first.
func OneOf[Word ~string](chosen *Word, words ...Word) Value {
	if *chosen == "" {
		*chosen = words[0]
	}
	return oneOf[Word]{chosen, words}
}

type oneOf[Word ~string] struct {
	chosen *Word
	words  []Word
}

func (o oneOf[Word]) Set(text string) error {
	if !slices.Contains(o.words, Word(text)) {
		return fmt.Errorf("want %s", Join(o.words, " or "))
	}
	*o.chosen = Word(text)
	return nil
}

func (o oneOf[Word]) String() string  { return string(*o.chosen) }
func (o oneOf[Word]) Type() string    { return Join(o.words, "|") }
func (o oneOf[Word]) Words() []string { return asStrings(o.words) }

// Join is [strings.Join] for any type of word.
func Join[Word ~string](words []Word, separator string) string {
	return strings.Join(asStrings(words), separator)
}

func asStrings[Word ~string](words []Word) (plain []string) {
	for _, word := range words {
		plain = append(plain, string(word))
	}
	return plain
}

// Switch returns the value of a flag that needs none.
func Switch(on *bool) Value { return toggle{on} }

type toggle struct{ on *bool }

func (t toggle) Set(text string) (err error) {
	*t.on, err = strconv.ParseBool(text)
	return err
}

func (t toggle) String() string { return strconv.FormatBool(*t.on) }
func (toggle) Type() string     { return "bool" }
func (toggle) Words() []string  { return nil }
