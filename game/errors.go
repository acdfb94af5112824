package game

import (
	"errors"
	"fmt"
)

// Code is the stable name of a reason to refuse a request.
type Code string

// The reasons for which the domain refuses.
const (
	Unauthorized    Code = "unauthorized"
	Forbidden       Code = "forbidden"
	NotFound        Code = "not_found"
	VersionConflict Code = "version_conflict"
	NotYourTurn     Code = "not_your_turn"
	GameOver        Code = "game_over"
	GameNotOver     Code = "game_not_over"
	NothingToUndo   Code = "nothing_to_undo"
	NotAvailable    Code = "not_available"
	IllegalMove     Code = "illegal_move"
	Unavailable     Code = "unavailable"
)

// Error is a refusal: nothing changed, and Detail tells the caller what to do
// instead. Detail never holds an ID or a token, so it is safe to log.
type Error struct {
	Code   Code
	Detail string
	// Game is the game as it stands, with VersionConflict and IllegalMove.
	Game *Game
}

func (e *Error) Error() string { return e.Detail }

// Refuse builds a refusal.
func Refuse(code Code, format string, args ...any) *Error {
	return &Error{Code: code, Detail: fmt.Sprintf(format, args...)}
}

// CodeOf returns the code of a refusal, and "" for anything else.
func CodeOf(err error) Code {
	if refusal, ok := errors.AsType[*Error](err); ok {
		return refusal.Code
	}
	return ""
}

// about attaches a copy of the game to the refusal.
func (e *Error) about(g Game) *Error {
	e.Game = &g
	return e
}
