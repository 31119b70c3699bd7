// Package console holds what all of the command's parts share in talking to their user: notes, errors and terminals.
package console

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// A CheckedWriter remembers its first error, so that no command can report
// success after losing output.
type CheckedWriter struct {
	io.Writer
	Err error
}

func (w *CheckedWriter) Write(p []byte) (n int, err error) {
	if w.Err == nil {
		n, w.Err = w.Writer.Write(p)
	}
	return n, w.Err
}

// TerminalOf returns the file behind a stream if it is a terminal, or else nil.
func TerminalOf(stream any) *os.File {
	if checked, ok := stream.(*CheckedWriter); ok {
		stream = checked.Writer
	}
	if f, ok := stream.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

// Notef prints a remark that is no part of the result.
func Notef(cmd *cobra.Command, format string, args ...any) {
	cmd.PrintErrln("note:", Printable(fmt.Sprintf(format, args...)))
}

// Printable escapes what a terminal would obey rather than show, since messages
// quote users' files.
func Printable(s string) string {
	var b strings.Builder
	for _, r := range s {
		if unicode.IsGraphic(r) || r == '\n' || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}
