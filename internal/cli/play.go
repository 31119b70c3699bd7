package cli

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"os"
	"reflect"

	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"github.com/sapper/sapper/internal/cli/console"
	"github.com/sapper/sapper/internal/playground"
	"github.com/sapper/sapper/internal/playground/api"
)

// usualPort is tried first, so that a saved link still works in the next run.
const usualPort = 7277

type playFlags struct {
	mapFlags
	port      uint16
	noBrowser bool
}

func newPlayCommand() *cobra.Command {
	var flags playFlags
	cmd := &cobra.Command{
		Use:   "play [MAP]",
		Short: "Draw maps and watch searches in a browser",
		Long: `Play serves the playground to this computer alone, and opens it in a browser.
It needs no network, and runs until Ctrl-C. MAP is a file, or - for standard
input; it is never changed. A map that the playground saved opens with its rules,
unless a flag says how to read it.`,
		Example: `  sapper play
  sapper play dungeon.txt --cost '~=3'
  sapper play --port 8080 --no-browser`,
		Args: cobra.MaximumNArgs(1),
		RunE: flags.run,
	}
	flags.register(cmd.Flags())
	cmd.Flags().Uint16Var(&flags.port, "port", usualPort, "listen on port `N`; 0 means any that is free")
	cmd.Flags().BoolVar(&flags.noBrowser, "no-browser", false, "print the address without opening it")
	return cmd
}

func (f *playFlags) run(cmd *cobra.Command, args []string) (err error) {
	var answers api.API
	if len(args) > 0 {
		if answers.Home, err = f.home(cmd, args[0]); err != nil {
			return err
		}
	} else if f.hasOptions() {
		return console.UsageError(cmd, errors.New("a flag says how to read a map, but no MAP is named"))
	}
	listener, err := f.listen(cmd)
	if err != nil {
		return err
	}
	address := "http://" + listener.Addr().String() + "/"
	if _, err := fmt.Fprintln(cmd.OutOrStdout(), address); err != nil {
		_ = listener.Close()
		return err
	}
	cmd.PrintErrln("The playground is at this address. Ctrl-C stops it.")
	if !f.noBrowser {
		go openBrowser(cmd, address) // Some openers wait for the browser to close.
	}
	return playground.Serve(cmd.Context(), listener, answers)
}

func (f *playFlags) home(cmd *cobra.Command, path string) (*api.Opened, error) {
	file, err := openInput(cmd, path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer file.Close() //nolint:errcheck // It was only read.
	in := bufio.NewReader(file)
	if !f.hasOptions() && api.IsSaved(in) {
		return openSaved(cmd, in, path)
	}
	if info, err := os.Stat(path); err != nil || info.Mode()&fs.ModeNamedPipe != 0 {
		path = "-" // A pipe cannot be read from its beginning again.
	}
	f.options.MaxCells = api.MaxCells
	doc, err := f.load(path, in)
	if err != nil {
		return nil, err
	}
	return api.FromDocument(cmd.Context(), doc)
}

func (f *playFlags) hasOptions() bool { return !reflect.ValueOf(f.options).IsZero() }

func openSaved(cmd *cobra.Command, in io.Reader, path string) (*api.Opened, error) {
	content, err := io.ReadAll(io.LimitReader(in, api.MaxSavedBytes+1))
	if err != nil {
		return nil, err
	}
	opened, err := api.OpenSaved(cmd.Context(), content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", inputName(path), err)
	}
	return opened, nil
}

func (f *playFlags) listen(cmd *cobra.Command) (net.Listener, error) {
	listener, err := playground.Listen(f.port)
	if err != nil && !cmd.Flags().Changed("port") {
		return playground.Listen(0)
	}
	return listener, err
}

func openBrowser(cmd *cobra.Command, address string) {
	browser.Stdout, browser.Stderr = io.Discard, io.Discard
	if err := browser.OpenURL(address); err != nil {
		console.Notef(cmd, "no browser could be started; open the address in one")
	}
}
