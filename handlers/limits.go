package handlers

import (
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/ai"
	"kalah/game"
	"kalah/handlers/limits"
)

// admitted is on every route. It refuses a foreign host name, tells the limits
// and the engine whose request this is, and says how long a refused client must wait.
func (s *server) admitted(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		client := s.limits.Client(r)
		if err := s.limits.Admit(r, client); err != nil {
			// Or net/http would keep the connection while it waits for the body.
			c.Response().Header().Set(echo.HeaderConnection, "close")
			_ = http.NewResponseController(c.Response().Writer).SetReadDeadline(time.Now())
			return err
		}
		if !s.hosts.Admit(r.Host, s.limits.Proxied(r)) {
			return game.Refuse(game.Forbidden,
				"This server does not answer to that host name. The operator can allow it with --allowed-hosts.")
		}
		c.SetRequest(r.WithContext(ai.ForClient(r.Context(), s.limits.Searcher(client))))
		err := next(c)
		if exceeded, ok := errors.AsType[*limits.ExceededError](err); ok {
			c.Response().Header().Set(echo.HeaderRetryAfter, strconv.Itoa(int(max(1, math.Ceil(exceeded.Wait.Seconds())))))
		}
		return err
	}
}

// limited counts a request against its client's rate.
func (s *server) limited(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if err := s.limits.Request(s.limits.Client(c.Request())); err != nil {
			return err
		}
		return next(c)
	}
}

// storing charges a route that adds a record to its client's share of the disk.
func (s *server) storing(record limits.Record, next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		client := s.limits.Client(c.Request())
		if err := s.limits.MayStore(client, record); err != nil {
			return err
		}
		err := next(c)
		// A client that hangs up may have stored the record all the same.
		if err == nil || c.Request().Context().Err() != nil {
			s.limits.Stored(client, record, 1)
		}
		return err
	}
}

// storedMoves charges for the moves that a request has added to a game.
func (s *server) storedMoves(c echo.Context, count int) {
	s.limits.Stored(s.limits.Client(c.Request()), limits.Ply, count)
}

// guess runs the look-up of a room code or a link, and counts one that finds nothing.
func (s *server) guess(c echo.Context, lookUp func() error) error {
	client := s.limits.Client(c.Request())
	if err := s.limits.MayGuess(client); err != nil {
		return err
	}
	err := lookUp()
	if refusal, ok := errors.AsType[*game.Error](err); ok && refusal.Code == game.NotFound {
		s.limits.GuessedWrong(client)
	}
	return err
}

// guessing is guess for a whole route.
func (s *server) guessing(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error { return s.guess(c, func() error { return next(c) }) }
}
