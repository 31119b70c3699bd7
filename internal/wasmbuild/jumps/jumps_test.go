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
	body = slices.Concat([]byte{0, block, noResult, loop, noResult}, bytes.Repeat([]byte{block, noResult}, count))
	body = append(body, localGet, 0, brTable, byte(count-1))
	for i := range count {
		body = append(body, byte(i))
	}
	body, entries = append(body, end), []int{0}
	for i := range count {
		toLoop := byte(count - 1 - i)
		jump := func(nesting byte) []byte {
			return []byte{i32Const, byte(d.IntN(count)), localSet, 0, br, toLoop + nesting}
		}
		body = slices.Concat(body, []byte{call, byte(i), ifThen, noResult}, jump(1), []byte{end})
		switch kind := d.IntN(8); {
		case kind == 0 || i == count-1:
			body = append(body, ret)
		case kind == 1:
			body, entries = append(body, call, byte(64+i), brIf, toLoop+1), append(entries, i, i+1)
		case kind < 4:
			body = append(body, jump(0)...)
		}
		body = append(body, end)
	}
	return append(body, unreachable, end, call, 127, end), entries
}

// interpret returns the first calls that a function makes, and how often it has used its table.
func interpret(t *testing.T, body []byte, pc int, coins *rand.Rand) (calls []int, lookUps int) {
	_, code, err := readBody(body)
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
		if code[at][0] == loop {
			return at - 1
		}
		for nesting := 1; nesting > 0; {
			at++
			if code[at].opens() {
				nesting++
			} else if code[at].is(end) {
				nesting--
			}
		}
		return at
	}
	for at := 0; at < len(code)-1 && len(calls) < 100; at++ {
		switch in := code[at]; in[0] {
		case block, loop, ifThen:
			open = append(open, at)
			if in[0] == ifThen && pop() == 0 {
				at = leave(0)
			}
		case end:
			open = open[:len(open)-1]
		case br, brIf:
			if in[0] == br || pop() != 0 {
				at = leave(in.numbers()[0])
			}
		case brTable:
			at, lookUps = leave(in.numbers()[1+pop()]), lookUps+1
		case call:
			calls, stack = append(calls, in.numbers()[0]), append(stack, coins.IntN(2))
		case localGet:
			stack = append(stack, pc)
		case localSet:
			pc = pop()
		case i32Const:
			stack = append(stack, in.numbers()[0])
		case i32EqualsZero:
			stack = append(stack, 1-min(pop(), 1))
		case ret:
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
	plain := moduleOf([]byte{0, loop, noResult, call, 1, brIf, 0, end, end})
	if got, err := Straighten(plain); err != nil || !bytes.Equal(got, plain) {
		t.Errorf("got %x and %v, want %x", got, err, plain)
	}
	for _, bad := range [][]byte{nil, plain[:len(plain)-2], moduleOf([]byte{0, 0xfb, end}), moduleOf([]byte{0, call})} {
		if _, err := Straighten(bad); err == nil {
			t.Errorf("%x is taken", bad)
		}
	}
}
