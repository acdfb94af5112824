package wire

import (
	"errors"
	"fmt"
	"reflect"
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
	"cursor": func(text string) error {
		if game.ParseID(text).IsZero() {
			return errors.New("send the nextCursor of the page before, or leave it out")
		}
		return nil
	},
	"plain": func(text string) error {
		for _, r := range text {
			// Line separators and direction overrides steer a display as much as ASCII's controls do.
			if unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
				return fmt.Errorf("remove the control character %U", r)
			}
		}
		return nil
	},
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
	invalid := make(InvalidError, len(failures))
	for i, failure := range failures {
		invalid[i] = FieldError{failure.Field(), failure.Field() + " " + complaint(failure)}
	}
	return invalid
}

func complaint(failure validator.FieldError) string {
	switch tag, limit := failure.Tag(), failure.Param(); {
	case tag == "required":
		return "is required"
	case tag == "oneof":
		return fmt.Sprintf("must be one of %s, not %.40q", strings.ReplaceAll(limit, " ", ", "), failure.Value())
	case tag == "max" && failure.Kind() == reflect.String:
		return "must be at most " + limit + " characters long"
	case tag == "max":
		return fmt.Sprintf("must be at most %s, not %v", limit, failure.Value())
	case tag == "min":
		return fmt.Sprintf("must be at least %s, not %v", limit, failure.Value())
	case tag == "excluded_with":
		return "already says what seedsPerPit and first would: leave those out"
	case tag == "excluded_unless":
		return `is only for games with "opponent": "remote"`
	default:
		return fmt.Sprintf("is not valid: %v", textRules[tag](fmt.Sprint(failure.Value())))
	}
}
