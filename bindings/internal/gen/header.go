package main

import (
	"go/token"
	"regexp"
	"strings"
)

// A header is what sapper.h declares: its structs, and its functions that return a status.
type header struct{ structs, functions []declaration }

type declaration struct {
	name    string
	members []member // fields or parameters
}

type member struct {
	cType, name string
	isPointer   bool
}

var (
	comment         = regexp.MustCompile(`(?s)/\*.*?\*/`)
	functionPointer = regexp.MustCompile(`\((\*\w+)\)\(.*?\)`)
	structType      = regexp.MustCompile(`(?s)typedef struct \{(.*?)\} (\w+);`)
	function        = regexp.MustCompile(`(?m)^sapper_status (\w+)\((.*)\);`)
	memberParts     = regexp.MustCompile(`(?:(\w+) +)?(\**)(\w+)(?:\[\d+\])? *(?:[,;]|$)`)
)

func parse(text string) (h header) {
	text = strings.ReplaceAll(comment.ReplaceAllString(text, ""), "const ", "")
	for _, found := range structType.FindAllStringSubmatch(functionPointer.ReplaceAllString(text, "$1"), -1) {
		h.structs = append(h.structs, declaration{found[2], parseMembers(found[1])})
	}
	for _, found := range function.FindAllStringSubmatch(text, -1) {
		h.functions = append(h.functions, declaration{found[1], parseMembers(found[2])})
	}
	return h
}

// parseMembers reads "int32_t x, y; double *z", in which y has the type before it.
func parseMembers(text string) (members []member) {
	cType := ""
	for _, found := range memberParts.FindAllStringSubmatch(text, -1) {
		if found[1] != "" {
			cType = found[1]
		}
		members = append(members, member{cType, found[3], found[2] != ""})
	}
	return members
}

func (h header) goType(cType string) string {
	for _, s := range h.structs {
		if s.name == cType && s.members[0].name == "items" {
			return "handle.List[" + h.goType(s.members[0].cType) + "]"
		}
	}
	switch {
	case cType == "sapper_handle": // cgo exports no named type
		return "uint64"
	case strings.HasPrefix(cType, "sapper_"):
		return "handle." + goName(cType)
	case cType == "double":
		return "float64"
	}
	return strings.TrimSuffix(cType, "_t")
}

// goName turns sapper_map_new into MapNew.
func goName(cName string) (name string) {
	for word := range strings.SplitSeq(strings.TrimPrefix(cName, "sapper_"), "_") {
		name += strings.ToUpper(word[:1]) + word[1:]
	}
	return name
}

// escapeKeyword names a field as cgo does.
func escapeKeyword(name string) string {
	if token.IsKeyword(name) {
		return "_" + name
	}
	return name
}
