// Package list reads lists of queries and of points. It reads them as streams, so a list
// takes no more memory than its caller keeps.
package list

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/sapper/sapper/mapio/internal/input"
)

// MaxBytes is the limit on a list's size.
const MaxBytes = 1 << 28

const maxCommentBytes = 1 << 24

var spreadsheetError = input.Pattern(`^#([A-Z/0]+[!?]|N/A)[,;\t]`)

// A lineReader takes the lines of a list that are not blank.
type lineReader interface {
	comment(text []byte) error
	record(text []byte, number int) error
	end() error
}

// readLines adds the line's number to an error. It is given what a line holds, for messages.
func readLines(r io.Reader, what string, reader lineReader) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxCommentBytes)
	lines.Split(new(splitter).split)
	number := 1
	for ; lines.Scan(); number++ {
		var err error
		whole := input.WithoutEndMark(lines.Bytes()) // A tab at its edge may part an empty field.
		switch text := input.Trim(whole); {
		case lines.Err() != nil: // The last line is cut short.
			return lines.Err()
		case len(bytes.Trim(text, " \t,;")) == 0, input.HasPrefix(text, "```"): // A fence is from Markdown.
		case text[0] == '#' && !spreadsheetError().Match(text):
			err = reader.comment(whole)
		case len(text) > input.HeadSize:
			err = errors.New("the line is too long for a " + what)
		case text[0] == '#':
			err = fmt.Errorf("%s opens with a spreadsheet's error, not a number", input.Quote(text))
		case endsInQuotes(text):
			var more int
			if whole, more, err = joinQuoted(whole, lines); err == nil {
				err = reader.record(whole, number)
			}
			if err == nil {
				number += more
			}
		default:
			err = reader.record(whole, number)
		}
		if _, hasLine := errors.AsType[lineError](err); hasLine {
			return err
		} else if err != nil {
			return lineError{fmt.Errorf("line %d: %w", number, err)}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: the line is too long for a %s", number, what)
	}
	return cmp.Or(lines.Err(), reader.end())
}

// A lineError has the number of its line in its message.
type lineError struct{ error }

func (e lineError) Unwrap() error { return e.error }

var openQuote = input.Pattern(`^(("([^"]|"")*"|[^",;\t#][^,;\t#]*|)[,;\t])*"([^"]|"")*$`)

// endsInQuotes reports whether a line ends within a quoted field, as a spreadsheet writes a cell of several lines.
func endsInQuotes(text []byte) bool {
	return bytes.Count(text, []byte(`"`))%2 == 1 && openQuote().Match(text)
}

// joinQuoted adds the lines up to the end of such a field, and counts them.
func joinQuoted(first []byte, lines *bufio.Scanner) (whole []byte, count int, err error) {
	for whole = bytes.Clone(first); endsInQuotes(input.Trim(whole)); count++ {
		if len(whole) > input.HeadSize || !lines.Scan() {
			return nil, 0, errors.New("a quotation mark is never closed")
		}
		whole = append(append(whole, ' '), lines.Bytes()...)
	}
	return whole, count, nil
}

// A splitter is [bufio.ScanLines] for any ending, even the CR CR LF of a file converted twice.
type splitter struct {
	searched int // so that a long line is not searched again after each read
}

func (s *splitter) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	const longest = "\r\r\n"
	end := len(data)
	if i := bytes.IndexAny(data[s.searched:], "\r\n"); i >= 0 {
		end = s.searched + i
	}
	if len(data) == 0 || len(data)-end < len(longest) && !input.Contains(data[end:], '\n') && !atEOF {
		s.searched = end
		return 0, nil, nil
	}
	s.searched = 0
	for _, ending := range []string{longest, "\r\n"} {
		if input.HasPrefix(data[end:], ending) {
			return end + len(ending), data[:end], nil
		}
	}
	return min(end+1, len(data)), data[:end], nil
}
