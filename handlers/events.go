package handlers

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/play"
	"kalah/handlers/wire"
)

// @Summary		Follow a game live
// @Description	Unnamed server-sent events: the present state at once, then each change. Each event's data is an Outcome and its id is the version. Quick changes may arrive as one. A comment is sent after 15 s of silence. The stream ends when the game is removed or the server stops.
// @ID				events
// @Tags			games
// @Produce		text/event-stream
// @Param			id	path		string	true	"The game's id"
// @Success		200	{string}	string	"The stream"
// @Router			/api/v1/games/{id}/events [get]
func (s *server) events(c echo.Context, caller game.Player) error {
	release, err := s.limits.openStream(c)
	if err != nil {
		return err
	}
	defer release()
	watch, first, err := s.play.Watch(gameID(c))
	if err != nil {
		return err
	}
	defer watch.Close()

	header := c.Response().Header()
	header.Set(echo.HeaderContentType, "text/event-stream")
	header.Set(echo.HeaderCacheControl, "no-store, no-transform")
	header.Set("X-Accel-Buffering", "no") // or nginx holds events back

	silence := time.NewTimer(heartbeat)
	defer silence.Stop()
	for outcome := &first; err == nil; outcome, err = watch.Next(c.Request().Context(), silence.C) {
		if err := s.sendEvent(c, outcome, caller); err != nil {
			return err
		}
		silence.Reset(heartbeat)
	}
	// The end of the response needs time of its own to be written.
	return allowWrite(c)
}

// sendEvent sends an outcome or, for nil, a heartbeat.
func (s *server) sendEvent(c echo.Context, outcome *play.Outcome, caller game.Player) error {
	return withBuffer(func(event *bytes.Buffer) error {
		if outcome == nil {
			event.WriteString(": heartbeat")
		} else {
			view := s.view(caller.ID)
			view.Event = true
			fmt.Fprintf(event, "id: %d\ndata: ", outcome.Game.Version)
			if err := wire.Encode(event, new(wire.NewOutcome(&outcome.Game, outcome.From, view))); err != nil {
				return err
			}
		}
		event.WriteString("\n\n")
		if err := allowWrite(c); err != nil {
			return err
		}
		if _, err := c.Response().Write(event.Bytes()); err != nil {
			return err
		}
		// Echo's own Flush hides the error that drops a slow reader.
		return http.NewResponseController(c.Response().Writer).Flush()
	})
}

// allowWrite replaces the server's deadline, which is for a whole response.
func allowWrite(c echo.Context) error {
	return http.NewResponseController(c.Response().Writer).SetWriteDeadline(time.Now().Add(slowClient))
}
