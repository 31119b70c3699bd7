package machine

import (
	"fmt"
	"slices"
	"strings"
)

// The allocator goes through the code in order. When it runs out of registers it takes the one that is next read
// latest, which is Belady's rule. A register that is taken anywhere is "spilled" everywhere: it is stored whenever it
// is written, and is loaded again after any label. So no jump needs a load or a store, only moves. Which registers are
// spilled is learnt by going through the code until no more are.
type allocator struct {
	code          []instruction
	before, after []distances
	spilled       map[*register]bool
	slots         map[*register]int // their offsets in the frame, from the round before

	now       holders
	reachable bool
	atLabels  map[*label]holders // as the first way to each had them
	homes     map[*register]int  // where a label last had each
	live      distances
	lines     []string
}

// holders has, by class, what each of the target's registers holds.
type holders [2][]*register

func (h holders) clone() holders { return holders{slices.Clone(h[words]), slices.Clone(h[vectors])} }

// find returns the number of the target's register that holds r, or -1.
func (h holders) find(r *register) int { return slices.Index(h[r.class], r) }

// keepOnly empties the others.
func (h holders) keepOnly(keep func(*register) bool) {
	for _, bank := range h {
		for number, r := range bank {
			if r != nil && !keep(r) {
				bank[number] = nil
			}
		}
	}
}

// soon is the distance within which a second read makes it worth loading a register that could be folded.
const soon = 16

// allocate returns a kernel's lines of assembly, and adds the slots of its spilled registers to its frame.
func allocate(k *kernel) []string {
	a := allocator{code: k.code, spilled: map[*register]bool{}}
	a.before, a.after = findLive(k.code)
	for known := -1; known < len(a.spilled); {
		known = len(a.spilled)
		a.run()
	}
	a.slots = a.findSlots(k)
	a.run()
	return a.lines
}

// findSlots gives each spilled register one that no other needs at the same time.
func (a *allocator) findSlots(k *kernel) map[*register]int {
	lastLive := map[*register]int{}
	for i, live := range a.after {
		for r := range live {
			lastLive[r] = i
		}
	}
	type slot struct{ offset, takenUntil int }
	var slots [2][]slot
	offsets := map[*register]int{}
	for i, in := range a.code {
		r := in.writes
		if _, has := offsets[r]; has || !a.spilled[r] {
			continue
		}
		free := slices.IndexFunc(slots[r.class], func(s slot) bool { return s.takenUntil < i })
		if free < 0 {
			free = len(slots[r.class])
			slots[r.class] = append(slots[r.class], slot{offset: k.reserve([...]int{words: 8, vectors: target.traits().width}[r.class])})
		}
		slots[r.class][free].takenUntil = lastLive[r]
		offsets[r] = slots[r.class][free].offset
	}
	return offsets
}

func bankOf(r *register) *bank { return &target.traits().banks[r.class] }

func (a *allocator) run() {
	for c, b := range target.traits().banks {
		a.now[c] = make([]*register, len(b.names))
	}
	a.reachable, a.atLabels, a.homes, a.lines = true, map[*label]holders{}, map[*register]int{}, nil
	for i := range a.code {
		in := &a.code[i]
		a.live = a.before[i]
		a.now.keepOnly(a.live.has)
		switch {
		case in.marks != nil:
			a.arrive(in.marks)
			a.write(in.format, in.operands...)
		case !a.after[i].isNeedless(in):
			a.translate(in, a.after[i])
		}
	}
}

// arrive puts the registers where every way to a label has them.
func (a *allocator) arrive(l *label) {
	if a.reachable {
		a.now.keepOnly(func(r *register) bool { return !a.spilled[r] })
		a.conformTo(l)
	}
	if wanted, known := a.atLabels[l]; known {
		a.now, a.reachable = wanted.clone(), true
	}
}

// conformTo moves the registers that a label needs to where it has them. The first way to it decides that.
func (a *allocator) conformTo(l *label) {
	needed := a.before[slices.IndexFunc(a.code, func(in instruction) bool { return in.marks == l })]
	if _, known := a.atLabels[l]; !known {
		a.atLabels[l] = a.now.clone()
		a.atLabels[l].keepOnly(func(r *register) bool { return needed.has(r) && !a.spilled[r] })
	}
	for _, bank := range a.atLabels[l] {
		for number, r := range bank {
			if r == nil {
				continue
			}
			a.homes[r] = number
			if other := a.now[r.class][number]; other != nil && other != r && a.now.find(r) >= 0 {
				a.move(other, a.take(other, []*register{r, other}))
			}
			a.move(r, number)
		}
	}
}

