package cli

import (
	"errors"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

// openPage moves to the root of the repository, where a page's examples run.
func openPage(t *testing.T, path string) string {
	t.Helper()
	t.Chdir("../..")
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

func TestTheReadmesCommandsRun(t *testing.T) {
	ran := map[string]bool{}
	for _, match := range regexp.MustCompile(`(?m)^go run \./cmd/sapper ([^#\n]*)`).FindAllStringSubmatch(openPage(t, "README.md"), -1) {
		args := strings.Fields(match[1])
		ran[args[0]] = true
		if args[0] == "play" {
			checkServesThePage(t, startPlay(t, "", args[1:]...))
		} else if status, stdout, stderr := runLine(t.Context(), "", match[1]); status != exitOK || !strings.Contains(stdout, "length") || stderr != "" {
			t.Errorf("sapper %s: exit status %d\n%s%s", match[1], status, stderr, stdout)
		}
	}
	if !ran["solve"] || !ran["play"] {
		t.Errorf("the README runs %v, want solve and play", ran)
	}
}

func checkServesThePage(t *testing.T, address string) {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	page, err := io.ReadAll(response.Body)
	if err := errors.Join(err, response.Body.Close()); err != nil {
		t.Fatal(err)
	}
	if response.StatusCode != http.StatusOK || !strings.Contains(string(page), "<title>Sapper") {
		t.Errorf("%s gives %s: %.200s", address, response.Status, page)
	}
}

// In an example's output, a line of three dots stands for any lines.
func TestTheManualsExamplesPrintWhatItShows(t *testing.T) {
	for _, page := range []string{"command.md", "cookbook.md"} {
		t.Run(page, func(t *testing.T) { checkExamples(t, openPage(t, "docs/"+page)) })
	}
}

func checkExamples(t *testing.T, page string) {
	t.Helper()
	examples := regexp.MustCompile("(?m)^\\$ sapper (.*)\n((?:[^$`\n].*\n|\n)*)").FindAllStringSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatal("the page has no examples")
	}
	for _, example := range examples {
		_, got, stderr := runLine(t.Context(), "", strings.ReplaceAll(example[1], "'", ""))
		pattern := strings.ReplaceAll(regexp.QuoteMeta(example[2]), "\\.\\.\\.\n", "(?s:.*)")
		if !regexp.MustCompile("^" + pattern + "$").MatchString(got) {
			t.Errorf("sapper %s printed\n%s%swant\n%s", example[1], stderr, got, example[2])
		}
	}
}

func TestTheManualNamesEveryFlag(t *testing.T) {
	page := openPage(t, "docs/command.md")
	var formatFlags pflag.FlagSet // these have a page of their own
	new(mapFlags).register(&formatFlags)
	for _, name := range []string{"solve", "batch", "field", "reach", "matrix", "sight"} {
		cmd, _, err := newRootCommand().Find([]string{name})
		if err != nil {
			t.Fatal(err)
		}
		cmd.Flags().VisitAll(func(f *pflag.Flag) {
			if f.Name != "help" && formatFlags.Lookup(f.Name) == nil && !strings.Contains(page, "`--"+f.Name) {
				t.Errorf("%s --%s is not in the manual", name, f.Name)
			}
		})
	}
}
