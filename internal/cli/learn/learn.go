// Package learn holds the subcommands for people who are learning the online judges' problems.
package learn

import "github.com/spf13/cobra"

// Commands returns judge, explain, gen and stress.
func Commands() []*cobra.Command {
	return []*cobra.Command{newJudgeCommand(), newExplainCommand(), newGenCommand(), newStressCommand()}
}
