package wire

import (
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
	Code string `json:"code" enums:"malformed_request,unauthorized,forbidden,not_found,method_not_allowed,too_large,version_conflict,not_your_turn,game_over,game_not_over,nothing_to_undo,not_available,invalid_request,illegal_move,rate_limited,unavailable"`
	// What went wrong, and what to do instead.
	Detail string `json:"detail"`
	// With invalid_request.
	Errors []FieldError `json:"errors,omitempty"`
	// With illegal_move.
	LegalMoves []int `json:"legalMoves,omitempty"`
	Game       *Game `json:"game,omitempty"`
}

// FieldError is one value that is missing or out of range.
type FieldError struct {
	Field   string `json:"field" example:"pit"`
	Message string `json:"message" example:"pit must be at most 6"`
}

// InvalidError lists what is wrong with the values of a well-formed request.
type InvalidError []FieldError

func (e InvalidError) Error() string {
	messages := make([]string, len(e))
	for i, field := range e {
		messages[i] = field.Message
	}
	return strings.Join(messages, "; ") + "."
}

// Health says that the server is up.
type Health struct {
	Status string `json:"status" enums:"ok"`
}
