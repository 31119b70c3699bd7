package main

import (
	"fmt"
	"strings"
)

const pythonOpening = `# %s
"""The structs of sapper.h, which documents them."""

import ctypes


class List(ctypes.Structure):
    """Any list. If it is given bytes, ctypes keeps them for as long as any struct holds it."""

    _fields_ = (("items", ctypes.c_char_p), ("count", ctypes.c_int64))
`

func (h header) pythonStructs() string {
	var source strings.Builder
	fmt.Fprintf(&source, pythonOpening, notice)
	for _, s := range h.records() {
		fmt.Fprintf(&source, "\n\nclass %s(ctypes.Structure):\n    _fields_ = (\n", titled(s.name))
		for _, m := range s.members {
			fmt.Fprintf(&source, "        (%q, %s),\n", m.name, h.pythonType(m.cType))
		}
		source.WriteString("    )\n")
	}
	return source.String()
}

func (h header) pythonType(cType string) string {
	if s, ok := scalars[cType]; ok {
		return "ctypes." + s.inPython
	}
	if _, isList := h.itemOf(cType); isList {
		return "List"
	}
	return titled(cType)
}
