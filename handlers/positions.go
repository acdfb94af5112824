package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

// @Summary		Play moves from a position
// @Description	Needs no game and no token, and stores nothing.
// @ID				getPosition
// @Tags			analysis
// @Param			query	query		wire.LineQuery	false	"The parameters"
// @Success		200		{object}	wire.Replay		"The position after the moves, and the moves with their steps"
// @Failure		422		{object}	wire.Problem	"invalid_request (with errors), or illegal_move (with moveIndex and legalMoves)"
// @Router			/api/v1/position [get]
func (*server) position(c echo.Context, _ game.Player, query wire.LineQuery) error {
	start, moves, err := query.Play()
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, new(wire.NewReplay(start, query.Rule(), moves)))
}
