package handlers

import (
	"cmp"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"kalah/game/service"
)

// slowClient is how long a client may take to send a request's head, or to
// accept an event.
const slowClient = 10 * time.Second

// Config is what the routes need. The zero Limits refuse nobody.
type Config struct {
	Service *service.Service
	Logger  *slog.Logger
	Limits  Limits
	// TrustedProxies are the peers whose X-Forwarded-For is believed.
	TrustedProxies []*net.IPNet
	// CORSOrigins are the other sites whose pages may call the API; "*" is all.
	CORSOrigins []string
	// Observe, if set, is called after every request.
	Observe func(RequestReport)
}

type server struct {
	play    *service.Service
	log     *slog.Logger
	limits  *limiter
	observe func(RequestReport)
	// streams counts the open event streams, whose connections http.Server no longer knows.
	streams sync.WaitGroup
}

// New returns an HTTP server, with timeouts set, that has yet to be started.
func New(config Config) (*http.Server, error) {
	s := &server{
		play: config.Service, log: cmp.Or(config.Logger, slog.Default()),
		limits: newLimiter(config.Limits), observe: config.Observe,
	}
	origins, err := guardOrigins(config.CORSOrigins)
	if err != nil {
		return nil, err
	}

	e := echo.New()
	e.IPExtractor = clientAddress(config.TrustedProxies)
	e.HTTPErrorHandler = s.answerError
	e.Pre(middleware.RemoveTrailingSlash())
	e.Use(append([]echo.MiddlewareFunc{s.logged}, origins...)...)
	s.route(e)

	return &http.Server{
		Handler:           e,
		ReadHeaderTimeout: slowClient,
		ReadTimeout:       2 * slowClient,
		WriteTimeout:      longestWait + 2*slowClient,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}, nil
}
