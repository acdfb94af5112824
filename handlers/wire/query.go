package wire

import (
	"cmp"
	"fmt"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"kalah/game"
)

// QueryReader returns a function that fills a Q from a query string and
// validates it. It fails with a *game.Error or an InvalidError.
//
// Q's fields are the only parameters that are accepted. The json tag names a
// parameter, and the default tag gives its value when it is absent. Every
// parameter needs a value, unless it is tagged query:"blank": then "name="
// is the same as leaving it out.
func QueryReader[Q any]() func(rawQuery string) (Q, error) {
	var defaults Q
	parameters := fieldsOf(&defaults)
	for _, parameter := range parameters {
		if text := parameter.Tag.Get("default"); text != "" {
			if err := set(&defaults, parameter, text); err != nil {
				panic(err)
			}
		}
	}
	withoutQuery := validate(&defaults)

	return func(rawQuery string) (Q, error) {
		if rawQuery == "" {
			return defaults, withoutQuery
		}
		query := defaults
		err := fill(&query, parameters, rawQuery)
		if err == nil {
			err = validate(&query)
		}
		return query, err
	}
}

// fill splits the query itself. url.ParseQuery refuses the semicolon that
// people put between a position's rows, and cannot tell "name" from "name=".
func fill(query any, parameters []reflect.StructField, rawQuery string) error {
	given := make([]*string, len(parameters))
	for pair := range strings.FieldsFuncSeq(rawQuery, func(r rune) bool { return r == '&' }) {
		rawName, rawValue, hasEquals := strings.Cut(pair, "=")
		name, nameErr := url.QueryUnescape(rawName)
		value, valueErr := url.QueryUnescape(rawValue)
		if err := cmp.Or(nameErr, valueErr); err != nil {
			return game.Refuse(MalformedRequest, "The query cannot be read: %v. Write %% as %%25.", err)
		}
		spelt := withoutDelimiters.Replace(name)
		i := slices.IndexFunc(parameters, func(p reflect.StructField) bool { return strings.EqualFold(jsonName(p), spelt) })
		if i < 0 {
			return game.Refuse(MalformedRequest, "The query has an unknown parameter, %.40q. This call's query takes %s.",
				name, cmp.Or(namesOf(parameters), "no parameters"))
		}

		parameter := parameters[i]
		fold(&value)
		switch {
		case given[i] != nil && *given[i] != value:
			return game.Refuse(MalformedRequest, "%s has two different values. Give it once.", jsonName(parameter))
		case value != "":
			if err := set(query, parameter, value); err != nil {
				return err
			}
		case !hasEquals || parameter.Tag.Get("query") != "blank":
			return game.Refuse(MalformedRequest, "The parameter %s has no value. Write %s, or leave it out.", jsonName(parameter), example(parameter))
		}
		given[i] = &value
	}
	return nil
}

// withoutDelimiters lets empty_capture stand for emptyCapture.
var withoutDelimiters = strings.NewReplacer("_", "", "-", "")

func example(parameter reflect.StructField) string {
	if parameter.Type.Kind() == reflect.Bool {
		return fmt.Sprintf("%s=true or %[1]s=false", jsonName(parameter))
	}
	return jsonName(parameter) + "= and its value"
}

// set stores a parameter's text in its field of the query.
func set(query any, parameter reflect.StructField, text string) (err error) {
	field := reflect.ValueOf(query).Elem().FieldByIndex(parameter.Index)
	if field.Kind() == reflect.Pointer {
		field.Set(reflect.New(field.Type().Elem()))
		field = field.Elem()
	}
	switch field := field.Addr().Interface().(type) {
	case *string:
		*field = text
	case *bool:
		*field, err = strconv.ParseBool(text)
	case *int:
		*field, err = strconv.Atoi(text)
	case *int64:
		*field, err = strconv.ParseInt(text, 10, 64)
	default:
		panic(fmt.Sprintf("a query cannot hold a %T", field))
	}
	if err != nil {
		return wrongType(jsonName(parameter), goTypes[field.Kind()], strconv.Quote(text), err)
	}
	return nil
}
