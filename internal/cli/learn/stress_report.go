package learn

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper"
	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/judge"
	"github.com/sapper/sapper/internal/stress"
	"github.com/sapper/sapper/render"
)

func (f *stressFlags) report(cmd *cobra.Command, finding *stress.Finding) error {
	f.printAnswers(cmd, finding)
	// A route is no help where the answer is right, or the grid too large to follow.
	if size := finding.Input.Size(); finding.ExtraText() == stress.NoExtraText && size.X*size.Y <= stress.UsualCells {
		if err := printRightRoute(cmd, finding); err != nil {
			return err
		}
	}
	if advice := adviceOn(finding); advice != "" {
		cmd.PrintErrf("\n%s\n", advice)
	}
	return nil
}

func (f *stressFlags) printAnswers(cmd *cobra.Command, finding *stress.Finding) {
	headline := map[stress.Verdict]string{
		stress.Wrong:   "Wrong answer.",
		stress.Crashed: fmt.Sprintf("Crash: %s.", finding.Exit),
		stress.Hung:    fmt.Sprintf("Hang: still running after the --timeout of %s.", f.timeout),
		stress.Flooded: fmt.Sprintf("Endless output: stopped after %s.", bytesText(stress.MaxOutput)),
	}[finding.Verdict]
	cmd.PrintErrf("\n%s\n  expected: %d\n  actual:   %s\n", headline, finding.Expected, outputText(finding.Stdout))

	if text := strings.TrimSpace(finding.Stderr); text != "" {
		const shownLines = 12
		lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
		lines = lines[max(len(lines)-shownLines, 0):]
		cmd.PrintErrf("\nThe end of its standard error:\n  %s\n", console.Printable(strings.Join(lines, "\n  ")))
	}
}

// outputText shows a number as it is, and the start of anything else in quotes.
func outputText(output string) string {
	const shownRunes = 60
	output = strings.TrimSpace(output)
	if _, err := strconv.ParseInt(output, 10, 64); err == nil {
		return output
	}
	if output == "" {
		return "nothing"
	}
	if runes := []rune(output); len(runes) > shownRunes {
		output = string(runes[:shownRunes]) + "…"
	}
	return strconv.Quote(output)
}

func printRightRoute(cmd *cobra.Command, finding *stress.Finding) error {
	in, route := finding.Input, finding.Route
	if finding.Expected == judge.NoRoute {
		cmd.PrintErrln("\nThere is no route.")
		return nil
	}
	const shownSteps = 60
	var words []string
	for _, step := range route.Steps[:min(len(route.Steps), shownSteps)] {
		word := console.PointText(step.At)
		if !in.Problem.HasGrid() {
			word = strconv.Itoa(step.At.X)
		} else if step.Action == sapper.Break || step.Action == sapper.Jump {
			word += " (" + step.Action.String() + ")"
		}
		words = append(words, word)
	}
	if len(route.Steps) > shownSteps {
		words = append(words, "…")
	}
	if !in.Problem.HasGrid() {
		cmd.PrintErrf("\nA right route:\n  %s\n", strings.Join(words, " → "))
		return nil
	}
	cmd.PrintErrf("\nA right route, as x,y from 0:\n  %s\n\n", strings.Join(words, " → "))
	picture := render.Picture{Map: in.Map, Routes: []sapper.Route{route}}
	return picture.Text(cmd.ErrOrStderr(), console.ScreenOf(cmd.ErrOrStderr()))
}
