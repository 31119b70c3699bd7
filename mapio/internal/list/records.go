// Package list reads lists of queries and of points. It reads them as streams, so a list
// takes no more memory than its caller keeps.
package list

import (
	"bufio"
	"bytes"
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
		case len(bytes.Trim(text, " \t,;")) == 0:
		case text[0] == '#' && !spreadsheetError().Match(text):
			err = reader.comment(whole)
		case len(text) > input.HeadSize:
			err = errors.New("the line is too long for a " + what)
		case text[0] == '#':
			err = fmt.Errorf("%s opens with a spreadsheet's error, not a number", input.Quote(text))
		default:
			err = reader.record(whole, number)
		}
		if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: the line is too long for a %s", number, what)
	}
	return lines.Err()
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
