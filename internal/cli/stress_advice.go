package cli

import (
	"fmt"

	"github.com/sapper/sapper/internal/stress"
)

// adviceOn returns what to make of a finding, or "" if nothing is known.
func adviceOn(finding *stress.Finding) string {
	switch {
	case finding.ExtraText() != stress.NoExtraText:
		return extraTextAdvice(finding.Trial)
	case finding.Mistake != nil:
		return fmt.Sprintf("Likely mistake: %s.\n%s", finding.Mistake.Name, finding.Mistake.Advice)
	case finding.ShortOfStack:
		return "This may be a stack overflow. Judges give a large stack, and stress cannot do so on this system.\n" +
			"Make large local arrays global or static, or build with a larger stack (MinGW: -Wl,--stack,268435456).\n" +
			"If it still crashes, look for an index out of range or endless recursion."
	}
	return ""
}

func extraTextAdvice(trial stress.Trial) string {
	seen := map[stress.ExtraText]string{
		stress.TextBefore: "The output ends with the right answer, %d, but other text comes before it.",
		stress.TextAfter:  "The output begins with the right answer, %d, but other text comes after it.",
		stress.TextAround: "One line of the output is the right answer, %d, but other text comes before and after it.",
	}[trial.ExtraText()]
	return fmt.Sprintf(seen, trial.Expected) +
		"\nA judge refuses that. Print the answer alone and once, with no prompt, and print debugging to standard error."
}
