// Package jumps makes the jumps in Go's WebAssembly direct.
//
// Go must be able to resume a function after any call, so it compiles each as a loop round a table of its basic
// blocks. Every jump, even that of an if, stores the number of a block and goes back through that table:
//
//	block            to leave by, when the goroutine is switched
//	  loop
//	    block block block
//	      local.get PC; br_table
//	    end  (block 0)
//	    end  (block 1)   i32.const 0; local.set PC; br loop
//	    end  (block 2)
//	  end
//	end
//
// No host sees through that. Here a jump forward becomes a plain branch, and a loop in which nothing can resume becomes
// a loop. The table serves only to enter, to resume, and to go round the other loops. A function of any other shape is left as it is.
package jumps

import (
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	headerSize  = 8
	codeSection = 10
)

// Straighten returns a module that does the same as one that Go has built.
func Straighten(module []byte) (straightened []byte, err error) {
	if len(module) < headerSize || string(module[:4]) != "\x00asm" {
		return nil, errors.New("not a WebAssembly module")
	}
	straightened = append(straightened, module[:headerSize]...)
	for in := (reader{rest: module[headerSize:]}); len(in.rest) > 0; {
		id, content := in.byte(), in.sized()
		if id == codeSection {
			content, err = straightenCode(content)
		}
		if err = errors.Join(in.err, err); err != nil {
			return nil, err
		}
		straightened = appendSized(append(straightened, id), content)
	}
	return straightened, nil
}

func straightenCode(section []byte) ([]byte, error) {
	in := reader{rest: section}
	count := in.number()
	out := binary.AppendUvarint(nil, count)
	for i := range count {
		body := in.sized()
		locals, code, err := readBody(body)
		if err = errors.Join(in.err, err); err != nil {
			return nil, fmt.Errorf("function %d: %w", i, err)
		}
		if f, ok := parse(code); ok {
			body = f.appendTo(locals)
		}
		out = appendSized(out, body)
	}
	return out, nil
}

func appendSized(to, content []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(content))), content...)
}
