package handlers

import (
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

const (
	recallCookie = "kalah_recall"
	// cookieLife is the longest that browsers keep a cookie.
	cookieLife = 400 * 24 * time.Hour
)

// @Summary		Get a link for another device
// @Description	The link is good once, for ten minutes. POST it to /players to get another token for the same player.
// @ID				createLink
// @Tags			players
// @Security		token
// @Success		201	{object}	wire.Link	"The link"
// @Router			/api/v1/players/me/links [post]
func (s *server) createLink(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	if err := readNoFields(c); err != nil {
		return err
	}
	link, expiresAt, err := s.play.CreateLink(caller.ID)
	if err != nil {
		return err
	}
	return answer(c, http.StatusCreated, &wire.Link{Link: link, ExpiresAt: expiresAt.Truncate(time.Second)})
}

// @Summary		Have a browser remember your player
// @Description	Sets a long-lived HttpOnly cookie, which outlasts a browser's clearing of script storage. It is good for nothing but /players/recall.
// @ID				rememberPlayer
// @Tags			players
// @Security		token
// @Success		204	"The cookie is set"
// @Router			/api/v1/players/me/cookie [post]
func (s *server) remember(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	if err := readNoFields(c); err != nil {
		return err
	}
	secret, err := s.play.Remember(caller.ID, cookieOf(c))
	if err != nil {
		return err
	}
	c.SetCookie(&http.Cookie{ //nolint:gosec // a classroom's server has only plain HTTP
		Name: recallCookie, Value: secret, Path: apiPrefix + "/players", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode,
		// The page's origin shows HTTPS even when a proxy has hidden it.
		Secure: strings.HasPrefix(c.Request().Header.Get(echo.HeaderOrigin), "https://"),
	})
	return c.NoContent(http.StatusNoContent)
}

// @Summary		Get a token from the cookie
// @Description	Answers with another token for the player whom this browser remembers. This call ignores any token sent with it.
// @ID				recallPlayer
// @Tags			players
// @Success		201	{object}	wire.Credentials	"The player and a new token"
// @Success		204	"There is no cookie, or its player is erased"
// @Router			/api/v1/players/recall [post]
func (s *server) recall(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	if err := readNoFields(c); err != nil {
		return err
	}
	player, token, err := s.play.Recall(cookieOf(c))
	if game.CodeOf(err) == game.Unauthorized {
		// A page cannot see the cookie, so it asks on every first visit. That is no error.
		return c.NoContent(http.StatusNoContent)
	} else if err != nil {
		return err
	}
	return answerCredentials(c, player, token)
}

func cookieOf(c echo.Context) string {
	if cookie, err := c.Cookie(recallCookie); err == nil {
		return cookie.Value
	}
	return ""
}

// @Summary		Draw a QR code
// @Description	For showing a room's or a link's address. It stores nothing.
// @ID				drawQR
// @Tags			service
// @Param			request	body		wire.DrawQR	true	"The text"
// @Success		200		{object}	wire.QR		"The code"
// @Router			/api/v1/qr [post]
func (*server) drawQR(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	var request wire.DrawQR
	if err := readBody(c, &request); err != nil {
		return err
	}
	code, err := wire.NewQR(request.Text)
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, &code)
}
