package handlers

import (
	"cmp"
	"strings"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/wire"
)

const callerKey = "caller"

// anyone identifies the caller. A wrong token is refused, never taken for none.
func (s *server) anyone(next handler) echo.HandlerFunc {
	return s.limited(func(c echo.Context) error {
		header := c.Request().Header[echo.HeaderAuthorization]
		if len(header) == 0 {
			return next(c, game.Player{})
		}
		scheme, token, _ := strings.Cut(header[0], " ")
		if token = strings.TrimSpace(token); token == "" || !strings.EqualFold(scheme, "Bearer") {
			return game.Refuse(game.Unauthorized, "The Authorization header is not the word Bearer, a space and a token.")
		}
		caller, err := s.play.Authenticate(token)
		if err != nil {
			return err
		}
		if err = next(c, caller); err != nil {
			c.Set(callerKey, caller.ID) // a refusal may show the game
		}
		return err
	})
}

// withToken refuses a caller who has none.
func (s *server) withToken(next handler) echo.HandlerFunc {
	return s.anyone(func(c echo.Context, caller game.Player) error {
		if caller.ID.IsZero() {
			return game.Refuse(game.Unauthorized, "This call needs a token.")
		}
		return next(c, caller)
	})
}

// itsPlayers is for changes to a game. The use case checks the caller, but bad
// input never reaches it, and a stranger's must be refused as a stranger's.
func (s *server) itsPlayers(next handler) echo.HandlerFunc {
	return s.anyone(func(c echo.Context, caller game.Player) error {
		err := next(c, caller)
		if err != nil && wire.IsBadInput(err) {
			return cmp.Or(s.play.Authorize(service.Target{Game: gameID(c), Caller: caller}), err)
		}
		return err
	})
}

// ignoringToken is for the calls that hand out tokens, which must work for a
// caller whose own has been revoked.
func (s *server) ignoringToken(next handler) echo.HandlerFunc {
	return s.limited(func(c echo.Context) error { return next(c, game.Player{}) })
}
