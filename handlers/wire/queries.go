package wire

import (
	"time"

	"kalah/game"
)

// NoQuery is the query of a call that takes no parameters.
type NoQuery struct{}

// FormatQuery chooses how a game is shown.
type FormatQuery struct {
	// text draws the board for a terminal.
	Format string `json:"format,omitempty" validate:"oneof=json text" default:"json"`
}

// GameQuery reads a game, at once or after a version.
type GameQuery struct {
	FormatQuery
	// Wait until the version is higher than this, 25 s at most, then answer either way.
	After *int64 `json:"after,omitempty" validate:"omitnil,min=0"`
}

// MovesQuery chooses the first move of a replay.
type MovesQuery struct {
	// The index of the first move.
	From int `json:"from,omitempty" validate:"min=0" default:"0"`
}

// ListQuery selects a page of a player's games.
type ListQuery struct {
	// Only games at this stage.
	Status string `json:"status,omitempty" query:"blank" validate:"omitempty,oneof=waiting playing finished"`
	// Games on a page.
	Limit int `json:"limit,omitempty" query:"blank" validate:"min=1,max=100" default:"20"`
	// The nextCursor of the page before.
	Cursor string `json:"cursor,omitempty" query:"blank" validate:"omitempty,cursor"`
}

// Statuses returns the stages that a valid query asks for.
func (q ListQuery) Statuses() []game.Status {
	if q.Status == "" {
		return game.Statuses[:]
	}
	return []game.Status{*chosen(game.Statuses[:], &q.Status)}
}

// StreamQuery sets the pace of a stream's heartbeat.
type StreamQuery struct {
	// The longest silence, after which a comment is sent.
	HeartbeatMs int `json:"heartbeatMs,omitempty" validate:"min=1000,max=15000" default:"15000"`
}

// Heartbeat returns the longest that the stream may stay silent.
func (q StreamQuery) Heartbeat() time.Duration {
	return time.Duration(q.HeartbeatMs) * time.Millisecond
}

// mostFollowed is how many games, and how many rooms, a player's stream may add.
const mostFollowed = 50

// PlayerStreamQuery adds to what a player's stream follows.
type PlayerStreamQuery struct {
	StreamQuery
	// The ids of up to 50 games to watch as well, between commas.
	Games string `json:"games,omitempty" query:"blank" validate:"few,ids"`
	// The codes of up to 50 rooms, between commas. Their events are named room.
	Rooms string `json:"rooms,omitempty" query:"blank" validate:"few"`
}

// GameIDs lists the games to watch.
func (q PlayerStreamQuery) GameIDs() []game.ID { return parseList(q.Games, game.ParseID) }

// RoomCodes lists the rooms to watch.
func (q PlayerStreamQuery) RoomCodes() []game.RoomCode { return parseList(q.Rooms, game.ParseRoomCode) }

func parseList[T any](text string, parse func(string) T) (items []T) {
	for _, word := range splitList(text) {
		items = append(items, parse(word))
	}
	return items
}
