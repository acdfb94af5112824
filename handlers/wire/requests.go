package wire

import (
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"kalah/game"
)

// Optional numbers and booleans are pointers: to the validator, 0 and false
// are otherwise the same as absent.

// BoardChoice chooses the board, the rule and the start, for a game or a room.
type BoardChoice struct {
	// On each side.
	Pits *int `json:"pits,omitempty" validate:"omitnil,excluded_with=Position,min=1,max=12" default:"6"`
	// 4 is the usual game, 6 the classic long one.
	SeedsPerPit *int `json:"seedsPerPit,omitempty" validate:"omitnil,excluded_with=Position,min=1,max=12" default:"4"`
	RuleChoice
	// random gives both sides the same uneven row. fair is uneven and a proven draw, and exists for 6 pits, 3 to 5 seeds and the capture rules. The default is even, but in a room it is fair where that exists.
	Deal *string `json:"deal,omitempty" validate:"omitnil,excluded_with=Position,oneof=even random fair"`
	// The side that moves first. In a room the players take turns to sit there.
	First *string `json:"first,omitempty" validate:"omitnil,excluded_with=Position,oneof=south north random" default:"south"`
	// Start here instead; not with pits, seedsPerPit, deal or first. The game counts in no record.
	Position *string `json:"position,omitempty" validate:"omitnil,position"`
	// The same seed gives the same deal and coin toss, and the same moves then get the same replies from every level but hard.
	RandomSeed *int64 `json:"randomSeed,omitempty" format:"int64"`
}

func (c *BoardChoice) options(moveTimeMs *int64) game.Options {
	options := game.Options{
		Pits: valueOr(c.Pits, 0), SeedsPerPit: valueOr(c.SeedsPerPit, 0), Rule: c.Rule(), Deal: chosen(game.Deals[:], c.Deal),
		First: valueOr(chosen(game.Firsts[:], c.First), game.SouthFirst), Seed: c.RandomSeed,
		MoveTime: time.Duration(valueOr(moveTimeMs, 0)) * time.Millisecond,
	}
	if c.Position != nil {
		position, _ := game.ParsePosition(*c.Position) // the validator has parsed it
		options.Position = &position
	}
	return options
}

// CreateGame chooses the kind of game. Every field is optional.
type CreateGame struct {
	// In a local game one caller plays both sides. In a remote game another player joins.
	Opponent *string `json:"opponent,omitempty" validate:"omitnil,oneof=computer local remote" default:"computer"`
	// Listed from the weakest to the strongest.
	Level *string `json:"level,omitempty" validate:"omitnil,oneof=easy novice casual medium skilled strong hard" default:"medium" example:"medium"`
	BoardChoice
	// Remote games only: whoever takes longer over one move loses. The clock starts at the join.
	MoveTimeMs *int64 `json:"moveTimeMs,omitempty" validate:"omitnil,excluded_unless=Opponent remote,min=1000,max=86400000"`
	Replying
}

// Replying lets a request leave the computer's turn for later.
type Replying struct {
	// False: the computer does not move in this request; POST to reply makes it.
	Reply *bool `json:"reply,omitempty" default:"true"`
}

// WantsReply reports whether the computer moves in this request.
func (r Replying) WantsReply() bool { return valueOr(r.Reply, true) }

func (r *CreateGame) tidy() { fold(r.Opponent, r.Level, r.First, r.Deal) }

// Options turns a valid request into a game's options.
func (r *CreateGame) Options() game.Options {
	options := r.options(r.MoveTimeMs)
	options.Opponent = valueOr(chosen(game.Opponents[:], r.Opponent), options.Opponent)
	options.Level = chosen(game.Levels[:], r.Level)
	return options
}

// Versioned ties a change to the version that its sender saw.
type Versioned struct {
	// If given, the request is refused against any other version, so a retry cannot apply twice.
	Version *int64 `json:"version,omitempty" validate:"omitnil,min=0"`
}

// Expected returns the version that was given, or nil.
func (v Versioned) Expected() *int64 { return v.Version }

// PlayMove sows one of the caller's pits.
type PlayMove struct {
	// Counted in sowing order: the last pit is next to your store.
	Pit *int `json:"pit" validate:"required" minimum:"1" maximum:"12" example:"3"`
	Versioned
	Replying
}

// JoinGame takes the free seat of a remote game.
type JoinGame struct {
	// From the game's creator.
	Invite string `json:"invite" validate:"required" example:"w3y4z5k3v7q2x7m4n6p5r6t2aa"`
}

// CreatePlayer names a new player, or brings an old one to this device.
type CreatePlayer struct {
	// At least one visible character, and no control characters.
	Name string `json:"name,omitempty" validate:"max=40,name" default:"Guest" example:"Ada"`
	// From /players/me/links on the other device; not with name.
	Link *string `json:"link,omitempty" validate:"omitnil,excluded_with=Name"`
}

func (r *CreatePlayer) tidy() { r.Name = tidyName(r.Name) }

// RenamePlayer gives a player another name.
type RenamePlayer struct {
	// At least one visible character, and no control characters.
	Name string `json:"name" validate:"required,max=40,name" example:"Ada"`
}

func (r *RenamePlayer) tidy() { r.Name = tidyName(r.Name) }

// tidyName trims spaces, and composes accents so that each counts as one
// character whichever keyboard typed it.
func tidyName(name string) string {
	return norm.NFC.String(strings.TrimFunc(name, func(r rune) bool { return unicode.Is(unicode.Zs, r) }))
}

// fold makes "Hard " the same as "hard".
func fold(words ...*string) {
	for _, word := range words {
		if word != nil {
			*word = strings.ToLower(strings.TrimSpace(*word))
		}
	}
}

func valueOr[T any](given *T, otherwise T) T {
	if given != nil {
		return *given
	}
	return otherwise
}

// chosen finds a value by a name that the validator has passed. No name gives nil.
func chosen[T fmt.Stringer](values []T, name *string) *T {
	if name == nil {
		return nil
	}
	return new(values[slices.IndexFunc(values, func(value T) bool { return value.String() == *name })])
}
