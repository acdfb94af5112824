package handlers

import (
	"bytes"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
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
	watch := s.play.Watch(gameID(c))
	defer watch.Close()
	silence := time.NewTimer(heartbeat)
	defer silence.Stop()

	woken := true
	sendNext := func(c echo.Context) (err error) {
		var news *service.Outcome
		if woken {
			if news, err = watch.News(); news == nil {
				return err
			}
		}
		silence.Reset(heartbeat)
		return s.sendEvent(c, news, caller)
	}
	for err == nil {
		if err = aside(sendNext, c); err == nil {
			woken, err = watch.Wait(c.Request().Context(), silence.C)
		}
	}
	_ = allowWrite(c) // for the end of the response
	return err
}

// aside runs a handler on a goroutine of its own. A stream spends its life
// waiting, and would otherwise keep the stack that its deepest call has grown.
func aside(work echo.HandlerFunc, c echo.Context) error {
	done := make(chan error)
	go func() { done <- recovering(work, c) }()
	return <-done
}

// sendEvent sends an outcome or, for nil, a heartbeat.
func (s *server) sendEvent(c echo.Context, outcome *service.Outcome, caller game.Player) error {
	if header := c.Response().Header(); !c.Response().Committed {
		header.Set(echo.HeaderContentType, "text/event-stream")
		header.Set(echo.HeaderCacheControl, "no-store, no-transform")
		header.Set("X-Accel-Buffering", "no") // or nginx holds events back
	}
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
