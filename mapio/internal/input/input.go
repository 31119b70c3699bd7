// Package input holds what the readers of all formats need to take a file in: its
// bytes within the limits, its lines, and quotations of it for messages.
package input

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// HeadSize is how many bytes tell a file's format.
const HeadSize = 8 << 10

// A Memory counts what one reading takes. Readers ask it before any allocation that grows
// with the input, since Go cannot recover from one that the system refuses.
type Memory struct {
	Limit int64 // at 0 there is none
	taken int64
}

// Take counts some bytes, or refuses them.
func (m *Memory) Take(bytes int64) error {
	if m.taken += bytes; m.Limit > 0 && m.taken > m.Limit {
		return fmt.Errorf("the input is too large for the %.4g MiB of memory that is left", float64(m.Limit)/(1<<20))
	}
	return nil
}

// Release undoes a Take, once the bytes are garbage.
func (m *Memory) Release(bytes int64) { m.taken -= bytes }

// Open returns the content of r, with any text that has a byte order mark turned into UTF-8,
// and its size if it is a file. The content fails to read past the limit. Open gives up at once
// if check refuses the first bytes.
func Open(r io.Reader, limit int64, check func(head []byte) error) (content io.Reader, size int64, err error) {
	if r == nil {
		return nil, 0, errors.New("the reader is nil")
	}
	if file, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	r = transform.NewReader(bufio.NewReaderSize(r, 64<<10), utf.BOMOverride(transform.Nop))
	head, err := io.ReadAll(io.LimitReader(r, HeadSize))
	if err == nil {
		err = check(head)
	}
	limited := &limitedReader{Reader: io.MultiReader(bytes.NewReader(head), r), limit: limit}
	if err == nil {
		err = limited.check(size)
	}
	return limited, size, err
}

// A limitedReader fails where an [io.LimitedReader] would pretend that the input has ended.
type limitedReader struct {
	io.Reader
	limit, count int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	l.count += int64(n)
	return n, cmp.Or(l.check(l.count), err)
}

func (l *limitedReader) check(size int64) error {
	if size > l.limit {
		return fmt.Errorf("the input is past the limit of %d bytes", l.limit)
	}
	return nil
}

// ReadAll is [Open], and then reads everything. A file takes no more memory than its size.
// A stream takes twice that for a moment, when its pieces are joined.
func ReadAll(r io.Reader, limit int64, memory *Memory, check func(head []byte) error) ([]byte, error) {
	content, size, err := Open(r, limit, check)
	if err != nil {
		return nil, err
	}
	var pieces [][]byte
	var total int64
	for next := size + bytes.MinRead; err == nil; next = min(total, 4<<20) {
		if err := memory.Take(next); err != nil {
			return nil, err
		}
		piece, n := make([]byte, next), 0
		for n < len(piece) && err == nil { // io.ReadFull would report the end as it does a stream that is cut short.
			var read int
			read, err = content.Read(piece[n:])
			n += read
		}
		pieces, total = append(pieces, piece[:n]), total+int64(n)
	}
	switch {
	case !errors.Is(err, io.EOF):
		return nil, err
	case len(pieces) == 1:
		return pieces[0], nil
	}
	defer memory.Release(total)
	if err := memory.Take(total); err != nil {
		return nil, err
	}
	return bytes.Join(pieces, nil), nil
}
