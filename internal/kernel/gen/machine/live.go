package machine

import (
	"maps"
	"slices"
)

// distances holds the registers that will be read before they are written, with the instructions that pass until then.
type distances map[*register]int

// pastLoop is added to a distance that leaves a loop, so that what the loop reads counts as nearer.
const pastLoop = 100_000

// findLive returns the distances before each instruction, and after each.
func findLive(code []instruction) (before, after []distances) {
	before, after = make([]distances, len(code)+1), make([]distances, len(code))
	marked := map[*label]int{}
	for i, in := range code {
		marked[in.marks] = i
	}
	for changed := true; changed; { // since a loop's end depends on its beginning
		changed = false
		for i, in := range slices.Backward(code) {
			after[i] = distances{}
			if !in.stops && i+1 < len(code) {
				after[i].include(before[i+1], in.loops-code[i+1].loops)
			}
			if in.jumpsTo != nil {
				to := marked[in.jumpsTo]
				after[i].include(before[to], in.loops-code[to].loops)
			}
			live := after[i].before(&in)
			changed = changed || !maps.Equal(live, before[i])
			before[i] = live
		}
	}
	if len(before[0]) > 0 {
		panic("a register is read on a path that has not written it")
	}
	return before, after
}

// include adds the distances before an instruction that may come next.
func (d distances) include(next distances, loopsLeft int) {
	for r, distance := range next {
		distance += 1 + pastLoop*max(loopsLeft, 0)
		if known, found := d[r]; !found || distance < known {
			d[r] = distance
		}
	}
}

func (d distances) has(r *register) bool {
	_, found := d[r]
	return found
}

// isNeedless reports whether an instruction, which these distances follow, writes a register that nothing reads.
func (d distances) isNeedless(in *instruction) bool { return in.writes != nil && !d.has(in.writes) }

// before returns the distances before an instruction that these follow.
func (d distances) before(in *instruction) distances {
	if d.isNeedless(in) {
		return d
	}
	live := maps.Clone(d)
	delete(live, in.writes)
	for _, r := range slices.Concat(in.reads()) {
		live[r] = 0
	}
	return live
}
