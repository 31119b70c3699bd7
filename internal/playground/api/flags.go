package api

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/mapflags"
	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

// A reading is the command's flags for a map, parsed.
type reading struct {
	options  mapio.Options
	from, to []image.Point
	passages mapflags.Passages
	rules    ruleflags.Flags
}

// parseFlags parses the flags of the content's heading, then those typed.
func parseFlags(content []byte, typed string) (*reading, error) {
	r := &reading{options: mapio.Options{MaxCells: MaxCells, Oblong: true}} // so that open can name what the page lacks
	saved, lines := headingOf(content)
	if lines > 0 {
		r.options.FirstLine = lines + 1
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	mapflags.Register(flags, &r.options)
	r.passages.Register(flags)
	r.rules.Register(flags)
	r.rules.RegisterQuestion(flags, ruleflags.Cheapest, "")
	r.rules.RegisterQuestion(flags, ruleflags.Tradeoffs, "")
	flags.String("heights", "", "")
	flags.Func("from", "", pointInto(&r.from))
	flags.Func("to", "", pointInto(&r.to))
	words := append(wordsOf(saved), wordsOf(typed)...)
	if len(words) >= mostWords {
		return nil, errors.New("there are too many flags")
	}
	if err := flags.Parse(words); err != nil {
		return nil, inPlainWords(err)
	}
	if flags.Changed("heights") {
		return nil, noSuchFlag("heights")
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("%q is not a flag", flags.Arg(0))
	}
	r.options.KeepMargin, r.options.Marks = r.from != nil || r.to != nil, r.passages.Marks()
	return r, nil
}

// inPlainWords rewords the errors that name a package of Go's.
func inPlainWords(err error) error {
	if errors.Is(err, pflag.ErrHelp) {
		return errors.New("for a list of the flags, run sapper solve --help")
	}
	invalid, ok := errors.AsType[*pflag.InvalidValueError](err)
	if !ok || !errors.As(err, new(*strconv.NumError)) {
		return err
	}
	want := "a number"
	if invalid.GetFlag().NoOptDefVal != "" { // It is a switch.
		want = "true or false"
	}
	return fmt.Errorf("invalid argument %q for %q flag: want %s", invalid.GetValue(), "--"+invalid.GetFlag().Name, want)
}

var (
	quoted = regexp.MustCompile(`'[^']+'|"[^"]+"`)
	word   = regexp.MustCompile(`(?:` + quoted.String() + `|\S)+`)
)

// wordsOf splits flags as a shell would. A backslash or a lone quote stays as it
// is, since either may be a character of a map.
func wordsOf(flags string) []string {
	words := word.FindAllString(flags, mostWords)
	for i := range words {
		words[i] = quoted.ReplaceAllStringFunc(words[i], func(q string) string { return q[1 : len(q)-1] })
	}
	return words
}

// mostWords is more than the flags of any scene have. It bounds the memory that they take.
const mostWords = 16 * maxList

func parsePoint(text string) (Point, error) {
	xText, yText, _ := strings.Cut(text, ",")
	x, xErr := strconv.Atoi(xText)
	y, yErr := strconv.Atoi(yText)
	if xErr != nil || yErr != nil {
		return Point{}, errors.New("want X,Y")
	}
	return Point{x, y}, nil
}

func pointInto(points *[]image.Point) func(string) error {
	return func(text string) error {
		p, err := parsePoint(text)
		*points = []image.Point{image.Point(p)}
		return err
	}
}

func parsePoints(flag string, text mapflags.TwoPoints) ([2]Point, error) {
	first, firstErr := parsePoint(text.First)
	second, secondErr := parsePoint(text.Second)
	if firstErr != nil || secondErr != nil {
		return [2]Point{}, fmt.Errorf("%s %s,%s: want whole numbers", flag, text.First, text.Second)
	}
	return [2]Point{first, second}, nil
}

func (r *reading) addPassagesTo(s *Scene) error {
	links, linksErr := mapflags.ReadAll("--link", r.passages.Links, false, mapflags.Numbers.Link)
	thinWalls, wallsErr := mapflags.ReadAll("--thin-wall", r.passages.ThinWalls, false, mapflags.Numbers.Ends)
	if err := cmp.Or(linksErr, wallsErr); err != nil {
		return err
	}
	for _, l := range links {
		ends, err := parsePoints("--link", l.TwoPoints)
		if err != nil {
			return err
		}
		l.From, l.To = image.Point(ends[0]), image.Point(ends[1])
		s.Links = append(s.Links, linkOnPage(l.Link))
	}
	for _, text := range thinWalls {
		wall, err := parsePoints("--thin-wall", text)
		if err != nil {
			return err
		}
		s.ThinWalls = append(s.ThinWalls, wall)
	}
	return nil
}
