package handlers

import (
	"bytes"
	"fmt"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/wire"
)

// @Summary		Follow a game live
// @Description	Unnamed server-sent events: the present state at once, then each change. Each event's data is an Outcome and its id is the version. Quick changes may arrive as one. The stream ends when the game is removed or the server stops.
// @ID				events
// @Tags			games
// @Produce		text/event-stream
// @Param			id	path		string	true	"The game's id"
// @Param			query	query	wire.StreamQuery	false	"The parameters"
// @Success		200	{string}	string	"The stream"
// @Router			/api/v1/games/{id}/events [get]
func (s *server) events(c echo.Context, caller game.Player, query wire.StreamQuery) error {
	return s.stream(c, query.Heartbeat(), func() eventSource { return &feed{s.play.WatchGame(gameID(c), caller.ID), s, caller.ID} })
}

type feed struct {
	*service.Watch
	server *server
	caller game.ID
}

func (f *feed) writeNews(events *bytes.Buffer) error {
	news, err := f.News()
	if len(news.Games) == 0 {
		return err
	}
	outcome := &news.Games[0]
	view := f.server.view(f.caller)
	view.Event = true
	fmt.Fprintf(events, "id: %d\ndata: ", outcome.Game.Version)
	err = wire.Encode(events, new(wire.NewOutcome(&outcome.Game, outcome.From, view)))
	events.WriteString("\n\n")
	return err
}
