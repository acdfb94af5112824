package handlers

import (
	"cmp"
	"context"
	"errors"
	"net"
	"net/http"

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
	case errors.Is(err, echo.ErrNotFound):
		return game.Refuse(game.NotFound, "There is nothing at this path. The API is under %s, and /docs describes it.", apiPrefix)
	case errors.Is(err, echo.ErrMethodNotAllowed):
		return game.Refuse(wire.MethodNotAllowed, "This path does not take that method. Use one of %s.", c.Response().Header().Get(echo.HeaderAllow))
	case errors.Is(err, ai.ErrBusy):
		return game.Refuse(game.Unavailable, "The engine has more searches than it can serve. Retry in a moment.")
	case errors.Is(err, context.Canceled), errors.As(err, new(*net.OpError)):
		return game.Refuse(game.Unavailable, "The connection closed before the answer was ready, so nothing was changed. Retry.")
	}
	return nil
}

// answerError answers any error as problem+json.
func (s *server) answerError(err error, c echo.Context) {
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
		Code: string(refusal.Code), Detail: refusal.Detail,
	}
	problem.Errors, _ = errors.AsType[wire.InvalidError](err)
	switch {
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
