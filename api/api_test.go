// Package api holds the public API as text, a declaration a line, and the test that
// keeps the compatibility promise.
//
// released.txt is the API of release d1ddaf3. Every line of it must stay true, but for those in
// breaks.txt, which need an upgrade step in CHANGELOG.md. next.txt is what has been added since.
// At a release, both are merged into the first.
package api

import (
	"flag"
	"fmt"
	"go/types"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

var record = flag.Bool("record", false, "rewrite next.txt")

func TestAPIOnlyGrows(t *testing.T) {
	current, released := describe(t), readLines(t, "released.txt")
	removed, breaks := without(released, current), readLines(t, "breaks.txt")
	for _, line := range without(removed, breaks) {
		t.Errorf("removed or changed: %s", line)
	}
	for _, line := range without(breaks, removed) {
		t.Errorf("breaks.txt lists what is no break: %s", line)
	}
	added := without(current, released)
	if *record {
		if err := os.WriteFile("next.txt", []byte(strings.Join(append(added, ""), "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if next := readLines(t, "next.txt"); !slices.Equal(next, added) {
		t.Errorf("next.txt lacks %q and has %q too many; run go test ./api -record", without(added, next), without(next, added))
	}
}

func TestEachBreakHasAnUpgradeStep(t *testing.T) {
	_, steps, _ := strings.Cut(strings.Join(readLines(t, "../CHANGELOG.md"), " "), "### Upgrade steps")
	for _, line := range readLines(t, "breaks.txt") {
		name := strings.Join(regexp.MustCompile(`\b[A-Z]\w+`).FindAllString(strings.Split(line, "*")[0], 2), ".")
		if !strings.Contains(steps, "`"+name) {
			t.Errorf("CHANGELOG.md has no upgrade step for %s", name)
		}
	}
}

func readLines(t *testing.T, path string) []string {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.FieldsFunc(string(text), func(c rune) bool { return c == '\n' || c == '\r' })
}

func without(lines, others []string) []string {
	return slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return slices.Contains(others, line) })
}

// describe lists the declarations of the public packages, sorted.
func describe(t *testing.T) (lines []string) {
	config := packages.Config{Mode: packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedTypes, Dir: ".."}
	loaded, err := packages.Load(&config, ".", "./crowd", "./mapio", "./render")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatal("the packages do not load: ", err)
	}
	// The go command reads the sources in another process. Unless this one lists them too, a cached pass outlives their changes.
	for p := range packages.Postorder(loaded) {
		if _, err := os.ReadDir(p.Dir); p.Dir != "" && err != nil {
			t.Fatal(err)
		}
	}
	for _, p := range loaded {
		for _, name := range p.Types.Scope().Names() {
			if object := p.Types.Scope().Lookup(name); object.Exported() {
				for _, line := range declarationsOf(object) {
					lines = append(lines, p.Name+": "+line)
				}
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func declarationsOf(object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("const %s %s = %s", object.Name(), spell(object.Type()), object.Val().ExactString())}
	case *types.Func:
		return []string{"func " + object.Name() + spellSignature(object.Signature())}
	case *types.TypeName:
		return membersOf(object.Name(), object.Type())
	}
	return []string{fmt.Sprintf("var %s %s", object.Name(), spell(object.Type()))}
}

func membersOf(name string, t types.Type) (lines []string) {
	if fields, isStruct := t.Underlying().(*types.Struct); isStruct {
		lines = append(lines, "type "+name+" struct")
		for i := range fields.NumFields() {
			if field := fields.Field(i); field.Exported() {
				lines = append(lines, strings.TrimSpace(fmt.Sprintf("type %s field %s %s %s", name, field.Name(), spell(field.Type()), fields.Tag(i))))
			}
		}
	} else { // an interface is one line, because adding a method breaks its implementations
		lines = append(lines, "type "+name+" "+spell(t.Underlying()))
	}
	if types.Comparable(t) {
		lines = append(lines, "type "+name+" is comparable")
	}
	for receiver, set := range map[string]*types.MethodSet{name: types.NewMethodSet(t), "*" + name: types.NewMethodSet(types.NewPointer(t))} {
		for method := range set.Methods() {
			if f := method.Obj().(*types.Func); f.Exported() {
				lines = append(lines, fmt.Sprintf("type %s method (%s) %s%s", name, receiver, f.Name(), spellSignature(f.Signature())))
			}
		}
	}
	return lines
}

// spell writes a type as callers name it. The internal ones are all aliased in package sapper.
func spell(t types.Type) string {
	return types.TypeString(t, func(p *types.Package) string {
		if strings.Contains(p.Path(), "/internal/") {
			return "sapper"
		}
		return p.Name()
	})
}

// spellSignature leaves out the parameters' names, which callers do not depend on.
func spellSignature(s *types.Signature) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	return strings.TrimPrefix(spell(types.NewSignatureType(nil, nil, nil, unnamed(s.Params()), unnamed(s.Results()), s.Variadic())), "func")
}
