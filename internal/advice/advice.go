// Package advice lets a message name an option without spelling it. The same option is a field in
// Go, a flag of the command and a keyword in Python, so each front end gives its own [Wording].
package advice

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// A Wording spells some settings that are to be made together.
type Wording = func([]Setting) string

// A Text is a message that may name options. The zero Text is empty.
type Text struct {
	format string
	args   []any
}

// Textf is [fmt.Sprintf], but leaves each [Option], [Settings] and Text among the arguments to be worded later.
// Nothing else in the text is a control character.
func Textf(format string, args ...any) Text {
	t := Text{format, slices.Clone(args)}
	for i, arg := range args {
		switch arg := arg.(type) {
		case error:
			t.args[i] = PrintableError(arg)
		case string:
			t.args[i] = Printable(arg)
		case []byte:
			t.args[i] = Printable(string(arg))
		}
	}
	return t
}

// IsEmpty reports whether the text is the zero Text.
func (t Text) IsEmpty() bool { return t.format == "" }

// String words the text for a Go program.
func (t Text) String() string { return t.In(Go) }

// In words the text.
func (t Text) In(wording Wording) string {
	args := slices.Clone(t.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Option:
			args[i] = wording([]Setting{{Option: string(arg)}})
		case Settings:
			args[i] = wording(arg)
		case Text:
			args[i] = arg.In(wording)
		case error:
			args[i] = Reword(arg, wording)
		}
	}
	return fmt.Errorf(t.format, args...).Error()
}

// Errorf is [Textf] for an error. It wraps the errors among the arguments.
func Errorf(format string, args ...any) error { return &textError{Textf(format, args...)} }

type textError struct{ text Text }

func (e *textError) Error() string { return e.text.String() }

func (e *textError) Unwrap() (causes []error) {
	for _, arg := range e.text.args {
		if cause, ok := arg.(error); ok {
			causes = append(causes, cause)
		}
	}
	return causes
}

// Reword returns an error that wraps err, with the options that it names in another wording.
func Reword(err error, wording Wording) error {
	advising, ok := errors.AsType[*textError](err)
	if !ok {
		return err
	}
	// Whatever wraps that error has copied its message.
	return retold{strings.Replace(err.Error(), advising.Error(), advising.text.In(wording), 1), err}
}

// PrintableError returns an error that wraps err, with a [Printable] message.
func PrintableError(err error) error { return retold{Printable(err.Error()), err} }

type retold struct {
	message string
	cause   error
}

func (e retold) Error() string { return e.message }
func (e retold) Unwrap() error { return e.cause }

// Printable keeps control characters, which a message may have copied from its input, away from the terminal.
func Printable(message string) string {
	return strings.Map(func(c rune) rune {
		if strconv.IsGraphic(c) { // whose tables fmt has linked already, unlike those of package unicode
			return c
		}
		return ' '
	}, message)
}
