package wire

import (
	"math"
	"time"

	"kalah/game"
)

// CreateRoom names a room and chooses its kind of game. Every field is optional.
type CreateRoom struct {
	// No control characters.
	Name string `json:"name,omitempty" validate:"max=40,name" example:"Friday club"`
	// A room's games are always remote.
	Opponent *string `json:"opponent,omitempty" validate:"omitnil,oneof=remote"`
	BoardChoice
	// Whoever takes longer over one move loses.
	MoveTimeMs *int64 `json:"moveTimeMs,omitempty" validate:"omitnil,min=1000,max=86400000"`
}

func (r *CreateRoom) tidy() {
	r.Name = tidyName(r.Name)
	fold(r.Opponent, r.Deal, r.First)
}

// Options turns a valid request into the options of the room's games.
func (r *CreateRoom) Options() game.Options { return r.options(r.MoveTimeMs) }

// RoomQuery chooses how a room is shown.
type RoomQuery struct {
	// csv gives the standings for a spreadsheet.
	Format string `json:"format,omitempty" validate:"oneof=json csv" default:"json"`
}

// Room is a place where players are paired and ranked.
type Room struct {
	// Anyone who has the code can watch and play.
	Code string `json:"code" example:"7K3M9QXD"`
	Name string `json:"name" example:"Friday club"`
	Setup
	// The position from which every game starts, if the host gave one.
	Position string `json:"position,omitempty"`
	// The time allowed for one move, in a room with a clock.
	MoveTimeMs int64 `json:"moveTimeMs,omitzero" validate:"optional"`
	// Whether the caller opened the room.
	Host bool `json:"host"`
	// A closed room pairs nobody.
	Closed bool `json:"closed"`
	// The players who are waiting for an opponent.
	Waiting []Player `json:"waiting"`
	// The games in progress.
	Games []GameSummary `json:"games"`
	// Best first.
	Standings []Standing `json:"standings"`
	CreatedAt time.Time  `json:"createdAt" format:"date-time"`
}

// GameSummary is enough of a running game to list it. Its id leads to the rest.
type GameSummary struct {
	ID      string `json:"id" example:"k3v7q2x7m4n6p5r6t2w3y4z5aa"`
	Version int64  `json:"version" example:"2"`
	Players Seats  `json:"players"`
	Turn    string `json:"turn" enums:"south,north"`
	Board   Board  `json:"board"`
}

// Standing is one member's results in a room.
type Standing struct {
	Player Player `json:"player"`
	// An Elo rating, which holds only in this room.
	Rating int `json:"rating" example:"1516"`
	Wins   int `json:"wins"`
	Draws  int `json:"draws"`
	Losses int `json:"losses"`
}

// Pairing answers a seek. It has no game if nobody came in time.
type Pairing struct {
	Game *Game `json:"game,omitempty"`
}

// NewRoom shows a room to a caller.
func NewRoom(room *game.RoomView, caller game.ID) Room {
	options := room.Options
	shown := Room{
		Code: string(room.Code), Name: room.Name, Setup: newSetup(options.Setup(), options.Position != nil),
		MoveTimeMs: options.MoveTime.Milliseconds(), Host: !caller.IsZero() && caller == room.Host, Closed: room.Closed,
		Games: make([]GameSummary, len(room.Games)), Standings: make([]Standing, len(room.Standings)),
		CreatedAt: room.CreatedAt.Truncate(time.Second),
	}
	if options.Position != nil {
		shown.Position = options.Position.String()
	}
	for _, player := range room.Waiting {
		shown.Waiting = append(shown.Waiting, NewPlayer(player))
	}
	for i := range room.Games {
		g := &room.Games[i]
		position := g.Position()
		shown.Games[i] = GameSummary{g.ID.String(), g.Version, newSeats(g, nil), position.Turn.String(), NewBoard(position)}
	}
	for i, member := range room.Standings {
		shown.Standings[i] = Standing{NewPlayer(member.Player), int(math.Round(member.Rating)), member.Wins, member.Draws, member.Losses}
	}
	return shown
}
