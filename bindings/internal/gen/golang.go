package main

import (
	"fmt"
	"go/token"
	"strings"
)

// goType names a member's type, without its own stars. The structs' names take a prefix outside package handle.
func (h header) goType(cType, prefix string) string {
	if s, ok := scalars[cType]; ok {
		return s.inGo
	}
	if item, isList := h.itemOf(cType); isList {
		return prefix + "List[" + strings.Repeat("*", item.pointers) + h.goType(item.cType, prefix) + "]"
	}
	return prefix + titled(cType)
}

func (h header) goStructs() string {
	var source strings.Builder
	fmt.Fprintf(&source, "// %s\n\npackage handle\n", notice)
	for _, s := range h.records() {
		fmt.Fprintf(&source, "\n// %s is %s.\ntype %[1]s struct {\n", titled(s.name), s.name)
		for _, m := range s.members {
			fmt.Fprintln(&source, titled(m.name), strings.Repeat("*", m.pointers)+h.goType(m.cType, ""))
		}
		source.WriteString("}\n")
	}
	return source.String()
}

func opening(constraint, cgo string) string {
	return fmt.Sprintf(`// %s

%s

package main

%s

import (
	"unsafe"

	"github.com/sapper/sapper/bindings/internal/handle"
)
`, notice, constraint, cgo)
}

func (h header) exports(directive, prefix string) string {
	var source strings.Builder
	for _, f := range h.functions {
		var params, args []string
		for _, p := range f.members {
			name, goType, arg := p.name+"_", h.goType(p.cType, "handle."), p.name+"_" // some are Go's keywords
			if p.pointers > 0 {
				if p.cType != "void" {
					arg = fmt.Sprintf("(%s%s)(%s)", strings.Repeat("*", p.pointers), goType, name)
				}
				goType = "unsafe.Pointer"
			}
			params, args = append(params, name+" "+goType), append(args, arg)
		}
		fmt.Fprintf(&source, "\n%s %s\nfunc %[2]s(%s) int32 {\nreturn handle.%s(%s)\n}\n",
			directive, prefix+f.name, strings.Join(params, ", "), titled(f.name), strings.Join(args, ", "))
	}
	return source.String()
}

// layoutChecks has the C compiler confirm that the header was read rightly.
func (h header) layoutChecks() string {
	var source strings.Builder
	source.WriteString("\n// Each index is out of range unless C and Go agree.\nfunc _() {\nvar same [1]struct{}\n")
	for _, s := range h.structs {
		inC, inGo := "C."+s.name+"{}", h.goType(s.name, "handle.")+"{}"
		fmt.Fprintf(&source, "_ = same[unsafe.Sizeof(%s)-unsafe.Sizeof(%s)]\n", inC, inGo)
		for _, m := range s.members {
			fmt.Fprintf(&source, "_ = same[unsafe.Offsetof(%s.%s)-unsafe.Offsetof(%s.%s)]\n", inC, escapeKeyword(m.name), inGo, titled(m.name))
		}
	}
	return source.String() + "}\n"
}

// escapeKeyword names a field as cgo does.
func escapeKeyword(name string) string {
	if token.IsKeyword(name) {
		return "_" + name
	}
	return name
}
