package handlers

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/wire"
)

// @Summary		Follow a game live
// @Description	Unnamed server-sent events: the present state at once, then each change. Each event's data is an Outcome and its id is the version. Quick changes may arrive as one. The stream ends when the game is cancelled or erased, or the server stops.
// @ID				events
// @Tags			games
// @Produce		text/event-stream
// @Param			id		path		string				true	"The game's id"
// @Param			query	query		wire.StreamQuery	false	"The parameters"
// @Success		200		{string}	string				"The stream"
// @Router			/api/v1/games/{id}/events [get]
func (s *server) gameEvents(c echo.Context, caller game.Player, query wire.StreamQuery) error {
	return s.stream(c, caller, query, func() (*service.Watch, error) { return s.play.WatchGame(gameID(c), caller.ID), nil })
}

// @Summary		Follow all your games live
// @Description	Events as for one game: first the present state of your unfinished games, then each change to any of your games. Other games and rooms can be added, so that one connection serves for everything.
// @ID				playerEvents
// @Tags			players
// @Security		token
// @Produce		text/event-stream
// @Param			query	query		wire.PlayerStreamQuery	false	"The parameters"
// @Success		200		{string}	string					"The stream"
// @Failure		404		{object}	wire.Problem			"not_found: one of the rooms does not exist"
// @Router			/api/v1/players/me/events [get]
func (s *server) playerEvents(c echo.Context, caller game.Player, query wire.PlayerStreamQuery) error {
	follow := func() error {
		return s.stream(c, caller, query.StreamQuery, func() (*service.Watch, error) {
			return s.play.WatchPlayer(caller.ID, query.GameIDs(), query.RoomCodes())
		})
	}
	if query.Rooms == "" {
		return follow()
	}
	return s.guess(c, follow)
}

// @Summary		Follow a room live
// @Description	Server-sent events named room: the present state at once, then each change. Each event's data is a Room. Quick changes arrive as one.
// @ID				roomEvents
// @Tags			rooms
// @Produce		text/event-stream
// @Param			code	path		string				true	"The room's code, in any letter case"
// @Param			query	query		wire.StreamQuery	false	"The parameters"
// @Success		200		{string}	string				"The stream"
// @Router			/api/v1/rooms/{code}/events [get]
func (s *server) roomEvents(c echo.Context, caller game.Player, query wire.StreamQuery) error {
	return s.stream(c, caller, query, func() (*service.Watch, error) { return s.play.WatchRoom(roomCode(c), caller.ID) })
}

// writeNews writes the events that are due, which may be none.
func (e *eventStream) writeNews(events *bytes.Buffer) error {
	news, err := e.watch.News()
	if err != nil {
		return err
	}
	view := e.server.view(e.caller)
	view.Event = true
	for i := range news.Games {
		g := &news.Games[i].Game
		fmt.Fprintf(events, "id: %d\n", g.Version)
		err = errors.Join(err, writeData(events, new(wire.NewOutcome(g, news.Games[i].From, view))))
	}
	for i := range news.Rooms {
		events.WriteString("event: room\n")
		err = errors.Join(err, writeData(events, new(wire.NewRoom(&news.Rooms[i], e.caller))))
	}
	return err
}

func writeData(events *bytes.Buffer, shape any) error {
	events.WriteString("data: ")
	defer events.WriteString("\n\n")
	return wire.Encode(events, shape)
}
