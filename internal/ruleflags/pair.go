package ruleflags

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/flagvalue"
)

// A pair is a flag's value that sets two rules, as in 2,0.5.
type pair struct {
	first, second *float64
	least, most   float64
	off           float64 // the number that a rule's 0 stands for, and that the second is if it is left out
	needsBoth     bool
}

func (p pair) Set(text string) error {
	numbers := strings.Split(text, ",")
	if len(numbers) > 2 || p.needsBoth && len(numbers) < 2 {
		return errors.New("want two numbers with a comma between, such as 1,2.5")
	}
	var rules [2]float64
	for i, number := range numbers {
		n, err := flagvalue.ParseNumber(strings.TrimSpace(number), p.least, p.most)
		if err != nil {
			return err
		}
		if n != p.off {
			rules[i] = cmp.Or(n, sapper.Flat)
		}
	}
	*p.first, *p.second = rules[0], rules[1]
	return nil
}

func (p pair) String() string {
	return fmt.Sprintf("%g,%g", cmp.Or(*p.first, p.off), cmp.Or(*p.second, p.off))
}
func (pair) Type() string    { return "floats" }
func (pair) Words() []string { return nil }
