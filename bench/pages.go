package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// This file writes every measured table of the manual, from one run on one machine. In a page, the lines
// that follow <!-- measured: SOURCE/TITLE --> are replaced by the table of that title in that source's output.

var measuredPages = []string{"README.md", "docs/performance.md"}

// A source prints tables, each under a heading.
type source struct {
	name  string
	print func(out io.Writer) error
}

// reports are the sources in Go, with their flags. Nothing is tuned on the sweep's seed.
var reports = [][2]string{
	{"speed", "speed -modes routes -rounds 3"},
	{"held-out", "speed -modes routes -rounds 3 -maps held-out -levels best"},
	{"sweep", "sweep -seed 10 -rounds 3 -time 100ms"},
	{"pure sweep", "sweep -seed 10 -rounds 3 -time 100ms -levels purego"},
	{"everyday", "everyday"},
	{"cliffs", "cliffs"},
	{"rivals", "rivals -rounds 3"},
	{"index", "index -rounds 3"},
	{"repair", "repair"},
	{"goals", "goals"},
	{"crowd", "crowd"},
	{"colony", "colony -levels best"},
	{"scale", "scale -largest 8192 -rounds 3"},
	{"scen", "scen"},
}

func reportPages(o options, p *page) error {
	data, err := filepath.Abs(o.data)
	if _, missing := loadBoards(o); err != nil || missing != nil {
		return errors.Join(err, missing)
	}
	// The scripts come first, as they are the likeliest to lack something.
	return writePages("..", slices.Concat(scripts(o.python, data), goSources("-data", data)), p.out)
}

func goSources(moreFlags ...string) (sources []source) {
	for _, r := range reports {
		sources = append(sources, source{r[0], func(out io.Writer) error { return run(append(strings.Fields(r[1]), moreFlags...), out) }})
	}
	return sources
}

// scripts build the packages from this checkout, and run their benchmarks.
func scripts(python, data string) []source {
	const pythonPackage, jsPackage = "../bindings/python", "../bindings/js"
	inTemp := func(work func(temp string, out io.Writer) error) func(io.Writer) error {
		return func(out io.Writer) error {
			temp, err := os.MkdirTemp("", "bench")
			if err != nil {
				return err
			}
			return errors.Join(work(temp, out), os.RemoveAll(temp))
		}
	}
	return []source{
		{"python", inTemp(func(temp string, out io.Writer) error {
			return execute(out, pythonPackage, []string{"PYTHONPATH=" + temp},
				[]string{python, "-m", "pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--target", temp, "."},
				[]string{python, "bench.py"})
		})},
		{"javascript", inTemp(func(temp string, out io.Writer) error {
			return execute(out, jsPackage, nil,
				[]string{"npm", "ci", "--silent"},
				[]string{"npm", "pack", "--silent", "--pack-destination", temp},
				[]string{"node", "bench/libraries.js", data},
				[]string{"node", "bench/jobs.js", data})
		})},
	}
}

// execute runs commands in a folder, up to the first that fails.
func execute(out io.Writer, folder string, environment []string, commands ...[]string) error {
	for _, words := range commands {
		command := exec.CommandContext(context.Background(), words[0], words[1:]...)
		command.Dir, command.Env, command.Stdout, command.Stderr = folder, append(os.Environ(), environment...), out, os.Stderr
		if err := command.Run(); err != nil {
			return fmt.Errorf("%s: %w", strings.Join(words, " "), err)
		}
	}
	return nil
}

var marker = regexp.MustCompile(`(?m)^<!-- measured: (.*) -->\n(?:.+\n)*`)

// writePages copies all that the sources print to the log. It changes no page unless it has every table.
func writePages(root string, sources []source, log io.Writer) error {
	all := tables{}
	for _, s := range sources {
		var text strings.Builder
		if err := s.print(io.MultiWriter(log, &text)); err != nil {
			return fmt.Errorf("%s: %w", s.name, err)
		}
		all.read(s.name, text.String())
	}
	err := all.combine(time.Now())
	texts := map[string]string{}
	for _, name := range measuredPages {
		path := filepath.Join(root, name)
		old, unread := os.ReadFile(path)
		err = errors.Join(err, unread)
		texts[path] = marker.ReplaceAllStringFunc(string(old), func(block string) string {
			key := marker.FindStringSubmatch(block)[1]
			if all[key] == nil {
				err = errors.Join(err, fmt.Errorf("%s wants the table %q, which nothing printed", name, key))
			}
			return "<!-- measured: " + key + " -->\n" + all[key].markdown()
		})
	}
	for path, text := range texts {
		if err == nil {
			err = os.WriteFile(path, []byte(text), 0o644)
		}
	}
	return err
}
