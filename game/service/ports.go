package service

import (
	"context"
	"time"

	"kalah/game"
)

// Store keeps what must outlast the process. A method that changes something
// does all of it or none, and returns once that is durable.
type Store interface {
	GameStore
	PlayerStore
	RoomStore

	// NewID returns an ID for a new game or player.
	NewID() game.ID
	// Uptime returns the value last given to NoteUptime, which is stored with the next commit.
	Uptime() time.Duration
	NoteUptime(time.Duration)
}

// GameStore keeps games.
type GameStore interface {
	Game(game.ID) (game.Game, error)
	Games(game.Query) (game.Page, error)
	// Save commits changes to different games and raises their revisions, or
	// refuses with game.ErrChanged if one of them is out of date.
	Save(...game.Change) error
	// Ticking lists the games whose clock is running.
	Ticking() ([]game.ID, error)
}

// PlayerStore keeps players, with their records and what identifies them.
type PlayerStore interface {
	CreatePlayer(player game.Player, token string) error
	Player(game.ID) (game.Player, error)
	PlayerByToken(token string) (game.Player, error)
	Rename(game.Player) error
	Records(game.ID) (game.Records, error)

	AddPass(secret string, pass game.Pass) error
	Pass(secret string) (game.Pass, error)
	// RedeemPass gives a pass's player another token, if redeem allows it.
	RedeemPass(secret, token string, redeem func(*game.Pass) error) (game.Player, error)

	// BeginErasure removes a player's name, records, tokens and passes. The
	// player is then in Erasing until EndErasure, and GamesToErase lists some of
	// the games in which no change has yet named them as its Leaver.
	BeginErasure(game.ID) error
	Erasing() ([]game.ID, error)
	GamesToErase(player game.ID, limit int) ([]game.ID, error)
	EndErasure(game.ID) error
}

// RoomStore keeps rooms and their members.
type RoomStore interface {
	// CreateRoom refuses with game.ErrChanged if the code is taken.
	CreateRoom(game.Room) error
	// Room loads a room, and the places in it of the given players.
	Room(code game.RoomCode, players ...game.ID) (game.Room, []game.Member, error)
	// WholeRoom loads a room with all its members and its games in progress.
	WholeRoom(game.RoomCode) (game.Room, []game.Member, []game.Game, error)
	EditRoom(code game.RoomCode, edit game.RoomEdit, players ...game.ID) error
	RoomsOf(player game.ID) ([]game.RoomCode, error)
}

// Engine plays and judges moves.
type Engine interface {
	Turn(ctx context.Context, request game.TurnRequest) ([]int, error)
	Analyze(ctx context.Context, request game.AnalysisRequest) (game.Analysis, error)
	Review(ctx context.Context, start game.Position, rule game.Rule, pits []int) ([]game.Verdict, error)
}

// Clock tells the time against which deadlines are read.
type Clock interface {
	Now() game.Moment
}

// Notifier wakes whoever follows a topic. A notification carries no state, only
// the game that it is about, if there is one. The follower loads what it needs.
type Notifier interface {
	// Subscribe calls wake, which must not block, for every notification until cancel is called.
	Subscribe(topic Topic, wake func(about game.ID)) (cancel func())
	Notify(topic Topic, about game.ID)
}
