package wire

import (
	"time"

	"kalah/game"
)

// Player is whoever holds a token.
type Player struct {
	ID   string `json:"id" example:"p7d2m4n6q3r5t2w3y4z5abcdea"`
	Name string `json:"name" example:"Guest"`
}

// NewPlayer shows a player.
func NewPlayer(player game.Player) Player { return Player{player.ID.String(), player.Name} }

// Credentials are a player and a new token for them.
type Credentials struct {
	Player
	// Shown only this once. Send it as Authorization: Bearer TOKEN.
	Token string `json:"token"`
}

// Link brings a player to another device.
type Link struct {
	// Good once. Letter case, spaces and dashes do not matter.
	Link      string    `json:"link"`
	ExpiresAt time.Time `json:"expiresAt" format:"date-time"`
}

// Records are a player's results against the computer, in the games that count.
type Records struct {
	Easy    Record `json:"easy"`
	Novice  Record `json:"novice"`
	Casual  Record `json:"casual"`
	Medium  Record `json:"medium"`
	Skilled Record `json:"skilled"`
	Strong  Record `json:"strong"`
	Hard    Record `json:"hard"`
}

// Record is a player's results at one level.
type Record struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
	// Wins with no undo and no hint.
	UnassistedWins int `json:"unassistedWins"`
}

// NewRecords shows a player's records.
func NewRecords(records game.Records) Records {
	at := func(level game.Level) Record { return Record(records[level]) }
	return Records{at(game.Easy), at(game.Novice), at(game.Casual), at(game.Medium), at(game.Skilled), at(game.Strong), at(game.Hard)}
}

// GameList is a page of a player's games, newest first.
type GameList struct {
	Games []Game `json:"games"`
	// Send it as cursor for the next page; absent on the last.
	NextCursor string `json:"nextCursor,omitempty"`
}

// NewGameList shows a page of games; next is the zero ID on the last page.
func NewGameList(games []game.Game, next game.ID, view View) GameList {
	list := GameList{Games: make([]Game, len(games)), NextCursor: idText(next)}
	for i := range games {
		list.Games[i] = NewGame(&games[i], view)
	}
	return list
}
