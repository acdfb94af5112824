package wire

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"unicode"

	"github.com/go-playground/validator/v10"

	"kalah/game"
)

// textRules are this API's own validator tags. Each returns why it refuses.
var textRules = map[string]func(text string) error{
	"position": func(text string) error {
		_, err := game.ParsePosition(text)
		return err
	},
	"pits": func(text string) error {
		_, err := parsePits(text)
		return err
	},
	"few": func(text string) error {
		if count := len(splitList(text)); count > mostFollowed {
			return fmt.Errorf("it lists %d, and the most is %d", count, mostFollowed)
		}
		return nil
	},
	"ids": func(text string) error {
		for _, word := range splitList(text) {
			if game.ParseID(word).IsZero() {
				return fmt.Errorf("%.40q is not a game's id", word)
			}
		}
		return nil
	},
	"cursor": func(text string) error {
		if game.ParseID(text).IsZero() {
			return errors.New("send the nextCursor of the page before, or leave it out")
		}
		return nil
	},
	"name": checkName,
}

// IsControl reports whether a character steers a display. Line separators and
// direction overrides do so as much as ASCII's controls.
func IsControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

func checkName(name string) error {
	for _, r := range name {
		if IsControl(r) {
			return fmt.Errorf("remove the control character %U", r)
		}
	}
	if name != "" && !strings.ContainsFunc(name, isVisible) {
		return fmt.Errorf("it has only invisible characters, such as %U. Type at least one that can be seen", []rune(name)[0])
	}
	return nil
}

// blanks are letters and symbols that are drawn as nothing: the empty Braille
// pattern, the object replacement character, two hieroglyphs and a note head.
const blanks = "\u2800\ufffc\U00013441\U00013442\U0001d159"

// isVisible is false for spaces, format characters, marks that need a letter to
// stand on, and whatever else Unicode tells a renderer to ignore.
func isVisible(r rune) bool {
	return !unicode.In(r, unicode.Z, unicode.Cf, unicode.Mn, unicode.Me, unicode.Other_Default_Ignorable_Code_Point) &&
		!strings.ContainsRune(blanks, r)
}

var rules = func() *validator.Validate {
	v := validator.New(validator.WithRequiredStructEnabled())
	v.RegisterTagNameFunc(jsonName)
	for tag, rule := range textRules {
		// This fails only for an empty or reserved tag.
		_ = v.RegisterValidation(tag, func(field validator.FieldLevel) bool { return rule(field.Field().String()) == nil })
	}
	return v
}()

func validate(request any) error {
	err := rules.Struct(request)
	failures, ok := errors.AsType[validator.ValidationErrors](err)
	if !ok {
		return err
	}
	var invalid InvalidError
	for _, failure := range failures {
		invalid = append(invalid, explainValue(failure, reflect.TypeOf(request).Elem())...)
	}
	return invalid
}

func explainValue(failure validator.FieldError, request reflect.Type) InvalidError {
	rule := textRules[failure.Tag()]
	if rule == nil {
		return Invalid(failure.Field(), complaint(failure, request))
	}
	cause := rule(fmt.Sprint(failure.Value()))
	invalid := Invalid(failure.Field(), "is not valid: "+cause.Error())
	if fault, ok := errors.AsType[*game.PositionError](cause); ok && fault.At != nil {
		invalid[0].Side, invalid[0].Pit = fault.At.Side.String(), fault.At.Pit
	}
	return invalid
}

var bothBounds = regexp.MustCompile(`min=(\d+),max=(\d+)`)

// complaint says which values are allowed.
func complaint(failure validator.FieldError, request reflect.Type) string {
	field, _ := request.FieldByName(failure.StructField())
	bounds := bothBounds.FindStringSubmatch(field.Tag.Get("validate"))
	switch tag, limit := failure.Tag(), failure.Param(); {
	case tag == "required":
		return "is required"
	case tag == "oneof":
		return fmt.Sprintf("must be one of %s, not %.40q", strings.ReplaceAll(limit, " ", ", "), failure.Value())
	case tag == "excluded_with":
		var others []reflect.StructField
		for name := range strings.FieldsSeq(limit) {
			other, _ := request.FieldByName(name)
			others = append(others, other)
		}
		return "does not go with " + namesOf(others) + ": leave one of them out"
	case tag == "excluded_unless":
		return `is only for games with "opponent": "remote"`
	case failure.Kind() == reflect.String:
		return "must be at most " + limit + " characters long"
	case bounds != nil:
		return fmt.Sprintf("must be from %s to %s, not %v", bounds[1], bounds[2], failure.Value())
	default:
		return fmt.Sprintf("must be at least %s, not %v", limit, failure.Value())
	}
}
