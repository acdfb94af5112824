package game

import (
	"cmp"
	"math/rand/v2"
	"time"
)

// Opponent is the kind of game. Its numbers are stored: never reorder them.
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

// First says which side starts. Its numbers are stored: never reorder them.
type First uint8

// The choices of who starts.
const (
	SouthFirst First = iota
	NorthFirst
	RandomFirst
)

// Firsts lists every choice of who starts.
var Firsts = [...]First{SouthFirst, NorthFirst, RandomFirst}

func (f First) String() string { return [...]string{"south", "north", "random"}[f] }

// side tosses the coin with the game's seed, so that a seeded game repeats in full.
func (f First) side(seed int64) Side {
	if f == RandomFirst {
		return Side(rand.NewPCG(uint64(seed), 0).Uint64() & 1)
	}
	return Side(f)
}

// Options are what is asked of a new game. What is zero or nil takes its
// default, so the zero Options are the usual game against Medium.
type Options struct {
	Opponent          Opponent
	Level             *Level
	Pits, SeedsPerPit int
	Rule              Rule
	Deal              *Deal
	First             First
	// Position takes the place of Pits, SeedsPerPit, Deal and First.
	Position *Position
	Seed     *int64
	MoveTime time.Duration
}

// Setup returns the board, the rule and the kind of deal.
func (o Options) Setup() Setup {
	if o.Position != nil {
		return Setup{Pits: o.Position.Pits, Rule: o.Rule}
	}
	return Setup{
		Pits: cmp.Or(o.Pits, UsualSetup.Pits), SeedsPerPit: cmp.Or(o.SeedsPerPit, UsualSetup.SeedsPerPit),
		Rule: o.Rule, Deal: valueOr(o.Deal, UsualSetup.Deal),
	}
}

// Settings fills in the defaults, tosses the coin and deals. Its error is a *SetupError.
func (o Options) Settings() (Settings, error) {
	setup := o.Setup()
	settings := Settings{
		Opponent: o.Opponent, Level: valueOr(o.Level, Medium), Rule: o.Rule, Deal: setup.Deal,
		Seed: valueOr(o.Seed, rand.Int64()), MoveTime: o.MoveTime,
	}
	if o.Position != nil {
		settings.Start, settings.Custom = *o.Position, true
		return settings, nil
	}
	if err := setup.Check(); err != nil {
		return Settings{}, err
	}
	settings.Start = setup.Start(settings.Seed, o.First.side(settings.Seed))
	return settings, nil
}

func valueOr[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}

// Settings are what is decided when a game is created, and never changes.
type Settings struct {
	Opponent Opponent
	Level    Level
	Rule     Rule
	Start    Position
	// Custom marks a start that the creator supplied. Any other was dealt as Deal says.
	Custom bool
	Deal   Deal
	// Seed decides the coin toss, the deal and the computer's random choices.
	Seed int64
	// MoveTime is the time allowed for one move; 0 means no clock.
	MoveTime time.Duration
}

// SeedsPerPit returns the average with which the pits were dealt, or 0 for a Custom start.
func (s *Settings) SeedsPerPit() int {
	if s.Custom {
		return 0
	}
	return s.Start.InPlay() / (2 * s.Start.Pits)
}
