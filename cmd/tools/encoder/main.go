// Command encoder writes handlers/wire/encode_generated.go: methods that append
// the named types, and those they hold, as JSON. It reads the source rather
// than the compiled package, so stale output cannot keep it from running.
// Run it with go generate ./...
package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

const (
	output = "encode_generated.go"
	head   = "// Code generated from the struct tags by go generate ./... DO NOT EDIT.\n\npackage wire\n"
)

func main() {
	if err := generate(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

type generator struct {
	structs map[string]*ast.StructType
	// wanted grows as fields of further types are met.
	wanted []string
	code   bytes.Buffer
}

func generate(roots []string) error {
	structs, err := readStructs()
	if err != nil {
		return err
	}
	g := generator{structs: structs, wanted: roots}
	g.line(head)
	// An interface would not do: a struct that embeds one of these has its method too.
	g.line("func appendGenerated(b []byte, shape any) []byte {\nswitch v := shape.(type) {")
	for _, root := range roots {
		g.line("case *%s:\nreturn v.appendJSON(b)", root)
	}
	g.line("}\nreturn nil\n}")
	for i := 0; i < len(g.wanted); i++ {
		g.line("\nfunc (v *%s) appendJSON(b []byte) []byte {\nstart := len(b)", g.wanted[i])
		g.fields(g.wanted[i])
		g.line("return enclose(b, start, '{', '}')\n}")
	}
	source, err := format.Source(g.code.Bytes())
	if err != nil {
		return err
	}
	return os.WriteFile(output, source, 0o644) //nolint:gosec // a source file
}

// readStructs finds the struct types of the package in the working directory.
func readStructs() (map[string]*ast.StructType, error) {
	structs := map[string]*ast.StructType{}
	paths, _ := filepath.Glob("*.go") // only a bad pattern fails
	for _, path := range paths {
		if path == output {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			return nil, err
		}
		for node := range ast.Preorder(file) {
			if spec, ok := node.(*ast.TypeSpec); ok {
				structs[spec.Name.Name], _ = spec.Type.(*ast.StructType)
			}
		}
	}
	return structs, nil
}

func (g *generator) line(format string, args ...any) { fmt.Fprintf(&g.code, format+"\n", args...) }

// fields writes each field of a struct after a comma.
func (g *generator) fields(name string) {
	if g.structs[name] == nil {
		log.Fatalf("%s is not a struct of this package, nor a type that the generator knows", name)
	}
	for _, field := range g.structs[name].Fields.List {
		goType := types.ExprString(field.Type)
		if len(field.Names) == 0 {
			g.fields(goType)
			continue
		}
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		key, omit, _ := strings.Cut(tag.Get("json"), ",")
		value := "v." + field.Names[0].Name
		if omit != "" {
			g.line("if %s {", isSet(value, goType))
		}
		g.line("b = append(b, `,%q:`...)", key)
		g.value(value, goType, tag.Get("enums") != "")
		if omit != "" {
			g.line("}")
		}
	}
}

func isSet(value, goType string) string {
	switch {
	case goType[0] == '*':
		return value + " != nil"
	case goType[0] == '[', goType == "string":
		return "len(" + value + ") > 0"
	case goType == "bool":
		return value
	}
	return value + " != 0"
}

// value writes one value. An enumeration's words need no escaping.
func (g *generator) value(value, goType string, enumeration bool) {
	if item, isList := strings.CutPrefix(goType, "[]"); isList {
		g.line("{\nstart := len(b)\nfor i := range %s {\nb = append(b, ',')", value)
		g.value(value+"[i]", item, enumeration)
		g.line("}\nb = enclose(b, start, '[', ']')\n}")
		return
	}
	goType, isPointer := strings.CutPrefix(goType, "*")
	switch {
	case goType == "string" && enumeration:
		g.line("b = appendWord(b, %s)", value)
	case scalars[goType] != "" && isPointer:
		g.line("b = %s(b, *%s)", scalars[goType], value)
	case scalars[goType] != "":
		g.line("b = %s(b, %s)", scalars[goType], value)
	default:
		g.line("b = %s.appendJSON(b)", value)
		if !slices.Contains(g.wanted, goType) {
			g.wanted = append(g.wanted, goType)
		}
	}
}

// scalars names the function in wire that appends each plain type.
var scalars = map[string]string{
	"string": "appendText", "bool": "appendBool", "int": "appendInt", "int64": "appendInt", "time.Time": "appendTime",
}
