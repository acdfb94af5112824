// Package handlers is the HTTP side of the service: routes, middleware, and the
// mapping of errors to statuses. The use cases are in play and the JSON shapes
// in wire. The swag annotations here are the one source of openapi.yaml.
package handlers

//go:generate go run ../cmd/tools/openapi

import (
	"cmp"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"kalah/game"
	"kalah/game/service"
	"kalah/web"
)

const (
	apiPrefix = "/api/v1"
	// longestWait is how long ?after= waits: less than proxies usually allow.
	longestWait = 25 * time.Second
	// heartbeat is the longest that a stream stays silent.
	heartbeat = 15 * time.Second
	// slowClient is how long a client may take to send a request's head, or to
	// accept an event.
	slowClient = 10 * time.Second
)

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
}

// New returns an HTTP server, with timeouts set, that has yet to be started.
//
//	@title			Kalah
//	@version		1
//	@accept			json
//	@produce		json
//	@description	Play Kalah (mancala) against the computer or another player, and analyse any position.
//	@description
//	@description	Sides are south, who creates the game, and north. Pits are 1 to 6 on each side in sowing order. A position is south's pits and store, north's pits and store, and the side to move: `4,4,4,4,4,4,0/4,4,4,4,4,4,0/s`.
//	@description
//	@description	A body is read as JSON whatever its Content-Type. A 2xx answer means that the change is on disk, and a 4xx that nothing changed. After a 5xx or no answer, retry with `version`.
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

// route lists every route. None is in an Echo group, whose middleware would
// turn a wrong method's 405 into a 404.
func (s *server) route(e *echo.Echo) {
	e.POST(apiPrefix+"/games", s.api(s.createGame))
	e.GET(apiPrefix+"/games/:id", s.api(s.getGame))
	e.GET(apiPrefix+"/games/:id/moves", s.api(s.listMoves))
	e.POST(apiPrefix+"/games/:id/moves", s.api(s.move))
	e.POST(apiPrefix+"/games/:id/reply", s.api(s.reply))
	e.POST(apiPrefix+"/games/:id/undo", s.api(s.undo))
	e.POST(apiPrefix+"/games/:id/resign", s.api(s.resign))
	e.POST(apiPrefix+"/games/:id/join", s.api(s.join))
	e.GET(apiPrefix+"/games/:id/events", s.api(s.events))
	e.POST(apiPrefix+"/games/:id/hint", s.api(s.hint))
	e.GET(apiPrefix+"/games/:id/review", s.api(s.review))
	e.GET(apiPrefix+"/analysis", s.api(s.analysis))

	e.POST(apiPrefix+"/players", s.limited(s.createPlayer))
	e.GET(apiPrefix+"/players/me", s.own(s.getPlayer))
	e.PATCH(apiPrefix+"/players/me", s.own(s.renamePlayer))
	e.DELETE(apiPrefix+"/players/me", s.own(s.erasePlayer))
	e.GET(apiPrefix+"/players/me/records", s.own(s.records))
	e.GET(apiPrefix+"/players/me/games", s.own(s.listGames))

	client, explorer := echo.WrapHandler(web.Handler()), explorer()
	reads := []string{http.MethodGet, http.MethodHead}
	for _, path := range web.Paths() {
		e.Match(reads, path, client)
	}
	e.Match(reads, "/docs", explorer)
	e.Match(reads, "/docs/:file", explorer)
	e.Match(reads, "/openapi.yaml", specification)
	e.Match(reads, "/healthz", health)
}

// handler is a route of the API. Its caller is the zero Player without a token.
type handler func(c echo.Context, caller game.Player) error
