package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sapper/sapper/internal/kernel"
)

// keyed is something that a flag can name.
type keyed interface{ key() string }

func keysOf[T keyed](all []T) []string {
	keys := make([]string, len(all))
	for i, item := range all {
		keys[i] = item.key()
	}
	return keys
}

// choose returns the items that a list of keys, parted by commas, names.
func choose[T keyed](flagName, list string, all []T) ([]T, error) {
	if list == "all" {
		return all, nil
	}
	var chosen []T
	for key := range strings.SplitSeq(list, ",") {
		i := slices.Index(keysOf(all), key)
		if i < 0 {
			return nil, fmt.Errorf("-%s: %q is not one of %s", flagName, key, strings.Join(keysOf(all), ", "))
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

type instructionSet struct{ kernel.InstructionSet }

func (l instructionSet) key() string {
	return strings.ToLower(strings.NewReplacer(" ", "", "-", "").Replace(l.String()))
}

// chooseSets offers the instruction sets that this machine has, the best first.
func chooseSets(list string) ([]instructionSet, error) {
	var all []instructionSet
	for _, l := range slices.Backward(kernel.Available()) {
		all = append(all, instructionSet{l})
	}
	if list == "best" {
		return all[:1], nil
	}
	return choose("levels", list, all)
}

// A mode says how much of an answer is wanted.
type mode string

const (
	totalsOnly mode = "totals"
	withRoutes mode = "routes"
)

func (m mode) key() string { return string(m) }
