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

// @Summary		Review moves from a position
// @Description	Judges every move as a game's review does, in five seconds at most. The game need not be over. Needs no token, and stores nothing.
// @ID				reviewLine
// @Tags			analysis
// @Param			query	query		wire.LineQuery	false	"The parameters"
// @Success		200		{object}	wire.Review		"A verdict on each move"
// @Failure		422		{object}	wire.Problem	"invalid_request (with errors), or illegal_move (with moveIndex and legalMoves)"
// @Router			/api/v1/review [get]
func (s *server) reviewLine(c echo.Context, _ game.Player, query wire.LineQuery) error {
	start, _, err := query.Play()
	if err != nil {
		return err
	}
	verdicts, err := s.play.ReviewLine(c.Request().Context(), start, query.Rule(), query.Pits())
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, wire.NewReview(verdicts))
}
