package handlers

import (
	"cmp"
	"context"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"kalah/game/service"
	"kalah/handlers/limits"
	"kalah/handlers/ports"
)

// slowClient is how long a client may take to send a request's head, or to
// accept an event.
const slowClient = 10 * time.Second

// Config is what the routes need. The zero Limits and Hosts refuse nobody.
type Config struct {
	Service *service.Service
	// Writable returns why the store can take nothing new, or nil.
	Writable       func() error
	Logger         *slog.Logger
	Limits         limits.Config
	Hosts          ports.Hosts
	TrustedProxies limits.Proxies
	CORSOrigins    Origins
	// Observe, if set, is called after every request.
	Observe func(RequestReport)
}

type server struct {
	play     *service.Service
	writable func() error
	log      *slog.Logger
	limits   *limits.Limiter
	hosts    ports.Hosts
	proxies  limits.Proxies
	observe  func(RequestReport)

	http *http.Server
	// streams counts the event streams, whose connections net/http has handed over.
	streams sync.WaitGroup
}

// New returns the public server, which has yet to be started.
func New(config Config) ports.Server {
	s := &server{
		play: config.Service, writable: config.Writable, log: cmp.Or(config.Logger, slog.Default()), observe: config.Observe,
		limits: limits.New(config.Limits, config.TrustedProxies), hosts: config.Hosts, proxies: config.TrustedProxies,
	}
	if s.observe == nil {
		s.observe = func(RequestReport) {}
	}

	e := echo.New()
	e.HTTPErrorHandler = s.answerError
	e.Pre(middleware.RemoveTrailingSlash())
	e.Use(s.logged, s.admitted)
	e.Use(config.CORSOrigins.guards()...)
	s.route(e)

	s.http = &http.Server{
		Handler:           e,
		ReadHeaderTimeout: slowClient,
		ReadTimeout:       2 * slowClient,
		WriteTimeout:      longestWait + 2*slowClient,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	return s
}

// Serve answers a listener's connections, within their limits, until the server is stopped.
func (s *server) Serve(listener net.Listener) error {
	return s.http.Serve(s.limits.Listener(listener, s.http, func(status int) {
		s.observe(RequestReport{Method: otherMethod, Status: status})
	}))
}

// Shutdown waits for the requests in flight, and for the streams, which end once
// the service has stopped.
func (s *server) Shutdown(ctx context.Context) error {
	if err := s.http.Shutdown(ctx); err != nil {
		return err
	}
	ended := make(chan struct{})
	go func() {
		s.streams.Wait()
		close(ended)
	}()
	select {
	case <-ended:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close drops the connections of all requests in flight.
func (s *server) Close() error { return s.http.Close() }
