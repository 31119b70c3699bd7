package machine

// A Target is a back end. Its methods choose instructions, for one register at a time.
type Target interface {
	traits() *traits
	wordTarget
	vectorTarget
}

// traits is what the rest of the package must know of a target.
type traits struct {
	architecture string // as Go names it
	constraint   string // on the builds that take its assembly
	width        int    // of a vector register, in bytes
	banks        [2]bank
	// Two more registers are kept for the addresses of the stack frame and of the constants.
	frame, constants string
	symbol           string // of the constants. One that is private to its file needs no register in a plugin
	indexes          bool   // an address may have a second register
	blends           bool   // one instruction takes each lane from one of two vectors
	inlinesIndexes   bool   // a shuffle is faster if its constant indexes are not loaded first
	// These formats are given the name of a label, or for a jump that and the number of blocks that it leaves.
	beginBlock, endBlock, beginLoop, endLoop, jump string
	// These begin and end a kernel.
	findFrame, findConstants, finish string
}

// A bank is the registers of one class.
type bank struct {
	names []string
	// These formats are given two registers, or a register and its offset in the frame.
	move, spill, reload string
}

type wordTarget interface {
	// heading returns what must come before the kernels that have been written.
	heading() string
	// input returns how a register is named where it is read, and memory how a vector in memory is.
	input(name string) string
	memory(base, index string, scale, offset int) string

	argument(name string, offset int) *register
	number(n int64) *register
	arithmetic(op operation, a *register, b Word) *register
	addressOf(p Place) *register
	loadWord(p Place, size int, signed bool) *register
	storeWord(p Place, size int, w Word)
	prefetch(p Place)

	one(c Condition) *register
	pick(c Condition, ifSo, otherwise *register) *register
	// branch returns the instruction that jumps if a condition holds.
	branch(c Condition, label string, blocks int) instruction
}

type vectorTarget interface {
	zero() *register
	load(p Place) *register
	store(p Place, size int, v part) // its first bytes
	broadcast(p Place, size int) *register
	insert(v part, p Place, size, lane int) *register

	unary(op operation, l Lane, a part) *register
	binary(op operation, l Lane, a, b part) *register
	shift(op operation, l Lane, a part, bits int) *register
	// shifter loads a count of bits, and returns the shift by so many.
	shifter(op operation, l Lane, count Place) func(part) *register
	hasBit(l Lane, a part, bitOfLane []int) *register
	choose(l Lane, mask, ifSet, otherwise part) *register

	// straddle returns a register's width of a followed by b, from an offset on. Either may be nil, for zeros.
	straddle(a, b part, offset int) *register
	widen(from, to Lane, a part) (low, high *register)
	anyOf(a part) Condition
	// topBits returns the top bit of each of 64 bytes.
	topBits(bytes []part) Word
}

// An operation works on words, on each lane of a vector or, from shuffle on, on each group of 16 bytes.
type operation int

const (
	and operation = iota
	or
	xor
	andNot
	add
	subtract
	multiply
	multiplyLow // the low halves of two lanes
	divide
	addSaturating
	subtractSaturating
	least
	most
	equal
	greater
	shiftLeft
	shiftRight
	absolute
	round

	shuffle
	zipLow
	zipHigh
	evens
	odds
	pack // the masks of both operands, in lanes of half the size

	swapMiddleQuarters // of 32 bytes, where a register has so many
)

func (op operation) isBitwise() bool { return op <= andNot }

// lookUp returns a target's entry for an operation, which it must have.
func lookUp[T any](table map[operation]T, op operation) T {
	entry, found := table[op]
	if !found {
		panic("the target lacks this operation for these lanes")
	}
	return entry
}
