package jumps

import (
	"encoding/binary"
	"slices"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// A label is a block or a loop that has begun and not ended. It leads to a segment, or is one of these.
const (
	tableLoop = -3
	trap      = -4 // for a PC that cannot be
)

type writer struct {
	*function
	out    []byte
	labels []int
}

func (f *function) code() []byte {
	w := writer{function: f, out: slices.Concat(f.before...), labels: []int{outside}}
	nodes := f.arrange()
	// At the head of a loop the host looks whether it should stop, even if nothing goes round.
	opening := byte(wire.Block)
	if f.goesRoundByTable {
		opening = wire.Loop
	}
	w.begin(opening, tableLoop)
	w.write(nodes, true)
	w.end()
	return append(w.out, slices.Concat(f.after...)...)
}

func (w *writer) begin(opcode byte, label int) {
	w.out, w.labels = append(w.out, opcode, wire.NoResult), append(w.labels, label)
}

func (w *writer) end() { w.out, w.labels = append(w.out, wire.End), w.labels[:len(w.labels)-1] }

// depthOf returns the operand of a branch to the innermost label for something.
func (w *writer) depthOf(label int) uint64 {
	depth := 0
	for w.labels[len(w.labels)-1-depth] != label {
		depth++
	}
	return uint64(depth)
}

// write lays out some nodes. Each but the first of a loop has a block that ends just before it.
func (w *writer) write(nodes []node, withTable bool) {
	for i, n := range slices.Backward(nodes) {
		if i > 0 || withTable {
			w.begin(wire.Block, n.segment)
		}
	}
	if withTable {
		w.writeTable()
	}
	for i, n := range nodes {
		if i > 0 || withTable {
			w.end()
		}
		if n.body != nil {
			w.begin(wire.Loop, n.segment)
			w.write(n.body, false)
			w.end()
			continue
		}
		steps := w.segments[n.segment].steps
		if last := steps[len(steps)-1]; i+1 < len(nodes) && last.to == nodes[i+1].segment && !last.byTable {
			steps = steps[:len(steps)-1]
		}
		w.writeSteps(steps)
	}
}

// writeTable first tries the usual way in.
func (w *writer) writeTable() {
	w.out = binary.AppendUvarint(append(w.out, wire.LocalGet, 0, wire.I32EqualsZero, wire.BrIf), w.depthOf(w.table[0]))
	w.begin(wire.Block, trap)
	w.out = binary.AppendUvarint(append(w.out, wire.LocalGet, 0, wire.BrTable), uint64(len(w.table)-1))
	for _, to := range w.table {
		if !w.segments[to].isEntry {
			to = trap
		}
		w.out = binary.AppendUvarint(w.out, w.depthOf(to))
	}
	w.end()
	w.out = append(w.out, wire.Unreachable)
}

func (w *writer) writeSteps(steps []step) {
	for i := 0; i < len(steps); i++ {
		s := steps[i]
		if s.Is(wire.If, wire.NoResult) && steps[i+1].Is(wire.Br) && !steps[i+1].byTable && steps[i+2].Is(wire.End) {
			s.Instruction, s.to, i = wire.Instruction{wire.BrIf}, steps[i+1].to, i+2
		}
		if s.byTable {
			w.out, s.to = append(wire.AppendSigned(append(w.out, wire.I32Const), slices.Index(w.table, s.to)), wire.LocalSet, 0), tableLoop
		}
		w.out = append(w.out, s.Instruction...)
		if s.to != nowhere {
			w.out = binary.AppendUvarint(w.out, w.depthOf(s.to)+uint64(s.nesting))
		}
	}
}
