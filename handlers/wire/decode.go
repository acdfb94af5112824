package wire

import (
	"bytes"
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"kalah/game"
)

// strict leaves a request one meaning. Unlike encoding/json, this decoder
// refuses a repeated field and invalid UTF-8 by default.
var strict = json.JoinOptions(
	json.RejectUnknownMembers(true), json.MatchCaseInsensitiveNames(true), jsonv1.MatchCaseSensitiveDelimiter(true))

// Decode fills a pointer to a request from a JSON body, which may be empty, and
// validates it. It fails with a *game.Error or an InvalidError.
func Decode(body []byte, request any) error {
	body, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err == nil && len(bytes.TrimSpace(body)) > 0 {
		err = unmarshal(body, request)
	}
	if err != nil {
		return explain(err, request)
	}
	if r, ok := request.(interface{ tidy() }); ok {
		r.tidy()
	}
	return validate(request)
}

func unmarshal(body jsontext.Value, request any) error {
	// Languages whose numbers are all floats write 3.0 or 1e3 for a whole one.
	if err := body.Format(jsontext.CanonicalizeRawFloats(true)); err != nil {
		return err
	}
	return json.Unmarshal(body, request, strict)
}

// explain words a decoder's error for whoever typed the request.
func explain(err error, request any) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		if errors.Is(err, jsontext.ErrDuplicateName) {
			return game.Refuse(MalformedRequest, "The body has the field %.40q twice. Give it once.", syntax.JSONPointer.LastToken())
		}
		return game.Refuse(MalformedRequest, `The body is not JSON: %v at byte %d. Send one object in UTF-8, with names in double quotes, as in {"pit":3}.`,
			syntax.Err, syntax.ByteOffset)
	}
	meaning, ok := errors.AsType[*json.SemanticError](err)
	if !ok || meaning.GoType == nil {
		return game.Refuse(MalformedRequest, "The body cannot be read as JSON. Send one object in UTF-8.")
	}
	field := meaning.JSONPointer.LastToken()
	if errors.Is(err, json.ErrUnknownName) {
		return game.Refuse(MalformedRequest, "The body has an unknown field, %.40q. This call takes %s.",
			field, cmp.Or(namesOf(fieldsOf(request)), "no fields"))
	}
	want := cmp.Or(goTypes[meaning.GoType.Kind()], "a JSON object")
	got := cmp.Or(string(meaning.JSONValue), jsonKinds[meaning.JSONKind])
	return wrongType(cmp.Or(field, "The body"), want, got, err)
}

var goTypes = map[reflect.Kind]string{
	reflect.Int: "a whole number", reflect.Int64: "a whole number",
	reflect.Bool: "true or false", reflect.String: "a string in quotes",
}

var jsonKinds = map[jsontext.Kind]string{
	'"': "a string in quotes", '0': "a number", 't': "true", 'f': "false", '[': "a list", '{': "an object",
}

func wrongType(field, want, got string, cause error) error {
	if errors.Is(cause, strconv.ErrRange) {
		return Invalid(field, "is out of range")
	}
	return game.Refuse(MalformedRequest, "%s must be %s, not %.40s.", field, want, got)
}

// fieldsOf lists the fields that a pointer to a request or a query takes.
func fieldsOf(request any) []reflect.StructField {
	return slices.DeleteFunc(reflect.VisibleFields(reflect.TypeOf(request).Elem()),
		func(field reflect.StructField) bool { return jsonName(field) == "" })
}

func namesOf(fields []reflect.StructField) string {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = jsonName(field)
	}
	return strings.Join(names, ", ")
}

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
