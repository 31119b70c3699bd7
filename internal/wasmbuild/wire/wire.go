// Package wire reads and writes the numbers and the sections of WebAssembly's binary format.
package wire

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

// The numbers of some sections.
const (
	CodeSection = 10
	DataSection = 11
)

// Rewrite returns a module in which one section has been changed, or left out if the change returns nil.
func Rewrite(module []byte, section byte, change func(content []byte) ([]byte, error)) ([]byte, error) {
	const header = "\x00asm\x01\x00\x00\x00"
	in, out := Reader{Rest: module}, []byte(header)
	if string(in.Take(uint64(len(header)))) != header {
		return nil, errors.New("not a WebAssembly module")
	}
	for len(in.Rest) > 0 {
		id, content := in.Byte(), in.Sized()
		err := in.Err
		if id == section && err == nil {
			content, err = change(content)
		}
		if err != nil {
			return nil, err
		}
		if content != nil {
			out = AppendSized(append(out, id), content)
		}
	}
	return out, nil
}

// A Reader keeps its first error, and has nothing left after that.
type Reader struct {
	Rest []byte
	Err  error
}

// Fail notes an error.
func (r *Reader) Fail(err error) {
	if r.Err == nil {
		r.Rest, r.Err = nil, err
	}
}

// Take returns so many bytes.
func (r *Reader) Take(count uint64) (taken []byte) {
	if count > uint64(len(r.Rest)) {
		r.Fail(io.ErrUnexpectedEOF)
		return nil
	}
	taken, r.Rest = r.Rest[:count], r.Rest[count:]
	return taken
}

// Byte returns one.
func (r *Reader) Byte() byte {
	if taken := r.Take(1); taken != nil {
		return taken[0]
	}
	return 0
}

// Number reads one in LEB128. Only one that is not negative comes out right.
func (r *Reader) Number() uint64 {
	length := 1 + slices.IndexFunc(r.Rest, func(b byte) bool { return b < 0x80 })
	if length == 0 {
		r.Fail(io.ErrUnexpectedEOF)
	}
	n, _ := binary.Uvarint(r.Take(uint64(length)))
	return n
}

// Sized reads bytes that follow their count.
func (r *Reader) Sized() []byte { return r.Take(r.Number()) }

// AppendSized writes bytes after their count.
func AppendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}

// AppendSigned writes a number that is not negative, in the LEB128 that has a sign.
func AppendSigned(to []byte, n int) []byte {
	for ; n >= 0x40; n >>= 7 {
		to = append(to, byte(n)|0x80)
	}
	return append(to, byte(n))
}
