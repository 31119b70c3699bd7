package mapio

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadFile reads the map at path, and the files that it names: a ROS map's
// image, or a Tiled map's tilesets. An error in the map starts with the path.
func ReadFile(path string, opts Options) (*Document, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, printableError{err}
	}
	defer file.Close() //nolint:errcheck // It was only read.
	b := &builder{opts: opts, path: path, Document: Document{Files: []string{path}}}
	if err := b.read(file); err != nil {
		return nil, printableError{fmt.Errorf("%s: %w", path, err)}
	}
	return b.document(), nil
}

// Read reads a map from a stream. It never opens a file, so a map that names
// one is an error.
func Read(r io.Reader, opts Options) (*Document, error) {
	b := &builder{opts: opts}
	if err := b.read(r); err != nil {
		return nil, printableError{err}
	}
	return b.document(), nil
}

// document returns a copy, which does not keep the builder's tables alive.
func (b *builder) document() *Document { return new(b.Document) }

func (b *builder) read(r io.Reader) error {
	if err := b.opts.check(); err != nil {
		return err
	}
	data, err := readAll(r, b.opts.byteLimit())
	if err != nil {
		return err
	}
	f := formatOf(data)
	if f != pictureFormat {
		data = withoutEndMark(data)
	}
	if err := b.opts.checkFormat(f); err != nil {
		return err
	}
	switch f {
	case pictureFormat:
		return b.readPicture(data)
	case movingAIFormat:
		return b.readMovingAI(data)
	case rosFormat:
		return b.readROS(data)
	case tiledFormat:
		return b.readTiled(data)
	default:
		return b.readText(data)
	}
}

// readAll reads up to limit bytes, and turns text with a byte order mark into UTF-8.
// It gives up early on what cannot be a map, and takes no more memory for a file than
// the file's size.
func readAll(r io.Reader, limit int64) ([]byte, error) {
	if r == nil {
		return nil, errors.New("the reader is nil")
	}
	tooLong := fmt.Errorf("the input is past the limit of %d bytes", limit)
	size := int64(0)
	if file, ok := r.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			size = info.Size()
		}
	}
	if size > limit {
		return nil, tooLong
	}
	r = transform.NewReader(bufio.NewReaderSize(r, 64<<10), utf.BOMOverride(transform.Nop))
	head, err := io.ReadAll(io.LimitReader(r, headSize))
	if err != nil {
		return nil, err
	}
	if err := refuseForeign(head); err != nil || len(head) < headSize {
		return head, err
	}
	all := io.LimitReader(io.MultiReader(bytes.NewReader(head), r), limit+1)
	var data []byte
	if size > 0 {
		buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
		_, err = buffer.ReadFrom(all)
		data = buffer.Bytes()
	} else {
		data, err = io.ReadAll(all)
	}
	if int64(len(data)) > limit {
		return nil, tooLong
	}
	return data, err
}

// readNamed reads a file that the map names.
func (b *builder) readNamed(name string) ([]byte, error) {
	if b.path == "" {
		return nil, errors.New("it is a separate file, so the map must be given by its path, not as a stream")
	}
	path := filepath.FromSlash(name)
	if !filepath.IsAbs(path) {
		// Join would fold "..", which is wrong behind a symbolic link.
		dir, _ := filepath.Split(b.path)
		path = dir + path
	}
	// Opening a pipe would block, and a device may never end.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // It was only read.
	b.Files = append(b.Files, path)
	return readAll(file, b.opts.byteLimit())
}

// A printableError keeps control characters, which the errors of other packages
// may copy from the input, away from the terminal.
type printableError struct{ error }

func (e printableError) Unwrap() error { return e.error }

func (e printableError) Error() string {
	return strings.Map(func(c rune) rune {
		if unicode.IsGraphic(c) {
			return c
		}
		return ' '
	}, e.error.Error())
}

// quote quotes the beginning of a piece of the input, for a message.
func quote[Text string | []byte](text Text) string {
	const most = 60
	if len(text) > most {
		return strconv.Quote(strings.ToValidUTF8(string(text[:most]), "")) + "…"
	}
	return strconv.Quote(string(text))
}
