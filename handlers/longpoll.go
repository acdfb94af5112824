package handlers

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/game/service"
	"kalah/handlers/wire"
)

// crowd is how many streams and waits may be open before a long poll is
// detached. That saves most of its memory, but costs its caller a new connection.
const crowd = 200

var errNewer = errors.New("the game has a higher version")

// longPoll answers with the game once its version is higher than the query's.
func (s *server) longPoll(c echo.Context, caller game.Player, query wire.GameQuery) error {
	id, crowded := gameID(c), s.play.Watchers() >= crowd && c.Request().Method == http.MethodGet
	if !crowded {
		release, err := s.limits.OpenStream(c.Request())
		if err != nil {
			return err
		}
		defer release()
		return s.answerAwaited(c.Request().Context(), c, id, caller, query, longestWait)
	}

	w, err := s.newWaiter(c, func() (*service.Watch, error) { return s.play.WatchGame(id, caller.ID), nil })
	if err != nil {
		return err
	}
	defer w.closeUnlessDetached()
	// due is nil while there is neither a newer game nor a refusal to answer with.
	due := func() error {
		news, err := w.watch.News()
		if len(news.Games) > 0 && news.Games[0].Game.Version > *query.After {
			return errNewer
		}
		return err
	}
	if due() != nil {
		return s.answerAwaited(c.Request().Context(), c, id, caller, query, 0)
	}

	router, response := c.Echo(), &lastResponse{header: c.Response().Header().Clone()}
	return s.detach(c, w, func(ctx context.Context) error {
		patience := time.NewTimer(longestWait)
		defer patience.Stop()
		for woken := true; woken; {
			woken, _ = w.watch.Wait(ctx, patience.C)
			woken = woken && aside(due) == nil
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return aside(func() error {
			late := router.NewContext(nil, response)
			late.Set(callerKey, caller.ID)
			if err := s.answerAwaited(ctx, late, id, caller, query, 0); err != nil {
				s.answerError(err, late)
			}
			return w.send(response.Bytes())
		})
	})
}

func (s *server) answerAwaited(ctx context.Context, c echo.Context, id game.ID, caller game.Player, query wire.GameQuery, patience time.Duration) error {
	g, err := s.play.Await(ctx, id, caller.ID, *query.After, patience)
	if err != nil {
		return err
	}
	return s.answerGame(c, &g, caller, query.FormatQuery)
}

// lastResponse collects the text of an answer after which the connection closes.
type lastResponse struct {
	bytes.Buffer
	header http.Header
}

func (r *lastResponse) Header() http.Header { return r.header }

func (r *lastResponse) WriteHeader(status int) {
	r.header.Set(echo.HeaderConnection, "close")
	r.header.Set("Date", time.Now().UTC().Format(http.TimeFormat))
	fmt.Fprintf(r, "HTTP/1.1 %d %s\r\n", status, http.StatusText(status))
	_ = r.header.Write(r) // a buffer takes everything
	r.WriteString("\r\n")
}