func (a *allocator) move(r *register, to int) {
	if from := a.now.find(r); from >= 0 && from != to { // if it is in none, it has just been spilled, and this round is not the last
		a.write(bankOf(r).move, named(r, from), named(r, to))
		a.now[r.class][from], a.now[r.class][to] = nil, r
	}
}

// take returns an empty register of the target for r. If need be it empties one, but none of those that are pinned.
func (a *allocator) take(r *register, pinned []*register) int {
	bank := a.now[r.class]
	if home, has := a.homes[r]; has && bank[home] == nil {
		return home
	}
	if free := slices.Index(bank, nil); free >= 0 {
		return free
	}
	latest := -1
	for number, held := range bank {
		if !slices.Contains(pinned, held) && (latest < 0 || a.live[held] > a.live[bank[latest]]) {
			latest = number
		}
	}
	a.spilled[bank[latest]], bank[latest] = true, nil
	return latest
}

func (a *allocator) reload(r *register, pinned []*register) {
	if a.now.find(r) < 0 {
		number := a.take(r, pinned)
		a.now[r.class][number] = r
		a.write(bankOf(r).reload, named(r, number), a.slots[r])
	}
}

func (a *allocator) translate(in *instruction, after distances) {
	if in.jumpsTo != nil {
		a.conformTo(in.jumpsTo)
		a.reachable = !in.stops
	}
	needed, foldables := in.reads()
	pinned := slices.Concat(needed, foldables)
	for _, r := range foldables {
		if after.has(r) && after[r] < soon {
			needed = append(needed, r)
		}
	}
	for _, r := range needed {
		a.reload(r, pinned)
	}
	operands := make([]any, len(in.operands))
	for i, operand := range in.operands {
		operands[i] = a.locate(operand)
	}
	if in.writes == nil {
		a.write(in.format, operands...)
		return
	}
	a.live = after
	number := a.takeResult(in, pinned)
	a.now.keepOnly(func(r *register) bool { return r != in.writes })
	a.now[in.writes.class][number] = in.writes
	a.write(in.format, append(operands, named(in.writes, number))...)
	if a.spilled[in.writes] {
		a.write(bankOf(in.writes).spill, named(in.writes, number), a.slots[in.writes])
	}
}

// takeResult returns the register of the target that an instruction is to write.
func (a *allocator) takeResult(in *instruction, pinned []*register) int {
	if in.from == nil { // it may be one that the instruction reads for the last time
		a.now.keepOnly(func(r *register) bool { return a.live.has(r) && r != in.writes })
		return a.take(in.writes, nil)
	}
	from := a.now.find(in.from)
	if !a.live.has(in.from) || in.from == in.writes {
		return from
	}
	a.now.keepOnly(func(r *register) bool { return r != in.writes })
	number := a.take(in.writes, pinned)
	a.write(bankOf(in.from).move, named(in.from, from), named(in.writes, number))
	return number
}

// locate returns an operand as it is to be printed.
func (a *allocator) locate(operand any) any {
	switch operand := operand.(type) {
	case *register:
		located := a.nameOf(operand)
		located.name = target.input(located.name)
		return located
	case foldable:
		if a.now.find(operand.register) < 0 {
			return a.locate(Place{base: frame, offset: a.slots[operand.register]})
		}
		return a.locate(operand.register)
	case Place:
		return target.memory(a.nameOf(operand.base).name, a.nameOf(operand.index).name, operand.scale, operand.offset)
	}
	return operand
}

func (a *allocator) nameOf(r *register) physical {
	switch r {
	case nil:
		return physical{}
	case frame:
		return physical{name: target.traits().frame}
	case constantsBase:
		return physical{name: target.traits().constants}
	}
	return named(r, a.now.find(r))
}

// write adds a line, unless the format is empty.
func (a *allocator) write(format string, operands ...any) {
	if strings.Contains(format, "%") {
		format = fmt.Sprintf(format, operands...)
	}
	switch {
	case strings.HasSuffix(format, ":"):
		a.lines = append(a.lines, format)
	case format != "":
		a.lines = append(a.lines, "\t"+format)
	}
}

// physical is one of the target's registers, for printing.
type physical struct {
	name   string
	number int
}

func named(r *register, number int) physical { return physical{bankOf(r).names[number], number} }

// Format gives the number for %d, and otherwise the name.
func (p physical) Format(f fmt.State, verb rune) {
	if verb == 'd' {
		_, _ = fmt.Fprint(f, p.number)
	} else {
		_, _ = fmt.Fprint(f, p.name)
	}
}

// numbered returns the names of so many registers.
func numbered(prefix string, count int) (names []string) {
	for number := range count {
		names = append(names, fmt.Sprint(prefix, number))
	}
	return names
}
