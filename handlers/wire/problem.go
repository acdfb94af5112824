package wire

import (
	"errors"
	"strings"

	"kalah/game"
)

// The codes of refusals that arise before the domain is reached.
const (
	MalformedRequest game.Code = "malformed_request"
	InvalidRequest   game.Code = "invalid_request"
	MethodNotAllowed game.Code = "method_not_allowed"
	TooLarge         game.Code = "too_large"
	RateLimited      game.Code = "rate_limited"
)

// Problem is an error, as in RFC 9457. A 4xx changes nothing.
type Problem struct {
	Type   string `json:"type" example:"about:blank"`
	Title  string `json:"title" example:"Unprocessable Entity"`
	Status int    `json:"status" example:"422"`
	// Stable: branch on this.
	Code string `json:"code" enums:"malformed_request,unauthorized,forbidden,not_found,method_not_allowed,too_large,version_conflict,not_your_turn,game_over,game_not_over,nothing_to_undo,not_available,room_closed,room_full,link_used,link_expired,invalid_request,illegal_move,rate_limited,unavailable"`
	// What went wrong, and what to do instead.
	Detail string `json:"detail"`
	// With invalid_request.
	Errors []FieldError `json:"errors,omitempty"`
	// With illegal_move.
	LegalMoves []int `json:"legalMoves,omitempty"`
	// With illegal_move in a list of moves: which of them, counted from 0.
	MoveIndex *int  `json:"moveIndex,omitempty"`
	Game      *Game `json:"game,omitempty"`
}

// FieldError is one value that is missing or out of range.
type FieldError struct {
	Field   string `json:"field" example:"pit"`
	Message string `json:"message" example:"pit must be from 1 to 6, not 7"`
	// In a position: the row in which the fault lies, if it lies in one.
	Side string `json:"side,omitempty" enums:"south,north"`
	// In a position: which number of that row is wrong, counted from 1. The last is the store.
	Pit int `json:"pit,omitzero" validate:"optional"`
}

// InvalidError lists what is wrong with the values of a well-formed request.
type InvalidError []FieldError

// Invalid refuses one field. The fault reads on from the field's name.
func Invalid(field, fault string) InvalidError {
	return InvalidError{{Field: field, Message: field + " " + fault}}
}

func (e InvalidError) Error() string {
	messages := make([]string, len(e))
	for i, field := range e {
		messages[i] = field.Message
	}
	return strings.Join(messages, "; ") + "."
}

// IsBadInput reports whether an error refuses a request's body or query.
func IsBadInput(err error) bool {
	code := game.CodeOf(err)
	return code == MalformedRequest || code == TooLarge || errors.As(err, new(InvalidError))
}

// Health says that the server is up.
type Health struct {
	Status string `json:"status" enums:"ok"`
}
