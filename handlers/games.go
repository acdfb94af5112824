package handlers

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/wire"
)

// @Summary		Create a game
// @Description	A game created with a token can be changed only by its players. One created without can be played by anyone who has its id, and counts in no record. A remote game needs a token.
// @ID				createGame
// @Tags			games
// @Param			request	body		wire.CreateGame	false	"The kind of game"
// @Param			query	query	wire.FormatQuery	false	"The parameters"
// @Success		201		{object}	wire.Outcome	"The game, and the computer's moves if it went first"
// @Header			201		{string}	Location		"The game's path"
// @Router			/api/v1/games [post]
func (s *server) createGame(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	var request wire.CreateGame
	if err := readBody(c, &request); err != nil {
		return err
	}
	outcome, err := s.play.Create(c.Request().Context(), caller, request.Options(), request.WantsReply())
	if err != nil {
		return err
	}
	s.storedMoves(c, len(outcome.Game.History()))
	locate(c, &outcome.Game)
	return s.answerOutcome(c, http.StatusCreated, &outcome, caller, query)
}

// @Summary	Read a game, or wait for it to change
// @ID			getGame
// @Tags		games
// @Param		id		path		string		true	"The game's id"
// @Param			query	query	wire.GameQuery	false	"The parameters"
// @Success	200		{object}	wire.Game	"The game"
// @Router		/api/v1/games/{id} [get]
func (s *server) getGame(c echo.Context, caller game.Player, query wire.GameQuery) error {
	if query.After != nil {
		return s.longPoll(c, caller, query)
	}
	g, err := s.play.Game(gameID(c))
	if err != nil {
		return err
	}
	return s.answerGame(c, &g, caller, query.FormatQuery)
}

func (s *server) answerGame(c echo.Context, g *game.Game, caller game.Player, query wire.FormatQuery) error {
	if query.Format == "text" {
		return s.answerOutcome(c, http.StatusOK, &service.Outcome{Game: *g, From: g.LastTurn()}, caller, query)
	}
	return answer(c, http.StatusOK, new(wire.NewGame(g, s.view(caller.ID))))
}

// @Summary	List a game's moves with their steps
// @ID			listMoves
// @Tags		games
// @Param		id		path		string			true	"The game's id"
// @Param			query	query	wire.MovesQuery	false	"The parameters"
// @Success	200		{object}	wire.MoveList	"The moves"
// @Router		/api/v1/games/{id}/moves [get]
func (s *server) listMoves(c echo.Context, _ game.Player, query wire.MovesQuery) error {
	g, err := s.play.Game(gameID(c))
	if err != nil {
		return err
	}
	return answer(c, http.StatusOK, &wire.MoveList{Moves: wire.NewMoves(g.Moves(query.From), query.From)})
}

// @Summary		Play a move
// @Description	Sows a pit on the caller's side, then plays the computer's whole turn unless reply is false. Both are stored together or not at all. A move that loses a race is refused, never replayed on the new board.
// @ID				move
// @Tags			games
// @Param			id		path		string			true	"The game's id"
// @Param			request	body		wire.PlayMove	true	"The move"
// @Param			query	query	wire.FormatQuery	false	"The parameters"
// @Success		200		{object}	wire.Outcome	"The game, and the moves played"
// @Failure		409		{object}	wire.Problem	"version_conflict (with game), game_over, not_your_turn, or not_available while the game waits"
// @Failure		422		{object}	wire.Problem	"invalid_request (with errors), or illegal_move for an empty pit (with legalMoves)"
// @Router			/api/v1/games/{id}/moves [post]
func (s *server) move(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	var request wire.PlayMove
	return s.change(c, caller, query, &request, func(ctx context.Context, target service.Target) (service.Outcome, error) {
		outcome, err := s.play.Move(ctx, target, *request.Pit, request.WantsReply())
		if err != nil {
			err = cmp.Or(s.checkPit(target.Game, *request.Pit), err)
		}
		return outcome, err
	})
}

// checkPit refuses a pit that the game's board does not have. No such move can
// succeed, so only a move that has failed needs this second look at the game.
func (s *server) checkPit(id game.ID, pit int) error {
	if g, err := s.play.Game(id); err == nil && (pit < 1 || pit > g.Start.Pits) {
		return wire.Invalid("pit", fmt.Sprintf("must be from 1 to %d, not %d", g.Start.Pits, pit))
	}
	return nil
}

// @Summary		Have the computer move
// @Description	Plays the computer's turn if one is due. Otherwise, or when another request got there first or the version is not the present one, answers with no moves.
// @ID				reply
// @Tags			games
// @Param			id		path		string			true	"The game's id"
// @Param			request	body		wire.Versioned	false	"The version"
// @Param			query	query	wire.FormatQuery	false	"The parameters"
// @Success		200		{object}	wire.Outcome	"The game, and the computer's moves"
// @Router			/api/v1/games/{id}/reply [post]
func (s *server) reply(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	return s.change(c, caller, query, new(wire.Versioned), s.play.Reply)
}

