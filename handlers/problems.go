package handlers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"kalah/ai"
	"kalah/game"
	"kalah/handlers/wire"
)

var statuses = map[game.Code]int{
	wire.MalformedRequest: http.StatusBadRequest,
	game.Unauthorized:     http.StatusUnauthorized,
	game.Forbidden:        http.StatusForbidden,
	game.NotFound:         http.StatusNotFound,
	wire.MethodNotAllowed: http.StatusMethodNotAllowed,
	game.VersionConflict:  http.StatusConflict,
	game.NotYourTurn:      http.StatusConflict,
	game.GameOver:         http.StatusConflict,
	game.GameNotOver:      http.StatusConflict,
	game.NothingToUndo:    http.StatusConflict,
	game.NotAvailable:     http.StatusConflict,
	game.RoomClosed:       http.StatusConflict,
	game.RoomFull:         http.StatusConflict,
	game.LinkUsed:         http.StatusGone,
	game.LinkExpired:      http.StatusGone,
	wire.TooLarge:         http.StatusRequestEntityTooLarge,
	wire.InvalidRequest:   http.StatusUnprocessableEntity,
	game.IllegalMove:      http.StatusUnprocessableEntity,
	wire.RateLimited:      http.StatusTooManyRequests,
	game.Unavailable:      http.StatusServiceUnavailable,
}

// refusalFor returns what to tell the caller of an error, or nil if it is a
// fault of the server's.
func refusalFor(c echo.Context, err error) *game.Error {
	if refusal, ok := errors.AsType[*game.Error](err); ok {
		return refusal
	}
	switch {
	case errors.As(err, new(wire.InvalidError)):
		return game.Refuse(wire.InvalidRequest, "%v", err)
	case errors.As(err, new(*wire.IllegalMoveError)):
		return game.Refuse(game.IllegalMove, "%v", err)
	case errors.Is(err, echo.ErrNotFound):
		return game.Refuse(game.NotFound, "There is nothing at this path. The API is under %s, and /docs describes it.", apiPrefix)
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return game.Refuse(wire.MethodNotAllowed, "This path does not take that method. Use one of %s.", c.Response().Header().Get(echo.HeaderAllow))
	case errors.Is(err, ai.ErrBusy):
		return game.Refuse(game.Unavailable, "The engine has more searches than it can serve. Retry in a moment.")
	case errors.Is(err, ai.ErrOverShare):
		return game.Refuse(wire.RateLimited, "Your address has more searches waiting than its share. Let some finish, then retry.")
	case isHangUp(err):
		return game.Refuse(game.Unavailable, "The connection closed before the answer was ready, so nothing was changed. Retry.")
	}
	return nil
}

// advice says which call to make next. The domain's refusals know no URLs.
func advice(refusal *game.Error) string {
	switch g := refusal.Game; {
	case refusal.Code == game.Unauthorized:
		return "Send the header Authorization: Bearer TOKEN, with a token from POST " + apiPrefix + "/players."
	case refusal.Code == game.GameOver:
		return "POST " + apiPrefix + "/games starts another."
	case g == nil:
		return ""
	case refusal.Code == game.NotYourTurn && g.ComputerToMove():
		return "POST to the game's /reply to have it move."
	case refusal.Code == game.NotYourTurn, refusal.Code == game.NotAvailable && g.Status() == game.Waiting:
		return fmt.Sprintf("Wait by reading the game with ?after=%d.", g.Version)
	}
	return ""
}

func isHangUp(err error) bool {
	return errors.Is(err, context.Canceled) || errors.As(err, new(*net.OpError))
}

// answerError answers any error as problem+json.
func (s *server) answerError(err error, c echo.Context) {
	if setup, ok := errors.AsType[*game.SetupError](err); ok {
		err = wire.Invalid(setup.Setting, setup.Fault)
	}
	header := c.Response().Header()
	refusal := refusalFor(c, err)
	if refusal == nil {
		id := header.Get(echo.HeaderXRequestID)
		s.log.Error("request failed", "id", id, "error", err)
		refusal = game.Refuse(game.Unavailable, "The server could not do this. Retry later; if it persists, tell its operator of request %s.", id)
	}
	if c.Response().Committed {
		return
	}

	status := statuses[refusal.Code]
	problem := wire.Problem{
		Type: "about:blank", Title: http.StatusText(status), Status: status,
		Code: string(refusal.Code), Detail: strings.TrimSpace(refusal.Detail + " " + advice(refusal)),
	}
	problem.Errors, _ = errors.AsType[wire.InvalidError](err)
	switch illegal, inLine := errors.AsType[*wire.IllegalMoveError](err); {
	case inLine:
		problem.MoveIndex, problem.LegalMoves = &illegal.Index, illegal.Position.LegalMoves()
	case refusal.Code == game.IllegalMove:
		problem.LegalMoves = refusal.Game.Position().LegalMoves()
	case refusal.Game != nil:
		caller, _ := c.Get(callerKey).(game.ID)
		problem.Game = new(wire.NewGame(refusal.Game, s.view(caller)))
	case status == http.StatusUnauthorized:
		header.Set(echo.HeaderWWWAuthenticate, `Bearer realm="kalah"`)
	case status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable:
		// A limit that knows the wait has set it already.
		header.Set(echo.HeaderRetryAfter, cmp.Or(header.Get(echo.HeaderRetryAfter), "1"))
	}
	c.Set(codeKey, problem.Code)
	_ = answerAs(c, status, "application/problem+json", &problem) // fails only if the caller has gone
}
