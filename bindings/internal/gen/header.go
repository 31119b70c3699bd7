package main

import (
	"regexp"
	"slices"
	"strings"
)

// A header is what sapper.h declares: its structs, and its functions that return a status.
type header struct{ structs, functions []declaration }

type declaration struct {
	name    string
	members []member // fields or parameters
	text    string   // those, as they are written
}

type member struct {
	cType, name string
	pointers    int // how many stars it has
}

var (
	comment         = regexp.MustCompile(`(?s)/\*.*?\*/`)
	functionPointer = regexp.MustCompile(`\((\*\w+)\)\(.*?\)`)
	structType      = regexp.MustCompile(`(?s)typedef struct \{(.*?)\} (\w+);`)
	function        = regexp.MustCompile(`(?m)^sapper_status (\w+)\((.*)\);`)
	memberParts     = regexp.MustCompile(`(?:(\w+) +)?(\**)(\w+)(?:\[\d+\])? *(?:[,;]|$)`)
)

func parse(text string) (h header) {
	text = comment.ReplaceAllString(text, "")
	for _, found := range structType.FindAllStringSubmatch(functionPointer.ReplaceAllString(text, "$1"), -1) {
		h.structs = append(h.structs, declaration{found[2], parseMembers(found[1]), found[1]})
	}
	for _, found := range function.FindAllStringSubmatch(text, -1) {
		h.functions = append(h.functions, declaration{found[1], parseMembers(found[2]), found[2]})
	}
	return h
}

// parseMembers reads "int32_t x, y; double *z", in which y has the type before it.
func parseMembers(text string) (members []member) {
	cType := ""
	for _, found := range memberParts.FindAllStringSubmatch(strings.ReplaceAll(text, "const ", ""), -1) {
		if found[1] != "" {
			cType = found[1]
		}
		members = append(members, member{cType, found[3], len(found[2])})
	}
	return members
}

// A scalar is a type that is no struct, as Go, Python's ctypes and the JavaScript package's layouts name it.
type scalar struct{ inGo, inPython, inJS string }

var scalars = map[string]scalar{
	"char":          {"byte", "c_char_p", ""}, // always behind a pointer
	"double":        {"float64", "c_double", "DOUBLE"},
	"int32_t":       {"int32", "c_int32", ""},
	"int64_t":       {"int64", "c_int64", "INT"},
	"uint8_t":       {"uint8", "c_uint8", ""},
	"uint32_t":      {"uint32", "c_uint32", ""},
	"uint64_t":      {"uint64", "c_uint64", "BITS"},
	"sapper_bool":   {"int64", "c_int64", "FLAG"},
	"sapper_budget": {"int64", "c_int64", "BUDGET"},
	"sapper_handle": {"uint64", "c_uint64", "INT"},
}

// itemOf returns the member that a list's struct points at, with one star less.
func (h header) itemOf(cType string) (item member, isList bool) {
	i := slices.IndexFunc(h.structs, func(s declaration) bool { return s.name == cType })
	if i < 0 || h.structs[i].members[0].name != "items" {
		return item, false
	}
	item = h.structs[i].members[0]
	item.pointers--
	return item, true
}

// records returns the structs that are not lists. It leaves out sapper_call, whose hook each language holds in its own way.
func (h header) records() []declaration {
	return slices.DeleteFunc(slices.Clone(h.structs), func(s declaration) bool {
		_, isList := h.itemOf(s.name)
		return isList || s.name == "sapper_call"
	})
}

// without returns the header less some functions, and less the structs that no other function needs.
func (h header) without(functions ...string) header {
	h.functions = slices.DeleteFunc(slices.Clone(h.functions), func(f declaration) bool { return slices.Contains(functions, f.name) })
	needed := map[string]bool{}
	need := func(d declaration) {
		for _, m := range d.members {
			needed[m.cType] = true
		}
	}
	for _, f := range h.functions {
		need(f)
	}
	for _, s := range slices.Backward(h.structs) { // A struct comes after those that it holds.
		if needed[s.name] {
			need(s)
		}
	}
	h.structs = slices.DeleteFunc(slices.Clone(h.structs), func(s declaration) bool { return !needed[s.name] })
	return h
}

// titled turns sapper_map_new into MapNew.
func titled(cName string) (name string) {
	for word := range strings.SplitSeq(strings.TrimPrefix(cName, "sapper_"), "_") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}
