package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/flagvalue"
)

// addBuiltins adds cobra's help and completion, which by themselves exit with
// status 0 on a name that they do not know. The root's output must be set.
func addBuiltins(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, cmd := range root.Commands() {
		switch cmd.Name() {
		case "help":
			cmd.Args = func(_ *cobra.Command, args []string) error {
				_, _, err := root.Find(args)
				return err
			}
		case "completion":
			cmd.Args = nil
			cmd.RunE = func(*cobra.Command, []string) error {
				return console.UsageError(cmd, errors.New("name a shell: bash, zsh, fish or powershell"))
			}
		}
	}
}

// addGroup adds commands, which the root's help lists under a heading.
func addGroup(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading + ":"})
	for _, cmd := range commands {
		cmd.GroupID = heading
		root.AddCommand(cmd)
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if value, ok := f.Value.(flagvalue.Value); ok {
				completeWith(cmd, f.Name, value.Words()...)
			}
		})
	}
}

// completeWith makes a shell offer these words for a flag, in place of files.
func completeWith(cmd *cobra.Command, flag string, words ...string) {
	// This fails only for a flag that does not exist, which the completion test would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// groupKey is the annotation that holds the heading of a flag's group.
const groupKey = "sapper_group"

// groupFlags calls register, unless it is nil, and lists the flags that have no
// group yet under a heading in the command's help.
func groupFlags(cmd *cobra.Command, heading string, register func()) {
	if register != nil {
		register()
	}
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if f.Annotations[groupKey] == nil {
			_ = cmd.Flags().SetAnnotation(f.Name, groupKey, []string{heading}) // the flag exists
		}
	})
	cmd.SetUsageFunc(printGroupedUsage)
}

func printGroupedUsage(cmd *cobra.Command) error {
	const width = 100
	var groups []*pflag.FlagSet
	cmd.Flags().VisitAll(func(f *pflag.Flag) {
		if heading := strings.Join(f.Annotations[groupKey], ""); len(groups) == 0 || groups[len(groups)-1].Name() != heading {
			groups = append(groups, pflag.NewFlagSet(heading, pflag.ContinueOnError))
		}
		groups[len(groups)-1].AddFlag(f)
	})
	cmd.Printf("Usage:\n  %s\n\nExamples:\n%s\n", cmd.UseLine(), cmd.Example)
	for _, group := range groups {
		group.SortFlags = false
		cmd.Printf("\n%s:\n%s", group.Name(), group.FlagUsagesWrapped(width))
	}
	return nil
}

// needArguments checks for exactly the arguments named.
func needArguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return console.UsageError(cmd, fmt.Errorf("%s is missing: give a file, or - for standard input", names[len(args)]))
		case len(args) > len(names):
			return console.UsageError(cmd, fmt.Errorf("unexpected argument %q", args[len(names)]))
		}
		return nil
	}
}
