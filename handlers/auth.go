package handlers

import (
	"strings"

	"github.com/labstack/echo/v4"

	"kalah/game"
)

const callerKey = "caller"

// api identifies the caller. A wrong token is refused, never taken for none.
func (s *server) api(next handler) echo.HandlerFunc {
	return s.limited(func(c echo.Context) error {
		header := c.Request().Header[echo.HeaderAuthorization]
		if len(header) == 0 {
			return next(c, game.Player{})
		}
		scheme, token, _ := strings.Cut(header[0], " ")
		if token = strings.TrimSpace(token); token == "" || !strings.EqualFold(scheme, "Bearer") {
			return game.Refuse(game.Unauthorized, "The Authorization header must be the word Bearer, a space and your token.")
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

// own is api for the routes about the caller's own player.
func (s *server) own(next handler) echo.HandlerFunc {
	return s.api(func(c echo.Context, caller game.Player) error {
		if err := caller.Authenticated("your own player"); err != nil {
			return err
		}
		return next(c, caller)
	})
}
