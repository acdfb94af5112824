// Package handlers is the HTTP side of the service: routes, middleware, and the
// mapping of errors to statuses. The use cases are in play and the JSON shapes
// in wire. The swag annotations here are the one source of openapi.yaml.
package handlers

//go:generate go run ../cmd/tools/openapi

import (
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
)

const (
	apiPrefix = "/api/v1"
	// longestWait is how long a long poll waits: less than proxies usually allow.
	longestWait = 25 * time.Second
	// heartbeat is the longest that a stream stays silent.
	heartbeat = 15 * time.Second
)

// route lists every route. None is in an Echo group, whose middleware would
// turn a wrong method's 405 into a 404.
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

	routeSite(e)
}

// handler is a route of the API. Its caller is the zero Player without a token.
type handler func(c echo.Context, caller game.Player) error
