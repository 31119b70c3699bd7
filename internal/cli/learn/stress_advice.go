package learn

import (
	"fmt"

	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/stress"
)

// adviceOn returns what to make of a finding, or "" if nothing is known.
func adviceOn(finding *stress.Finding) string {
	switch {
	case finding.Hang != nil:
		return hangAdvice(finding.Hang)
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

// hangAdvice says what was seen, and then what that suggests.
func hangAdvice(hang *stress.Hang) string {
	passes, input := console.Counted(int64(hang.Passes), "input"), inputText(hang.Evidence.Input)
	if hang.OnOpenGrid {
		input += " with no walls"
	}
	seen := fmt.Sprintf("It got %s right, but did not finish %s.\n", passes, input)
	switch hang.Kind {
	case stress.NeverExits:
		return "It printed the right answer, but did not exit.\n" +
			"Look for a pause, a loop or a thread that goes on after the answer."
	case stress.NeverFinishes:
		return "It did not finish even the tiniest inputs.\n" +
			"It may wait for more input than there is, loop for ever, or take longer than --timeout to start.\n" +
			"Run it by hand on this input to see which."
	case stress.StartsSlowly:
		return "Even its quickest run took over half of --timeout, so it may only be slow to start. Raise --timeout."
	case stress.LoopsOnNoRoute:
		return "It hangs on this grid, which has no route, but finishes once the walls are gone.\n" +
			"Check that the search stops when it runs out of states, and that it cannot visit one for ever."
	case stress.Loops:
		return "It finishes other inputs, and this one is too tiny for a search to be slow.\n" +
			"Trace it by hand, and look for a loop that never ends."
	case stress.FloodsQueue:
		return seen + memoryText(hang.Evidence.Memory) +
			"That suggests a queue flooded with copies of the same states.\n" +
			"Mark a state as visited when you push it, not when you pop it."
	case stress.TriesEveryPath:
		return seen + memoryText(hang.Evidence.Memory) +
			"That suggests trying every path, as backtracking does, and there are too many.\n" +
			"Search breadth first, and visit each state once."
	case stress.TooSlow:
		return seen + "It finishes the small ones, so it is most likely too slow at this size.\n" +
			"Look for work that is repeated, such as a whole search for each wall or a scan of a list at each step.\n" +
			"If the judge allows your language more time, raise --timeout."
	default:
		return seen + memoryText(hang.Evidence.Memory) +
			"That does not tell an endless loop from trying every path or queueing a state many times.\n" +
			"Count how often it visits each state: once is enough."
	}
}

func inputText(in *judge.Input) string {
	if !in.Problem.HasGrid() {
		return fmt.Sprintf("the way from %d to %d", in.From, in.To)
	}
	return fmt.Sprintf("a grid of %s and %s", console.Counted(int64(in.Size().Y), "row"), console.Counted(int64(in.Size().X), "column"))
}

func memoryText(memory stress.Memory) string {
	if !memory.Measured() {
		return "Its memory could not be measured.\n"
	}
	return fmt.Sprintf("Its memory was %s halfway through that run, and %s at the end.\n", bytesText(memory.Midway), bytesText(memory.End))
}
