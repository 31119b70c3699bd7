package api

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sapper/sapper/internal/ruleflags"
	"github.com/sapper/sapper/mapio"
)

// A saved map is a text map under a heading, whose two lines list flags of sapper solve.
// The playground applies them, and the command's user can copy them. A line is left
// out only if neither needs it.
//
//	// read with --bedrock @ --cost a=3
//	// solve with --break-price 2 --budget 10
//	S.a#
//	@..G
const readHeading, solveHeading = "// read with ", "// solve with "

// MaxSavedBytes is more than any saved map has.
const MaxSavedBytes = 64 * MaxCells

var headingLine = regexp.MustCompile(`^(?:` + readHeading + `|` + solveHeading + `)([^\r\n]*)(?:\r\n|\r|\n)`)

// headingOf returns the flags of the heading, if the content has one.
func headingOf(content []byte) (flags string, lines int) {
	text := decoded(content)
	for ; lines < 2; lines++ {
		match := headingLine.FindSubmatch(text)
		if match == nil {
			break
		}
		flags, text = flags+" "+string(match[1]), text[len(match[0]):]
	}
	return flags, lines
}

// decoded leaves it to the map's reader to report bytes that are no text.
func decoded(content []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return text
}

// IsSaved reports whether the input opens with the heading of a saved map. It consumes nothing.
func IsSaved(in *bufio.Reader) bool {
	head, _ := in.Peek(64) // It is short if the input is.
	text := decoded(head)
	return bytes.HasPrefix(text, []byte(readHeading)) || bytes.HasPrefix(text, []byte(solveHeading))
}

// OpenSaved returns the scene of a map that the playground saved.
func OpenSaved(ctx context.Context, content []byte) (*Opened, error) {
	r, err := parseFlags(content, "")
	if err != nil {
		return nil, fmt.Errorf("its heading: %w", err)
	}
	doc, err := mapio.Read(bytes.NewReader(content), r.options)
	if err != nil {
		return nil, err
	}
	return r.open(ctx, doc)
}

func (w *world) savedMap(ctx context.Context) string {
	rows, flags := w.drawing()
	for _, l := range w.Links {
		flags = append(flags, fmt.Sprintf("--link %d,%d,%d,%d,%s,%d", l.From.X, l.From.Y, l.To.X, l.To.Y, decimal(l.Length), l.Price))
	}
	for _, wall := range w.thinWallsInEffect() {
		flags = append(flags, fmt.Sprintf("--thin-wall %d,%d,%d,%d", wall[0].X, wall[0].Y, wall[1].X, wall[1].Y))
	}
	var text strings.Builder
	if len(flags) > 0 {
		fmt.Fprintln(&text, readHeading+strings.Join(flags, " "))
	}
	if !w.hasDefaultRules(ctx) {
		fmt.Fprintln(&text, solveHeading+strings.Join(ruleflags.Write(w.terms()), " "))
	}
	return text.String() + rows
}

// hasDefaultRules reports whether the page would open the map with the scene's rules, and the command give the same
// answer with no flags. The command breaks no wall, which is a budget of 0, but takes a link at any price.
func (w *world) hasDefaultRules(ctx context.Context) bool {
	opening := openingRules()
	isOpening := w.Rules.Question == opening.Question && reflect.DeepEqual(w.Rules.inEffect(), opening.inEffect())
	if !isOpening || w.budget != 0 || w.terms().PricedLinks {
		return false
	}
	budget, err := w.openingBudget(ctx)
	return err == nil && *budget == 0
}
