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
	for written := 0; written < len(g.wanted); {
		name := g.wanted[written]
		if structs[name] == nil {
			return fmt.Errorf("%s is not a struct of this package, nor a type that the generator knows", name)
		}
		g.line("\nfunc (v *%s) appendJSON(b []byte) []byte {\nstart := len(b)", name)
		g.fields(name)
		g.line("return enclose(b, start, '{', '}')\n}")
		written++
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
	for _, field := range g.structs[name].Fields.List {
		goType := types.ExprString(field.Type)
		if len(field.Names) == 0 {
			g.fields(goType)
			continue
		}
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`"))
		key, omit, _ := strings.Cut(tag.Get("json"), ",")
		value := "v." + field.Names[0].Name
		statement := "b = " + g.call(fmt.Sprintf("append(b, `,%q:`...)", key), value, goType, tag.Get("enums") != "")
		if omit != "" {
			statement = fmt.Sprintf("if %s {\n%s\n}", isSet(value, goType), statement)
		}
		g.line("%s", statement)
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

// call returns the expression that appends a value to a buffer. An enumeration's
// words need no escaping.
func (g *generator) call(buffer, value, goType string, enumeration bool) string {
	item, isList := strings.CutPrefix(goType, "[]")
	item, isPointer := strings.CutPrefix(item, "*")
	function := scalars[item]
	if enumeration {
		function = "appendWord"
	}
	if function == "" && !slices.Contains(g.wanted, item) {
		g.wanted = append(g.wanted, item)
	}
	switch {
	case function == "" && isList:
		return fmt.Sprintf("appendObjects(%s, %s, (*%s).appendJSON)", buffer, value, item)
	case function == "":
		return fmt.Sprintf("%s.appendJSON(%s)", value, buffer)
	case isList:
		return fmt.Sprintf("appendScalars(%s, %s, %s)", buffer, value, function)
	case isPointer:
		value = "*" + value
	}
	return fmt.Sprintf("%s(%s, %s)", function, buffer, value)
}

// scalars names the function in wire that appends each plain type.
var scalars = map[string]string{
	"string": "appendText", "bool": "appendBool", "int": "appendInt", "int64": "appendInt", "time.Time": "appendTime",
}
