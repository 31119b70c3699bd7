package main

import (
	"cmp"
	"fmt"
	"strings"
)

const jsOpening = `// %s

import { BITS, BUDGET, DOUBLE, FLAG, INT, list, packedList, POINT, struct } from "./layouts.js";
`

// jsPacked has the layouts of the fields that are read as one Int32Array, and not as an object for each item.
var jsPacked = map[string]string{"sapper_route.steps": "packedList(3)", "sapper_route.avoided": "packedList(2)"}

func (h header) jsStructs() string {
	var source strings.Builder
	fmt.Fprintf(&source, jsOpening, notice)
	for _, s := range h.structs {
		switch item, isList := h.itemOf(s.name); {
		case s.name == "sapper_call" || s.name == "sapper_point" || s.name == "sapper_step" || s.name == "sapper_steps":
			// These are laid out by hand, or packed.
		case isList:
			fmt.Fprintf(&source, "\nexport const %s = list(%s);\n", jsLayout(s.name), jsLayout(item.cType))
		default:
			fmt.Fprintf(&source, "\nexport const %s = struct({\n", jsLayout(s.name))
			for _, m := range s.members {
				fmt.Fprintf(&source, "  %s: %s,\n", m.name[:1]+titled(m.name)[1:], cmp.Or(jsPacked[s.name+"."+m.name], jsLayout(m.cType)))
			}
			source.WriteString("});\n")
		}
	}
	return source.String()
}

func jsLayout(cType string) string {
	return cmp.Or(scalars[cType].inJS, strings.ToUpper(strings.TrimPrefix(cType, "sapper_")))
}
