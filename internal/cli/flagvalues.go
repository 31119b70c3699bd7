package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/mapflags"
)

// A wholeFlag is a decimal number with a least value.
type wholeFlag struct {
	value, least int64
	given        bool
}

func (f *wholeFlag) Set(s string) (err error) {
	f.value, err = mapflags.ParseWhole(s, f.least)
	f.given = true
	return err
}

func (f *wholeFlag) String() string { return strconv.FormatInt(f.value, 10) }
func (f *wholeFlag) Type() string   { return "int" }

// upTo returns the value as an int, or most if it is larger.
func (f *wholeFlag) upTo(most int) int { return int(min(f.value, int64(most))) }

func (f *wholeFlag) register(cmd *cobra.Command, name string, least int64, usage string) {
	f.least = least
	cmd.Flags().Var(f, name, usage)
	completeWith(cmd, name)
}

// A numberFlag is a real number in a range.
type numberFlag struct {
	value, least, most float64
	given              bool
}

func (f *numberFlag) Set(s string) (err error) {
	f.value, err = mapflags.ParseNumber(s, f.least, f.most)
	f.given = true
	return err
}

func (f *numberFlag) String() string { return strconv.FormatFloat(f.value, 'g', -1, 64) }
func (f *numberFlag) Type() string   { return "float" }

func (f *numberFlag) register(cmd *cobra.Command, name string, least, most float64, usage string) {
	f.least, f.most = least, most
	cmd.Flags().Var(f, name, usage)
	completeWith(cmd, name)
}

// A oneOfFlag is one of a few words, of which the first is the default.
type oneOfFlag struct {
	words []string
	index int
	given bool
}

func (f *oneOfFlag) Set(s string) error {
	i := slices.Index(f.words, s)
	if i < 0 {
		return fmt.Errorf("want %s", strings.Join(f.words, " or "))
	}
	f.index, f.given = i, true
	return nil
}

func (f *oneOfFlag) String() string { return f.words[f.index] }
func (f *oneOfFlag) Type() string   { return strings.Join(f.words, "|") }

func (f *oneOfFlag) register(cmd *cobra.Command, name, usage string, words ...string) {
	f.words = words
	cmd.Flags().Var(f, name, usage)
	completeWith(cmd, name, words...)
}

// completeWith makes a shell offer these words for a flag, in place of files.
func completeWith(cmd *cobra.Command, flag string, words ...string) {
	// This fails only for a flag that does not exist, which the completion test would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// needArguments checks for exactly the arguments named.
func needArguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) < len(names):
			return usageError(cmd, fmt.Errorf("%s is missing: give a file, or - for standard input", names[len(args)]))
		case len(args) > len(names):
			return usageError(cmd, fmt.Errorf("unexpected argument %q", args[len(names)]))
		}
		return nil
	}
}
