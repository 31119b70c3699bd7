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
	"slices"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// Straighten returns a module that does the same as one that Go has built.
func Straighten(module []byte) ([]byte, error) {
	return wire.RewriteFunctions(module, func(code []wire.Instruction) []byte {
		if f, ok := parse(code); ok {
			return f.code()
		}
		return slices.Concat(code...)
	})
}
