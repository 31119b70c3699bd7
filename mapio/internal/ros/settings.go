package ros

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/sapper/sapper/mapio/internal/draft"
	"github.com/sapper/sapper/mapio/internal/input"
)

// This file reads the YAML. Nav2's parser, yaml-cpp, is more lenient than ours, and users'
// files lean on that.

const maxYAMLBytes = 1 << 16

var key = input.Pattern(`\b(image|resolution|free_thresh|occupied_thresh)["']?\s*:`)

// Sniff reports whether a file with this head is a map's YAML. One key is not enough to tell.
func Sniff(head []byte) bool {
	if !input.Contains(head, ':') {
		return false
	}
	keys := map[string]bool{}
	for _, match := range key().FindAllSubmatch(head, -1) {
		keys[string(match[1])] = true
	}
	return len(keys) >= 2
}

type settings struct {
	image, mode                string
	resolution, free, occupied float64
	origin                     []float64
	negate                     bool
}

func parseSettings(d *draft.Draft, data []byte) (*settings, error) {
	nodes, err := parseYAML(d, data)
	if err != nil {
		return nil, err
	}
	s := &settings{mode: "trinary"}
	for _, field := range []struct {
		key, want string
		read      func(*yaml.Node) bool
	}{
		{"image", "a file's name", func(n *yaml.Node) bool { return n.Decode(&s.image) == nil && s.image != "" }},
		{"resolution", "a number of metres above 0", func(n *yaml.Node) bool { return readFinite(n, &s.resolution) && s.resolution > 0 }},
		{"origin", "three numbers, like [-1.5, 2, 0]: a finite x and y, and a yaw", s.readOrigin},
		{"free_thresh", "a finite number", func(n *yaml.Node) bool { return readFinite(n, &s.free) }},
		{"occupied_thresh", "a finite number", func(n *yaml.Node) bool { return readFinite(n, &s.occupied) }},
		{"negate", "0, 1, false or true", s.readNegate},
		{"mode", "trinary, scale or raw", s.readMode},
	} {
		switch node, ok := nodes[field.key]; {
		case !ok && field.key == "mode":
		case !ok || node.ShortTag() == "!!null":
			return nil, fmt.Errorf("the ROS map lacks a value for %s", field.key)
		case field.read(&node):
		case node.Kind == yaml.ScalarNode:
			return nil, fmt.Errorf("line %d: %s must be %s, not %s", node.Line, field.key, field.want, input.Quote(node.Value))
		default:
			return nil, fmt.Errorf("line %d: %s must be %s", node.Line, field.key, field.want)
		}
	}
	return s, nil
}

// readNumber also takes one in quotes, and NaN as C prints it, which map_saver has written for a yaw.
func readNumber(n *yaml.Node, value *float64) bool {
	var err error
	*value, err = strconv.ParseFloat(strings.Replace(strings.TrimSpace(n.Value), "-nan", "nan", 1), 64)
	return err == nil || n.ShortTag() != "!!null" && n.Decode(value) == nil // The library knows .nan, but takes 010 for 8.
}

func readFinite(n *yaml.Node, value *float64) bool {
	return readNumber(n, value) && math.Abs(*value) <= 1e12
}

func (s *settings) readOrigin(n *yaml.Node) bool {
	var items []yaml.Node
	s.origin = make([]float64, 3)
	return n.Decode(&items) == nil && len(items) == 3 &&
		readFinite(&items[0], &s.origin[0]) && readFinite(&items[1], &s.origin[1]) && readNumber(&items[2], &s.origin[2])
}

func (s *settings) readNegate(n *yaml.Node) bool {
	if number, err := strconv.Atoi(n.Value); err == nil {
		s.negate = number != 0
		return true
	}
	unquoted := *n
	unquoted.Style, unquoted.Tag = 0, ""
	return unquoted.Decode(&s.negate) == nil
}

func (s *settings) readMode(n *yaml.Node) bool {
	err := n.Decode(&s.mode)
	s.mode = strings.ToLower(s.mode)
	return err == nil && slices.Contains([]string{"trinary", "scale", "raw"}, s.mode)
}

var (
	// OpenCV opens its files with "%YAML:1.0", which is no directive of the standard's. The library refuses that,
	// and a blank line that has a tab.
	ignored   = input.Pattern(`(?m)^(%YAML[^\r\n]*|[ \t]+\r?$)`)
	openQuote = input.Pattern(`:\s+'[^']*$`)
	noSpace   = input.Pattern(`^\s*\w+:[^\s]`)
)

// parseYAML returns the value of each key. Like yaml-cpp, it takes the first of a key that repeats.
func parseYAML(d *draft.Draft, data []byte) (map[string]yaml.Node, error) {
	if len(data) > maxYAMLBytes {
		return nil, fmt.Errorf("the YAML is past the limit of %d bytes", maxYAMLBytes)
	}
	data = ignored().ReplaceAll(bytes.ToValidUTF8(data, []byte("\uFFFD")), nil) // A comment may be in any encoding.
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return nil, explainYAML(err, data)
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, explainYAML(errors.New(`it is not lines of "key: value"`), data)
	}
	root := document.Content[0]
	pairs, firstLine := root.Content, map[string]int{}
	root.Content = nil
	for pair := range slices.Chunk(pairs, 2) {
		if name := pair[0]; firstLine[name.Value] == 0 {
			firstLine[name.Value], root.Content = name.Line, append(root.Content, pair...)
		} else {
			d.Notef("%s is given again on line %d; the one on line %d counts, as in Nav2", input.Quote(name.Value), name.Line, firstLine[name.Value])
		}
	}
	var nodes map[string]yaml.Node
	if err := root.Decode(&nodes); err != nil {
		return nil, explainYAML(errors.New("one of its keys is not a word"), data)
	}
	return nodes, nil
}

// explainYAML looks for the slips that people make in such a file. The library's own message
// speaks of its grammar, and often names the line before the slip, or after it.
func explainYAML(err error, data []byte) error {
	for l := range input.EachLine(data) {
		text, _, _ := bytes.Cut(l.Text, []byte("#"))
		var cause string
		switch {
		case len(input.Trim(text)) == 0:
		case text[0] == '\t':
			cause = "it opens with a tab, which YAML forbids"
		case text[0] == '`':
			cause = "it is a Markdown fence; remove it"
		case noSpace().Match(text):
			cause = "a space must follow the colon"
		case bytes.Count(text, []byte("[")) > bytes.Count(text, []byte("]")) && bytes.Count(data, []byte("[")) > bytes.Count(data, []byte("]")):
			cause = "a [ is never closed"
		case bytes.Count(text, []byte(`"`))%2 == 1 || openQuote().Match(text):
			cause = "a quotation mark is never closed"
		case input.Contains(text, '"') && input.Contains(text, '\\'):
			cause = `between double quotes a \ begins an escape; write / in a path`
		case text[0] == ' ' && input.Contains(text, ':'):
			cause = "it is indented, but each key must open its line"
		case bytes.Count(text, []byte(": ")) > 1:
			cause = "it has two colons; give each key a line, and put quotes round a value with a colon"
		}
		if cause != "" {
			return fmt.Errorf("line %d of the YAML: %s", l.Number, cause)
		}
	}
	return fmt.Errorf("the YAML cannot be read: %s", strings.TrimPrefix(err.Error(), "yaml: "))
}
