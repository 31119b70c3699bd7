package docs_test

import (
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	codeInPage    = regexp.MustCompile("(?s)```.*?```|`[^`\n]*`")
	linkInPage    = regexp.MustCompile(`\]\(([^)\s]+)[^)]*\)`)
	headingInPage = regexp.MustCompile(`(?m)^#+ +(.*)$`)
	notInAnchor   = regexp.MustCompile(`[^\pL\pN _-]`)
)

func readPage(t *testing.T, path string) string {
	t.Helper()
	page, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(page), "\r\n", "\n")
}

// anchorsOf names a page's headings as GitHub does.
func anchorsOf(page string) (anchors []string) {
	for _, heading := range headingInPage.FindAllStringSubmatch(page, -1) {
		anchors = append(anchors, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return anchors
}

func markdownPages(t *testing.T) (pages []string) {
	t.Helper()
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != ".." && (entry.Name() == "node_modules" || entry.Name()[0] == '.'):
			return fs.SkipDir
		case filepath.Ext(path) == ".md":
			pages = append(pages, path)
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return pages
}

func TestEveryRelativeLinkResolves(t *testing.T) {
	checked := 0
	for _, page := range markdownPages(t) {
		for _, match := range linkInPage.FindAllStringSubmatch(codeInPage.ReplaceAllString(readPage(t, page), ""), -1) {
			link, err := url.Parse(match[1])
			if err != nil {
				t.Fatalf("%s: %v", page, err)
			}
			if link.IsAbs() {
				continue
			}
			checked++
			target := page
			if link.Path != "" {
				target = filepath.Join(filepath.Dir(page), link.Path)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s: %v", page, match[1], err)
			} else if link.Fragment != "" && !slices.Contains(anchorsOf(readPage(t, target)), link.Fragment) {
				t.Errorf("%s links to %s, which is no heading", page, match[1])
			}
		}
	}
	if checked == 0 {
		t.Error("no page has a link")
	}
}

// The program runs in an empty directory, as it will for a reader.
func TestTheGuidesFirstProgramPrintsWhatItSays(t *testing.T) {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip("the go command is not on the PATH")
	}
	program := regexp.MustCompile(`(?s)package main\n.*?Println\(.*?\) // (.*?)\n}\n`).FindStringSubmatch(readPage(t, "library.md"))
	if program == nil {
		t.Fatal("the guide has no program")
	}
	dir := t.TempDir()
	source, binary := filepath.Join(dir, "main.go"), filepath.Join(dir, "first.exe")
	if err := os.WriteFile(source, []byte(program[0]), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-o", binary, source).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	first := exec.CommandContext(t.Context(), binary)
	first.Dir = dir
	if out, err := first.CombinedOutput(); err != nil || string(out) != program[1]+"\n" {
		t.Errorf("it printed %q (%v), want %s", out, err, program[1])
	}
}

func TestTheCookbookQuotesItsExamples(t *testing.T) {
	examples := readPage(t, "../cookbook_test.go") + readPage(t, "../cookbook_shape_test.go")
	recipes := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readPage(t, "cookbook.md"), -1)
	if len(recipes) == 0 {
		t.Fatal("the cookbook has no Go")
	}
	for _, recipe := range recipes {
		for line := range strings.Lines(recipe[1]) {
			if !strings.Contains(examples, line) {
				t.Errorf("no example has %q", line)
			}
		}
	}
}
