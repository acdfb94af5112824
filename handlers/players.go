package handlers

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

// @Summary		Create a player, or get another token from a link
// @Description	There are no accounts: the token is the player. It is shown once and stored hashed. This call ignores any token sent with it.
// @ID				createPlayer
// @Tags			players
// @Param			request	body		wire.CreatePlayer	false	"The name, or a link"
// @Success		201		{object}	wire.Credentials	"The player and their token"
// @Failure		404		{object}	wire.Problem	"not_found: there is no such link"
// @Failure		410		{object}	wire.Problem	"link_used or link_expired"
// @Router			/api/v1/players [post]
func (s *server) createPlayer(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	var request wire.CreatePlayer
	if err := readBody(c, &request); err != nil {
		return err
	}
	if request.Link != nil {
		return s.guess(c, func() error {
			player, token, err := s.play.RedeemLink(*request.Link)
			if err != nil {
				return err
			}
			return answerCredentials(c, player, token)
		})
	}
	player, token, err := s.play.CreatePlayer(cmp.Or(request.Name, game.DefaultName))
	if err != nil {
		return err
	}
	return answerCredentials(c, player, token)
}

func answerCredentials(c echo.Context, player game.Player, token string) error {
	c.Response().Header().Set(echo.HeaderLocation, apiPrefix+"/players/me")
	return answer(c, http.StatusCreated, &wire.Credentials{Player: wire.NewPlayer(player), Token: token})
}

// @Summary	Read your player
// @ID			getPlayer
// @Tags		players
// @Security	token
// @Success	200	{object}	wire.Player	"The token's holder"
// @Router		/api/v1/players/me [get]
func (*server) getPlayer(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	return answer(c, http.StatusOK, wire.NewPlayer(caller))
}

// @Summary	Change your name
// @ID			renamePlayer
// @Tags		players
// @Security	token
// @Param		request	body		wire.RenamePlayer	true	"The new name"
// @Success	200		{object}	wire.Player			"The renamed player"
// @Router		/api/v1/players/me [patch]
func (s *server) renamePlayer(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	var request wire.RenamePlayer
	if err := readBody(c, &request); err != nil {
		return err
	}
	caller.Name = request.Name
	if err := s.play.Rename(caller); err != nil {
		return err
	}
	return answer(c, http.StatusOK, wire.NewPlayer(caller))
}

// @Summary		Erase your player
// @Description	Revokes every token, link and cookie, then erases the player, their records and their games. Remote games stay for the opponent: resigned if running, with the name removed.
// @ID				erasePlayer
// @Tags			players
// @Security		token
// @Success		204	"Erased"
// @Router			/api/v1/players/me [delete]
func (s *server) erasePlayer(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	if err := s.play.Erase(c.Request().Context(), caller.ID, longestWait); err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

// @Summary		Read your records
// @Description	A game that shows counted counts once, by its present result: undoing a finished game withdraws the result.
// @ID				getRecords
// @Tags			players
// @Security		token
// @Success		200	{object}	wire.Records	"The records"
// @Router			/api/v1/players/me/records [get]
func (s *server) records(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	records, err := s.play.Records(caller.ID)
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, wire.NewRecords(records))
}

// @Summary		List your games
// @Description	Games created and games joined, newest first.
// @ID				listGames
// @Tags			players
// @Security		token
// @Param			query	query	wire.ListQuery	false	"The parameters"
// @Success		200		{object}	wire.GameList	"A page of games"
// @Router			/api/v1/players/me/games [get]
func (s *server) listGames(c echo.Context, caller game.Player, query wire.ListQuery) error {
	page, err := s.play.Games(game.Query{
		Player: caller.ID, Statuses: query.Statuses(), After: game.ParseID(query.Cursor), Limit: query.Limit,
	})
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, new(wire.NewGameList(page.Games, page.Next, s.view(caller.ID))))
}
