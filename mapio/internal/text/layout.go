package text

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"

	"github.com/sapper/sapper/mapio/internal/input"
)

// quotedLength returns the length of the quoted string that opens text, or 0.
func quotedLength(text []byte) int {
	if len(text) == 0 || text[0] != '"' && text[0] != '\'' {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case text[0]:
			return i + 1
		}
	}
	return 0
}

func isQuoted(text []byte) bool { return len(text) > 0 && quotedLength(text) == len(text) }

// unquote returns the content of a quoted string, and any other text as it is.
func unquote(text []byte) []byte {
	if !isQuoted(text) {
		return text
	}
	if input.Contains(text, '\\') {
		var content string
		if json.Unmarshal(text, &content) == nil {
			return []byte(content)
		}
	}
	return text[1 : len(text)-1]
}

// cutCell returns the first cell of a row, still quoted. The separator ' ' stands
// for any run of spaces and tabs. After the last cell, rest is nil.
func cutCell(row []byte, separator byte) (cell, rest []byte) {
	for len(row) > 0 && (row[0] == ' ' || row[0] == '\t' && separator != '\t') {
		row = row[1:]
	}
	for end := quotedLength(row); end < len(row); end++ {
		if c := row[end]; c == separator || c == '\t' && separator == ' ' {
			return input.TrimRight(row[:end]), row[end+1:]
		}
	}
	return input.TrimRight(row), nil
}

// A layout says how a row of text divides into cells.
type layout struct {
	separator byte // 0 for a character a cell
	drawing   bool // spaces are floor, and a short row is filled up with them
	keepEnds  bool // spaces or empty cells at the end of a row count
}

// trimEnd drops what follows the row's last cell.
func (l layout) trimEnd(row []byte) []byte {
	switch {
	case l.keepEnds && l.separator != ' ':
		return row
	case l.separator == 0:
		return input.TrimRight(row)
	}
	for {
		row = bytes.TrimRight(row, " \t"+string(rune(l.separator)))
		shorter, found := bytes.CutSuffix(row, []byte{l.separator, '"', '"'})
		if !found {
			return row
		}
		row = shorter
	}
}

// count returns the number of cells in a row.
func (l layout) count(row []byte) int {
	if row = l.trimEnd(row); l.separator == 0 {
		return utf8.RuneCount(row)
	}
	n := 0
	for ; row != nil; n++ {
		_, row = cutCell(row, l.separator)
	}
	return n
}
