package jumps

import (
	"slices"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// A function is one of Go's, taken apart. Its first parameter, PC, is the number that its table looks up.
type function struct {
	before, after []wire.Instruction // the loop and the table
	table         []int              // by PC, the segment to go to
	segments      []segment

	goesRoundByTable bool
}

// A segment is the code between two ends of the table's blocks. It is entered only at its start.
type segment struct {
	steps   []step
	isEntry bool // the table may lead to it
}

// A step is an instruction, or a branch out of its segment.
type step struct {
	wire.Instruction      // for a branch, br or brIf alone
	to               int  // a segment, or one of the two below
	nesting          int  // the segment's own blocks that it lies in
	byTable          bool // the jump stays as Go made it
}

const (
	nowhere = -1 // it is no such branch
	outside = -2 // it leaves by the block round the loop
)

// parse reports false unless the code has the shape that Go gives a function with jumps.
func parse(code []wire.Instruction) (f function, ok bool) {
	start := slices.IndexFunc(code, func(in wire.Instruction) bool { return in[0] == wire.Loop })
	if start < 0 || slices.ContainsFunc(code[:max(start-1, 0)], wire.Instruction.Opens) {
		return f, false
	}
	f.before, code = code[:start], code[start+1:]
	count := slices.IndexFunc(code, func(in wire.Instruction) bool { return !in.Is(wire.Block, wire.NoResult) })
	if count < 1 || len(code) < count+3 || !code[count].Is(wire.LocalGet, 0) || code[count+1][0] != wire.BrTable || !code[count+2].Is(wire.End) {
		return f, false
	}
	f.table, f.segments, code = code[count+1].Numbers()[1:], make([]segment, count), code[count+3:]
	if slices.Max(f.table) >= count {
		return f, false
	}
	for i := range f.segments {
		if code, ok = f.parseSegment(i, code); !ok {
			return f, false
		}
	}
	f.after = code
	f.markEntries()
	return f, true
}

// parseSegment returns the code after the segment's end.
func (f *function) parseSegment(i int, code []wire.Instruction) (rest []wire.Instruction, ok bool) {
	s, nesting := &f.segments[i], 0
	for at, in := range code {
		next := step{Instruction: in, to: nowhere, nesting: nesting}
		switch toLoop := nesting + len(f.segments) - 1 - i; {
		case in.Opens():
			nesting++
		case in[0] == wire.End && nesting == 0:
			f.addFallThrough(i)
			return code[at+1:], true
		case in[0] == wire.End:
			nesting--
		case in[0] != wire.Br && in[0] != wire.BrIf && in[0] != wire.BrTable || slices.Max(in.Numbers()) < nesting:
		case in[0] != wire.BrTable && in.Numbers()[0] == toLoop+1:
			next.Instruction, next.to = in[:1], outside
		case in[0] == wire.Br && in.Numbers()[0] == toLoop && at >= 2 && code[at-2][0] == wire.I32Const && code[at-1].Is(wire.LocalSet, 0):
			s.steps = s.steps[:len(s.steps)-2]
			next.Instruction, next.to = in[:1], f.table[min(code[at-2].Numbers()[0], len(f.table)-1)]
		default:
			return nil, false
		}
		s.steps = append(s.steps, next)
		if next.to == outside && nesting > 0 {
			// Only two calls lie in an if: to grow the stack, and to panic at a nil pointer. Neither returns, which
			// saves the host from keeping registers across it.
			s.steps = append(s.steps, step{Instruction: wire.Instruction{wire.Unreachable}, to: nowhere})
		}
	}
	return nil, false
}

// addFallThrough ends a segment with a jump to the next, if it could run on, since they may be parted.
func (f *function) addFallThrough(i int) {
	s := &f.segments[i]
	switch {
	case len(s.steps) > 0 && slices.Contains([]byte{wire.Br, wire.Return, wire.Unreachable}, s.steps[len(s.steps)-1].Instruction[0]):
	case i+1 < len(f.segments):
		s.steps = append(s.steps, step{Instruction: wire.Instruction{wire.Br}, to: i + 1})
	default: // as the code after the loop does
		s.steps = append(s.steps, step{Instruction: wire.Instruction{wire.Unreachable}, to: nowhere})
	}
}

// markEntries finds where the function may begin or resume. A call from which it may resume is followed by a branch
// outside. It resumes at the next segment or, to run deferred calls, at that one. After the stack has grown it begins again.
func (f *function) markEntries() {
	f.segments[f.table[0]].isEntry = true
	for i := range f.segments {
		if slices.ContainsFunc(f.segments[i].steps, func(s step) bool { return s.to == outside && s.nesting == 0 }) {
			f.segments[i].isEntry = true
			f.segments[min(i+1, len(f.segments)-1)].isEntry = true
		}
	}
}
