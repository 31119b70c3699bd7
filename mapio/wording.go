package mapio

import "github.com/sapper/sapper/internal/advice"

// A Setting is an option that an error or a note names, often as a way to mend the reading:
//
//	struct {
//		// Option is the name of a field of Options. It may also be "World", for a
//		// list of points, or "Budget", which is given to a search.
//		Option string
//		// Value is nil if the message gives none. Otherwise it is true, an int,
//		// a float64, a string, or a slice of one of the last three.
//		Value any
//	}
//
// Messages spell these as Go does. A program with flags or menus of its own can
// spell them its way, by [Reword] and [Document.NotesIn].
type Setting = advice.Setting

// Reword returns an error that wraps err, and in whose message the wording spells the
// options. That is given settings that are to be made together.
func Reword(err error, wording func([]Setting) string) error { return advice.Reword(err, wording) }

// NotesIn returns the notes of a document that was read, with the options spelled as in [Reword].
func (d *Document) NotesIn(wording func([]Setting) string) (notes []string) {
	for _, note := range d.notes {
		notes = append(notes, note.In(wording))
	}
	return notes
}
