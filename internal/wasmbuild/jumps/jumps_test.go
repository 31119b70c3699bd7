package jumps

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sapper/sapper/internal/wasmbuild/wire"
)

// In these functions a call stands for any work. It notes its number, and pushes a coin's toss.

// randomFunction returns a body in Go's shape, and the values of PC at which it may begin or resume.
func randomFunction(d *rand.Rand) (body []byte, entries []int) {
	count := 1 + d.IntN(12)
	body = slices.Concat([]byte{0, wire.Block, wire.NoResult, wire.Loop, wire.NoResult}, bytes.Repeat([]byte{wire.Block, wire.NoResult}, count))
	body = append(body, wire.LocalGet, 0, wire.BrTable, byte(count-1))
	for i := range count {
		body = append(body, byte(i))
	}
	body, entries = append(body, wire.End), []int{0}
	for i := range count {
		toLoop := byte(count - 1 - i)
		jump := func(nesting byte) []byte {
			return []byte{wire.I32Const, byte(d.IntN(count)), wire.LocalSet, 0, wire.Br, toLoop + nesting}
		}
		body = slices.Concat(body, []byte{wire.Call, byte(i), wire.If, wire.NoResult}, jump(1), []byte{wire.End})
		switch kind := d.IntN(8); {
		case kind == 0 || i == count-1:
			body = append(body, wire.Return)
		case kind == 1:
			body, entries = append(body, wire.Call, byte(64+i), wire.BrIf, toLoop+1), append(entries, i, i+1)
		case kind < 4:
			body = append(body, jump(0)...)
		}
		body = append(body, wire.End)
	}
	return append(body, wire.Unreachable, wire.End, wire.Call, 127, wire.End), entries
}

// interpret returns the first calls that a function makes, and how often it has used its table.
func interpret(t *testing.T, body []byte, pc int, coins *rand.Rand) (calls []int, lookUps int) {
	_, code, err := wire.ReadBody(body)
	if err != nil {
		t.Fatal(err)
	}
	var open, stack []int
	pop := func() (top int) {
		top, stack = stack[len(stack)-1], stack[:len(stack)-1]
		return top
	}
	// leave returns the instruction before the one to which a branch leads.
	leave := func(depth int) (at int) {
		at, open = open[len(open)-1-depth], open[:len(open)-1-depth]
		if code[at][0] == wire.Loop {
			return at - 1
		}
		for nesting := 1; nesting > 0; {
			at++
			if code[at].Opens() {
				nesting++
			} else if code[at].Is(wire.End) {
				nesting--
			}
		}
		return at
	}
	for at := 0; at < len(code)-1 && len(calls) < 100; at++ {
		switch in := code[at]; in[0] {
		case wire.Block, wire.Loop, wire.If:
			open = append(open, at)
			if in[0] == wire.If && pop() == 0 {
				at = leave(0)
			}
		case wire.End:
			open = open[:len(open)-1]
		case wire.Br, wire.BrIf:
			if in[0] == wire.Br || pop() != 0 {
				at = leave(in.Numbers()[0])
			}
		case wire.BrTable:
			at, lookUps = leave(in.Numbers()[1+pop()]), lookUps+1
		case wire.Call:
			calls, stack = append(calls, in.Numbers()[0]), append(stack, coins.IntN(2))
		case wire.LocalGet:
			stack = append(stack, pc)
		case wire.LocalSet:
			pc = pop()
		case wire.I32Const:
			stack = append(stack, in.Numbers()[0])
		case wire.I32EqualsZero:
			stack = append(stack, 1-min(pop(), 1))
		case wire.Return:
			return calls, lookUps
		default:
			t.Fatalf("came to %x", in)
		}
	}
	return calls, lookUps
}

func moduleOf(body []byte) []byte {
	return wire.AppendSized([]byte("\x00asm\x01\x00\x00\x00\x0a"), wire.AppendSized([]byte{1}, body))
}

func TestAFunctionDoesTheSameWithFewerLookUps(t *testing.T) {
	d, before, after := rand.New(rand.NewPCG(1, 2)), 0, 0
	for trial := range uint64(3000) {
		body, entries := randomFunction(d)
		module, err := Straighten(moduleOf(body))
		if err != nil {
			t.Fatal(err)
		}
		in := wire.Reader{Rest: module[9:]}
		in.Rest = in.Sized()[1:]
		straightened := in.Sized()
		for _, pc := range entries {
			want, old := interpret(t, body, pc, rand.New(rand.NewPCG(trial, 0)))
			got, left := interpret(t, straightened, pc, rand.New(rand.NewPCG(trial, 0)))
			if !slices.Equal(got, want) {
				t.Fatalf("from %d, %x calls %v, but %x calls %v", pc, body, want, straightened, got)
			}
			before, after = before+old, after+left
		}
	}
	if after > before*2/3 {
		t.Errorf("%d of %d look-ups are left", after, before)
	}
}

func TestOtherFunctionsAreLeftOrRefused(t *testing.T) {
	plain := moduleOf([]byte{0, wire.Loop, wire.NoResult, wire.Call, 1, wire.BrIf, 0, wire.End, wire.End})
	if got, err := Straighten(plain); err != nil || !bytes.Equal(got, plain) {
		t.Errorf("got %x and %v, want %x", got, err, plain)
	}
	for _, bad := range [][]byte{nil, plain[:len(plain)-2], moduleOf([]byte{0, 0xfb, wire.End}), moduleOf([]byte{0, wire.Call})} {
		if _, err := Straighten(bad); err == nil {
			t.Errorf("%x is taken", bad)
		}
	}
}
