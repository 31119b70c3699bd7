package api

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/mapio"
)

// heading opens the first line of a saved map, which lists the flags that read
// it. The playground applies them, and the command's user can copy them.
const heading = "// read with "

// A reading is the command's flags for a map, parsed.
type reading struct {
	options  mapio.Options
	from, to []image.Point
}

// parseFlags parses the flags of the content's heading, then those typed.
func parseFlags(content []byte, typed string) (r reading, err error) {
	r.options.MaxCells = MaxCells
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return r, err
	}
	if rest, ok := bytes.CutPrefix(text, []byte(heading)); ok {
		if end := bytes.IndexAny(rest, "\r\n"); end >= 0 {
			r.options.FirstLine, typed = 2, string(rest[:end])+" "+typed
		}
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	mapflags.Register(flags, &r.options)
	flags.Func("from", "", pointInto(&r.from))
	flags.Func("to", "", pointInto(&r.to))
	words := strings.Fields(typed)
	for i, word := range words {
		words[i] = unquoted(word)
	}
	if err := flags.Parse(words); err != nil {
		return r, err
	}
	if flags.NArg() > 0 {
		return r, fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	r.options.KeepMargin = r.from != nil || r.to != nil
	return r, nil
}

// unquoted drops the quotes that a word copied from a shell may have.
func unquoted(word string) string {
	if last := len(word) - 1; last > 1 && word[0] == word[last] && strings.ContainsRune(`'"`, rune(word[0])) {
		return word[1:last]
	}
	return word
}

func pointInto(points *[]image.Point) func(string) error {
	return func(value string) error {
		xText, yText, _ := strings.Cut(value, ",")
		x, xErr := strconv.Atoi(xText)
		y, yErr := strconv.Atoi(yText)
		if xErr != nil || yErr != nil {
			return errors.New("want X,Y")
		}
		*points = []image.Point{{x, y}}
		return nil
	}
}

// flagsOf returns the flags for the options that [mapio.WriteText] gives.
func flagsOf(opts mapio.Options) (flags []string) {
	if opts.Bedrock != "" {
		flags = append(flags, "--bedrock "+opts.Bedrock)
	}
	for _, c := range slices.Sorted(maps.Keys(opts.Cost)) {
		flags = append(flags, fmt.Sprintf("--cost %c=%g", c, opts.Cost[c]))
	}
	for _, c := range slices.Sorted(maps.Keys(opts.Strength)) {
		flags = append(flags, fmt.Sprintf("--strength %c=%d", c, opts.Strength[c]))
	}
	return flags
}