// @Summary		Take back a move
// @Description	Takes back the caller's last move and the computer's moves after it; in a local game, one move. It reopens a finished game, and after a resignation takes back only that. The game is assisted for good.
// @ID				undo
// @Tags			games
// @Param			id		path		string			true	"The game's id"
// @Param			request	body		wire.Versioned	false	"The version"
// @Param			query	query	wire.FormatQuery	false	"The parameters"
// @Success		200		{object}	wire.Outcome	"The game, with no moves"
// @Failure		409		{object}	wire.Problem	"version_conflict (with game), nothing_to_undo, or not_available in a remote game"
// @Router			/api/v1/games/{id}/undo [post]
func (s *server) undo(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	return s.change(c, caller, query, new(wire.Versioned), s.play.Undo)
}

// @Summary		Resign
// @Description	The caller loses; in a local game, the side to move. A waiting game is cancelled and removed, which is also how a rematch is declined.
// @ID				resign
// @Tags			games
// @Param			id		path		string			true	"The game's id"
// @Param			request	body		wire.Versioned	false	"The version"
// @Param			query	query	wire.FormatQuery	false	"The parameters"
// @Success		200		{object}	wire.Outcome	"The finished or cancelled game, with no moves"
// @Failure		409		{object}	wire.Problem	"version_conflict (with game) or game_over"
// @Router			/api/v1/games/{id}/resign [post]
func (s *server) resign(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	return s.change(c, caller, query, new(wire.Versioned), s.play.Resign)
}

// @Summary		Join a remote game
// @Description	Takes north and starts the clock. Repeating it is harmless.
// @ID				join
// @Tags			games
// @Security		token
// @Param			id		path		string			true	"The game's id"
// @Param			request	body		wire.JoinGame	true	"The invite"
// @Param			query	query	wire.FormatQuery	false	"The parameters"
// @Success		200		{object}	wire.Outcome	"The game, with no moves"
// @Failure		403		{object}	wire.Problem	"forbidden: a wrong invite"
// @Failure		409		{object}	wire.Problem	"not_available: the seat is taken, the game is the caller's own, or it is not remote"
// @Router			/api/v1/games/{id}/join [post]
func (s *server) join(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	var request wire.JoinGame
	if err := readBody(c, &request); err != nil {
		return err
	}
	outcome, err := s.play.Join(c.Request().Context(), service.Target{Game: gameID(c), Caller: caller}, game.ParseID(request.Invite))
	if err != nil {
		return err
	}
	return s.answerOutcome(c, http.StatusOK, &outcome, caller, query)
}

// @Summary		Offer or accept a rematch
// @Description	In a finished remote game. The first player to call gets a waiting game that only the opponent can take, and the old game shows its id as rematch. The opponent's call starts that same game. It has the same settings and deal, and the other player moves first. Repeating it is harmless.
// @ID				rematch
// @Tags			games
// @Security		token
// @Param			id		path		string				true	"The finished game's id"
// @Param			query	query		wire.FormatQuery	false	"The parameters"
// @Success		200		{object}	wire.Outcome		"The new game"
// @Header			200		{string}	Location			"The new game's path"
// @Failure		409		{object}	wire.Problem		"game_not_over, or not_available: the game is not remote, or the opponent is gone"
// @Router			/api/v1/games/{id}/rematch [post]
func (s *server) rematch(c echo.Context, caller game.Player, query wire.FormatQuery) error {
	if err := readNoFields(c); err != nil {
		return err
	}
	outcome, err := s.play.Rematch(c.Request().Context(), service.Target{Game: gameID(c), Caller: caller})
	if err != nil {
		return err
	}
	locate(c, &outcome.Game)
	return s.answerOutcome(c, http.StatusOK, &outcome, caller, query)
}

func locate(c echo.Context, g *game.Game) {
	c.Response().Header().Set(echo.HeaderLocation, apiPrefix+"/games/"+g.ID.String())
}

// versioned is the body of a change to a game.
type versioned interface{ Expected() *int64 }

// change reads a request to change a game, runs it and answers.
func (s *server) change(c echo.Context, caller game.Player, query wire.FormatQuery, request versioned,
	useCase func(context.Context, service.Target) (service.Outcome, error),
) error {
	target, err := readTarget(c, caller, request)
	if err != nil {
		return err
	}
	outcome, err := useCase(c.Request().Context(), target)
	if err != nil {
		return err
	}
	s.storedMoves(c, len(outcome.Game.History())-outcome.From)
	return s.answerOutcome(c, http.StatusOK, &outcome, caller, query)
}

// readTarget reads the body of a change.
func readTarget(c echo.Context, caller game.Player, request versioned) (service.Target, error) {
	err := readBody(c, request)
	return service.Target{Game: gameID(c), Caller: caller, Version: request.Expected()}, err
}

func (s *server) answerOutcome(c echo.Context, status int, outcome *service.Outcome, caller game.Player, query wire.FormatQuery) error {
	view := s.view(caller.ID)
	if query.Format == "text" {
		return send(c, status, echo.MIMETextPlainCharsetUTF8, []byte(wire.Text(&outcome.Game, outcome.From, view)))
	}
	return answer(c, status, new(wire.NewOutcome(&outcome.Game, outcome.From, view)))
}

func (s *server) view(caller game.ID) wire.View {
	return wire.View{Caller: caller, Now: s.play.Now(), Presence: s.play}
}

// gameID returns the zero ID, which no game has, for a path that holds none.
func gameID(c echo.Context) game.ID { return game.ParseID(c.Param("id")) }
