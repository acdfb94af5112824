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
//	@description	The sides are south, who creates the game, and north. Each has 1 to 12 pits, usually 6, numbered in sowing order. A position is south's pits and store, north's pits and store, and the side to move: `4,4,4,4,4,4,0/4,4,4,4,4,4,0/s`.
//	@description
//	@description	A body is read as JSON whatever its Content-Type. An unknown field or query parameter is refused. A 2xx answer means that the change is on disk, and a 4xx that nothing changed. After a 5xx or no answer, retry with `version`.
func (s *server) route(e *echo.Echo) {
	get := func(path string, h echo.HandlerFunc) {
		e.Match([]string{http.MethodGet, http.MethodHead}, apiPrefix+path, h)
	}
	post := func(path string, h echo.HandlerFunc) { e.POST(apiPrefix+path, h) }

	post("/games", s.storing(limits.Game, s.anyone(takes(s.createGame))))
	get("/games/:id", s.anyone(takes(s.getGame)))
	get("/games/:id/moves", s.anyone(takes(s.listMoves)))
	get("/games/:id/events", s.anyone(takes(s.gameEvents)))
	get("/games/:id/review", s.anyone(takes(s.reviewGame)))
	post("/games/:id/join", s.storing(limits.Seat, s.withToken(takes(s.join))))
	post("/games/:id/moves", s.storing(limits.Move, s.itsPlayers(takes(s.move))))
	post("/games/:id/reply", s.storing(limits.Move, s.itsPlayers(takes(s.reply))))
	post("/games/:id/undo", s.itsPlayers(takes(s.undo)))
	post("/games/:id/resign", s.itsPlayers(takes(s.resign)))
	post("/games/:id/hint", s.itsPlayers(takes(s.hint)))
	post("/games/:id/rematch", s.storing(limits.Game, s.itsPlayers(takes(s.rematch))))

	get("/position", s.anyone(takes(s.position)))
	get("/analysis", s.anyone(takes(s.analysis)))
	get("/review", s.anyone(takes(s.reviewLine)))
	get("/puzzles", s.anyone(takes(s.listPuzzles)))
	get("/puzzles/daily", s.anyone(takes(s.dailyPuzzle)))
	get("/puzzles/random", s.anyone(takes(s.randomPuzzle)))
	get("/puzzles/:id", s.anyone(takes(s.getPuzzle)))

	post("/players", s.storing(limits.Player, s.ignoringToken(takes(s.createPlayer))))
	post("/players/recall", s.storing(limits.Player, s.ignoringToken(takes(s.recall))))
	get("/players/me", s.withToken(takes(s.getPlayer)))
	e.PATCH(apiPrefix+"/players/me", s.withToken(takes(s.renamePlayer)))
	e.DELETE(apiPrefix+"/players/me", s.withToken(takes(s.erasePlayer)))
	get("/players/me/records", s.withToken(takes(s.records)))
	get("/players/me/games", s.withToken(takes(s.listGames)))
	get("/players/me/events", s.withToken(takes(s.playerEvents)))
	post("/players/me/links", s.storing(limits.Player, s.withToken(takes(s.createLink))))
	post("/players/me/cookie", s.storing(limits.Player, s.withToken(takes(s.remember))))

	post("/rooms", s.storing(limits.Room, s.withToken(takes(s.createRoom))))
	get("/rooms/:code", s.guessing(s.anyone(takes(s.getRoom))))
	get("/rooms/:code/events", s.guessing(s.anyone(takes(s.roomEvents))))
	post("/rooms/:code/seek", s.storing(limits.Seek, s.guessing(s.withToken(takes(s.seek)))))
	post("/rooms/:code/close", s.guessing(s.withToken(takes(s.closeRoom))))
	e.DELETE(apiPrefix+"/rooms/:code/members/:playerId", s.guessing(s.withToken(takes(s.removeMember))))

	post("/qr", s.anyone(takes(s.drawQR)))

	s.routeSite(e)
}

// handler is a route of the API. Its caller is the zero Player without a token.
type handler func(c echo.Context, caller game.Player) error
