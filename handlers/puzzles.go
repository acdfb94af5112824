package handlers

import (
	"net/http"
	"sync"

	"github.com/labstack/echo/v4"

	"kalah/ai/puzzle"
	"kalah/game"
	"kalah/handlers/wire"
)

var puzzleIndex = sync.OnceValue(func() wire.PuzzleIndex { return wire.NewPuzzleIndex(puzzle.All()) })

// @Summary		List the puzzles
// @Description	Lets a client choose one that its player has not solved.
// @ID				listPuzzles
// @Tags			puzzles
// @Success		200	{object}	wire.PuzzleIndex	"Every id, by difficulty"
// @Router			/api/v1/puzzles [get]
func (*server) listPuzzles(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	return answer(c, http.StatusOK, puzzleIndex())
}

// @Summary		Get the puzzle of the day
// @Description	It changes at midnight UTC.
// @ID				dailyPuzzle
// @Tags			puzzles
// @Success		200	{object}	wire.Puzzle	"The puzzle"
// @Router			/api/v1/puzzles/daily [get]
func (s *server) dailyPuzzle(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	return answer(c, http.StatusOK, wire.NewPuzzle(puzzle.Daily(s.play.Now().Wall)))
}

// @Summary	Get a random puzzle
// @ID			randomPuzzle
// @Tags		puzzles
// @Param		query	query		wire.PuzzleQuery	false	"The parameters"
// @Success	200		{object}	wire.Puzzle			"The puzzle"
// @Router		/api/v1/puzzles/random [get]
func (*server) randomPuzzle(c echo.Context, _ game.Player, query wire.PuzzleQuery) error {
	return answer(c, http.StatusOK, wire.NewPuzzle(puzzle.Random(puzzle.Difficulty(query.Difficulty))))
}

// @Summary	Get a puzzle
// @ID			getPuzzle
// @Tags		puzzles
// @Param		id	path		string		true	"The puzzle's id"
// @Success	200	{object}	wire.Puzzle	"The puzzle"
// @Router		/api/v1/puzzles/{id} [get]
func (*server) getPuzzle(c echo.Context, _ game.Player, _ wire.NoQuery) error {
	found, ok := puzzle.ByID(c.Param("id"))
	if !ok {
		return game.Refuse(game.NotFound, "There is no such puzzle. GET %s/puzzles lists their ids.", apiPrefix)
	}
	return answer(c, http.StatusOK, wire.NewPuzzle(found))
}
