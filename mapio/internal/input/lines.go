package input

import (
	"bytes"
	"fmt"
	"iter"
	"slices"
)

// A Line is a piece of the input, with the number of the line where it starts.
type Line struct {
	Text   []byte
	Number int
	Offset int // in the input
}

// EachLine yields the lines that are not empty, whatever their endings.
func EachLine(data []byte) iter.Seq[Line] {
	return func(yield func(Line) bool) {
		for number, start := 0, 0; start < len(data); {
			upToLF := before(data[start:], '\n')
			end := start + len(bytes.TrimRight(upToLF, "\r"))
			for offset := start; offset <= end; {
				text := before(data[offset:end], '\r')
				if number++; len(text) > 0 && !yield(Line{text, number, offset}) {
					return
				}
				offset += len(text) + 1
			}
			start += len(upToLF) + 1
		}
	}
}

// before returns the text up to the first c, or all of it.
func before(text []byte, c byte) []byte {
	if i := bytes.IndexByte(text, c); i >= 0 {
		return text[:i]
	}
	return text
}

// Lines is a list of lines that takes [LineBytes] for each, since a map may have millions.
type Lines struct {
	data  []byte
	spans []span
	view  func([]byte) []byte // unless nil, what a line's text passes through when it is read
}

type span struct{ offset, length, number uint32 }

// LineBytes is the size of a span.
const LineBytes = 12

// Split lists what [EachLine] yields, for data of less than 4 GiB.
func Split(data []byte, limit int, memory *Memory) (Lines, error) {
	count := 0
	for range EachLine(data) {
		if count++; count > limit {
			return Lines{}, fmt.Errorf("the input is past the limit of %d lines", limit)
		}
	}
	if err := memory.Take(LineBytes * int64(count)); err != nil {
		return Lines{}, err
	}
	lines := Lines{data: data, spans: make([]span, 0, count)}
	for l := range EachLine(data) {
		lines.Add(l.Offset, l.Offset+len(l.Text), l.Number)
	}
	return lines, nil
}

// None returns an empty list over the same input, with room for some lines.
func (ls Lines) None(room int) Lines { return Lines{ls.data, make([]span, 0, room), ls.view} }

// Add appends the piece of the input between two offsets.
func (ls *Lines) Add(start, end, number int) {
	ls.spans = append(ls.spans, span{uint32(start), uint32(end - start), uint32(number)})
}

// Len returns the number of lines.
func (ls Lines) Len() int { return len(ls.spans) }

// At returns the ith line.
func (ls Lines) At(i int) Line {
	s := ls.spans[i]
	text := ls.data[s.offset:][:s.length:s.length]
	if ls.view != nil {
		text = ls.view(text)
	}
	return Line{text, int(s.number), int(s.offset)}
}

// Last returns the last line.
func (ls Lines) Last() Line { return ls.At(ls.Len() - 1) }

// All yields each line, with its index.
func (ls Lines) All() iter.Seq2[int, Line] {
	return func(yield func(int, Line) bool) {
		for i := range ls.Len() {
			if !yield(i, ls.At(i)) {
				return
			}
		}
	}
}

// From drops the lines before the ith.
func (ls Lines) From(i int) Lines { return Lines{ls.data, ls.spans[i:], ls.view} }

// Before drops the lines from the ith on.
func (ls Lines) Before(i int) Lines { return Lines{ls.data, ls.spans[:i], ls.view} }

// Through returns the same lines, with a change made to the text of each.
func (ls Lines) Through(change func([]byte) []byte) Lines {
	if earlier := ls.view; earlier != nil {
		return Lines{ls.data, ls.spans, func(text []byte) []byte { return change(earlier(text)) }}
	}
	return Lines{ls.data, ls.spans, change}
}

// Index returns the index of the first line that passes the test, or -1.
func (ls Lines) Index(test func(Line) bool) int {
	for i, l := range ls.All() {
		if test(l) {
			return i
		}
	}
	return -1
}

// Any reports whether some line passes the test.
func (ls Lines) Any(test func(Line) bool) bool { return ls.Index(test) >= 0 }

// Every reports whether all do.
func (ls Lines) Every(test func(Line) bool) bool {
	return !ls.Any(func(l Line) bool { return !test(l) })
}

// Keep returns those that do. It takes memory only if some do not.
func (ls Lines) Keep(test func(Line) bool, memory *Memory) (Lines, error) {
	if ls.Every(test) {
		return ls, nil
	}
	if err := memory.Take(LineBytes * int64(ls.Len())); err != nil {
		return Lines{}, err
	}
	kept := ls.None(ls.Len())
	for i, l := range ls.All() {
		if test(l) {
			kept.spans = append(kept.spans, ls.spans[i])
		}
	}
	return kept, nil
}

// Numbered returns the lines with the numbers from first to last, empty ones too.
func (ls Lines) Numbered(first, last int, memory *Memory) (Lines, error) {
	count := last - first + 1
	start := slices.IndexFunc(ls.spans, func(s span) bool { return int(s.number) >= first })
	if start >= 0 && start+count <= ls.Len() && ls.At(start+count-1).Number == last {
		return ls.From(start).Before(count), nil
	}
	if err := memory.Take(LineBytes * int64(count)); err != nil {
		return Lines{}, err
	}
	all := ls.None(count)
	for number := first; number <= last; number++ {
		all.Add(0, 0, number)
	}
	for _, s := range ls.spans {
		if number := int(s.number); number >= first && number <= last {
			all.spans[number-first] = s
		}
	}
	return all, nil
}
