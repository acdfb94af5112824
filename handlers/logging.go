package handlers

import (
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"github.com/labstack/echo/v4"
)

const (
	codeKey = "code"
	// otherMethod stands for a method that is unknown, or was never read.
	otherMethod = "OTHER"
	// statusClientGone is nginx's status for a caller who did not wait.
	statusClientGone = 499
)

// RequestReport describes one request. Method and Route come from small sets.
type RequestReport struct {
	Method, Route string
	Status        int
	Elapsed       time.Duration
}

var knownMethods = []string{
	http.MethodGet, http.MethodPost, http.MethodPatch, http.MethodDelete, http.MethodHead, http.MethodOptions, http.MethodPut,
}

// logged gives a request its id, answers its error or panic, and reports it.
func (s *server) logged(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began, id := time.Now(), strconv.FormatUint(rand.Uint64()|1<<63, 16)
		header := c.Response().Header()
		header[echo.HeaderXRequestID], header[echo.HeaderXContentTypeOptions] = []string{id}, noSniff
		if err := recovering(next, c); err != nil {
			s.answerError(err, c)
		}
		s.report(c, id, began)
		return nil
	}
}

// report counts and logs a request. The line holds nothing that the caller
// wrote: a game's id is all that guards it, so the route stands for the path.
func (s *server) report(c echo.Context, id string, began time.Time) {
	ctx := c.Request().Context()
	report := RequestReport{c.Request().Method, c.Path(), c.Response().Status, time.Since(began)}
	if !slices.Contains(knownMethods, report.Method) {
		report.Method = otherMethod
	}
	if report.Status == http.StatusServiceUnavailable && ctx.Err() != nil {
		report.Status = statusClientGone
	}
	s.observe(report)
	if log := s.log.Handler(); log.Enabled(ctx, slog.LevelInfo) {
		// Building the record here skips slog's walk up the stack.
		line := slog.NewRecord(began, slog.LevelInfo, "request", 0)
		line.AddAttrs(slog.String("id", id), slog.String("method", report.Method), slog.String("route", report.Route),
			slog.Int("status", report.Status), slog.Duration("elapsed", report.Elapsed))
		if code, ok := c.Get(codeKey).(string); ok {
			line.AddAttrs(slog.String("code", code), slog.String("client", s.proxies.Sender(c.Request()).String()))
		}
		_ = log.Handle(ctx, line) // a full log must not fail a request
	}
}

func recovering(next echo.HandlerFunc, c echo.Context) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()
	return next(c)
}
