package main

import (
	"fmt"
	"strings"
)

// goPrefix begins the name of the Go function behind each of the header's.
const goPrefix = "go_"

// cEntries defines the header's functions, by the macro of guest.h.
func (h header) cEntries() string {
	var source strings.Builder
	fmt.Fprintf(&source, "// %s\n\n#include \"guest.h\"\n\n", notice)
	for _, f := range h.functions {
		var args []string
		for _, p := range f.members {
			args = append(args, p.name)
		}
		fmt.Fprintf(&source, "ENTRY(%s, (%s), (%s))\n", f.name, f.text, strings.Join(args, ", "))
	}
	return source.String()
}
