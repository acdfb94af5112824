// Package handlers is the HTTP side of the service: routes, middleware, and the
// mapping of errors to statuses. The use cases are in game/service and the JSON
// shapes in wire. The swag annotations here are the one source of openapi.yaml.
package handlers

//go:generate go run ../cmd/tools/openapi

import (
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"kalah/game"
	"kalah/handlers/limits"
)

const (
	apiPrefix = "/api/v1"
	// longestWait is how long a long poll waits: less than proxies usually allow.
	longestWait = 25 * time.Second
)

// route lists every route, with who may call it. None is in an Echo group,
// whose middleware would turn a wrong method's 405 into a 404.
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
	get := func(path string, h echo.HandlerFunc) {
		e.Match([]string{http.MethodGet, http.MethodHead}, apiPrefix+path, h)
	}
	post := func(path string, h echo.HandlerFunc) { e.POST(apiPrefix+path, h) }

	post("/games", s.storing(limits.Game, s.anyone(takes(s.createGame))))
	get("/games/:id", s.anyone(takes(s.getGame)))
	get("/games/:id/moves", s.anyone(takes(s.listMoves)))
	get("/games/:id/events", s.anyone(takes(s.events)))
	get("/games/:id/review", s.anyone(takes(s.review)))
	post("/games/:id/join", s.withToken(takes(s.join)))
	post("/games/:id/moves", s.itsPlayers(takes(s.move)))
	post("/games/:id/reply", s.itsPlayers(takes(s.reply)))
	post("/games/:id/undo", s.itsPlayers(takes(s.undo)))
	post("/games/:id/resign", s.itsPlayers(takes(s.resign)))
	post("/games/:id/hint", s.itsPlayers(takes(s.hint)))

	get("/position", s.anyone(takes(s.position)))
	get("/analysis", s.anyone(takes(s.analysis)))

	post("/players", s.storing(limits.Player, s.ignoringToken(takes(s.createPlayer))))
	get("/players/me", s.withToken(takes(s.getPlayer)))
	e.PATCH(apiPrefix+"/players/me", s.withToken(takes(s.renamePlayer)))
	e.DELETE(apiPrefix+"/players/me", s.withToken(takes(s.erasePlayer)))
	get("/players/me/records", s.withToken(takes(s.records)))
	get("/players/me/games", s.withToken(takes(s.listGames)))

	s.routeSite(e)
}

// handler is a route of the API. Its caller is the zero Player without a token.
type handler func(c echo.Context, caller game.Player) error
