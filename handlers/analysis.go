package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/wire"
)

// @Summary		Analyse a position
// @Description	Needs no game and no token. The search stops if the caller hangs up.
// @ID				analyse
// @Tags			analysis
// @Param			query	query	wire.AnalysisQuery	false	"The parameters"
// @Success		200				{object}	wire.Analysis	"The analysis"
// @Router			/api/v1/analysis [get]
func (s *server) analysis(c echo.Context, _ game.Player, query wire.AnalysisQuery) error {
	request := query.Request()
	analysis, err := s.play.Analyze(c.Request().Context(), request)
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, wire.NewAnalysis(request.Position, request.Rule, analysis))
}

// @Summary		Get a hint
// @Description	Analyses the game on the caller's turn, for a second at most. The game is assisted for good; its version stays.
// @ID				hint
// @Tags			analysis
// @Param			id		path		string			true	"The game's id"
// @Param			request	body		wire.Versioned	false	"The version"
// @Success		200		{object}	wire.Analysis	"The analysis"
// @Failure		409		{object}	wire.Problem	"version_conflict (with game), game_over, not_your_turn, or not_available in a remote game"
// @Router			/api/v1/games/{id}/hint [post]
func (s *server) hint(c echo.Context, caller game.Player, _ wire.NoQuery) error {
	target, err := readTarget(c, caller, new(wire.Versioned))
	if err != nil {
		return err
	}
	g, analysis, err := s.play.Hint(c.Request().Context(), target)
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, wire.NewAnalysis(g.Position(), g.Rule, analysis))
}

// @Summary		Review a finished game
// @Description	Judges every move, in five seconds at most.
// @ID				review
// @Tags			analysis
// @Param			id	path		string			true	"The game's id"
// @Success		200	{object}	wire.Review		"A verdict on each move"
// @Failure		409	{object}	wire.Problem	"game_not_over"
// @Router			/api/v1/games/{id}/review [get]
func (s *server) reviewGame(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	verdicts, err := s.play.Review(c.Request().Context(), gameID(c))
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, wire.NewReview(verdicts))
}
