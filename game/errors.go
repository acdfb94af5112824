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
	RoomClosed      Code = "room_closed"
	RoomFull        Code = "room_full"
	LinkUsed        Code = "link_used"
	LinkExpired     Code = "link_expired"
)

// The refusals that more than one place gives.
var (
	ErrNoGame       = Refuse(NotFound, "There is no such game. Check its id.")
	ErrNoRoom       = Refuse(NotFound, "There is no room with that code. A code has %d letters and digits; check it with the host.", RoomCodeLength)
	ErrNoLink       = Refuse(NotFound, "There is no such link. Its code has %d letters and digits; check it, or make a new one on your other device.", linkLength)
	ErrNoPlayer     = Refuse(Unauthorized, "This server does not know that token.")
	ErrOpponentGone = Refuse(NotAvailable, "Your opponent is no longer on this server.")
	// ErrChanged refuses a commit that rests on something which has changed since it was loaded.
	ErrChanged = Refuse(VersionConflict, "The game changed during this request. Fetch it, then decide again.")

	errGameOver = Refuse(GameOver, "The game is over.")
)

// RefuseCancelled answers for a game that was cancelled, and is gone but for that fact.
func RefuseCancelled(g Game) error {
	return Refuse(NotFound, "This game was cancelled before it began.").about(g)
}

// Error is a refusal: nothing changed, and Detail says why in words fit for
// a player. Detail never holds an ID or a token, so it is safe to log.
type Error struct {
	Code   Code
	Detail string
	// Game is the game as it stands, where the refusal is about its state.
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
