package judge

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/sapper/sapper"
)

// maxLine holds the widest row with a space after each digit.
const maxLine = 2*sapper.MaxSide + 1024

// lines yields the lines that are not blank, and knows their numbers.
type lines struct {
	scanner *bufio.Scanner
	line    []byte
	number  int // of line
	scanned int
	err     error
}

func newLines(r io.Reader) *lines {
	// Windows PowerShell redirects output to a file as UTF-16.
	l := &lines{scanner: bufio.NewScanner(transform.NewReader(r, utf.BOMOverride(transform.Nop)))}
	l.scanner.Buffer(make([]byte, 64<<10), maxLine)
	l.scanner.Split(splitLines)
	return l
}

func (l *lines) next() bool {
	for l.scanner.Scan() {
		l.scanned++
		if line := l.scanner.Bytes(); len(bytes.TrimLeftFunc(line, isBlank)) > 0 {
			l.line, l.number = line, l.scanned
			return true
		}
	}
	if err := l.scanner.Err(); errors.Is(err, bufio.ErrTooLong) {
		l.err = fmt.Errorf("line %d: the line is past the limit of %d cells a side", l.scanned+1, sapper.MaxSide)
	} else if err != nil {
		l.err = fmt.Errorf("line %d: %w", l.scanned+1, err)
	}
	return false
}

func (l *lines) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", l.number, fmt.Sprintf(format, args...))
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	line, _, ended := bytes.Cut(data, []byte{'\n'})
	if cr := bytes.IndexByte(line, '\r'); cr >= 0 && cr < len(line)-1 {
		return cr + 1, line[:cr], nil
	}
	if ended || atEOF && len(data) > 0 {
		return min(len(line)+1, len(data)), bytes.TrimSuffix(line, []byte{'\r'}), nil
	}
	return 0, nil, nil
}

// isBlank also takes what comes along unseen from an editor or a web page: the
// zero-width spaces, and the Ctrl-Z that ends a DOS file.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' || r == '\x1a'
}
