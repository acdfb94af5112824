package game

import "time"

// Opponent is who plays north. Its numbers are stored: never reorder them.
type Opponent uint8

// The kinds of game.
const (
	Computer Opponent = iota
	Local             // the creator plays both sides
	Remote            // another player joins
)

// Opponents lists every kind of game.
var Opponents = [...]Opponent{Computer, Local, Remote}

func (o Opponent) String() string { return [...]string{"computer", "local", "remote"}[o] }

// ComputerSide is the side that the computer plays.
const ComputerSide = North

// Settings are what is chosen when a game is created, and never changes.
type Settings struct {
	Opponent Opponent
	Level    Level
	Rule     Rule
	Start    Position
	// Custom marks a start that the creator supplied, which counts in no record.
	Custom bool
	// Seed decides the computer's random choices.
	Seed int64
	// MoveTime is the time allowed for one move; 0 means no clock.
	MoveTime time.Duration
}
