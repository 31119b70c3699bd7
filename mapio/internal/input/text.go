package input

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Pattern compiles on first use, so that importing a reader costs nothing.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// Head returns as much of the data as tells its format.
func Head(data []byte) []byte { return data[:min(len(data), HeadSize)] }

// WithoutEndMark drops the Ctrl-Z that ends a text file from DOS.
func WithoutEndMark(text []byte) []byte { return bytes.TrimSuffix(text, []byte("\x1a")) }

// Trim drops spaces and tabs at both ends.
func Trim(text []byte) []byte { return bytes.Trim(text, " \t") }

// TrimLeft drops them at the beginning.
func TrimLeft(text []byte) []byte { return bytes.TrimLeft(text, " \t") }

// TrimRight drops them at the end.
func TrimRight(text []byte) []byte { return bytes.TrimRight(text, " \t") }

// Contains reports whether c is in the text.
func Contains(text []byte, c byte) bool { return bytes.IndexByte(text, c) >= 0 }

// HasPrefix reports whether the data opens with the prefix.
func HasPrefix(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// AllDigits reports whether the text has nothing but 0 to 9.
func AllDigits(text []byte) bool { return len(bytes.TrimLeft(text, "0123456789")) == 0 }

// ErrNotANumber ends a sentence that opens with the text at fault.
var ErrNotANumber = errors.New("is not a number")

// ParseFinite reads a number that is neither infinity nor NaN.
func ParseFinite(text string) (float64, error) {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
		return 0, fmt.Errorf("%s %w", Quote(text), ErrNotANumber)
	}
	return value, nil
}

// Quote quotes the beginning of a piece of the input, for a message.
func Quote[Text string | []byte](text Text) string {
	return strconv.Quote(Shorten(text))
}

// Shorten returns that beginning, unquoted.
func Shorten[Text string | []byte](text Text) string {
	const most = 60
	if len(text) > most {
		return strings.ToValidUTF8(string(text[:most]), "") + "…"
	}
	return string(text)
}

// QuoteAll lists the first few dozen names.
func QuoteAll(names []string) string {
	const most = 40
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}
