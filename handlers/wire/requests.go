package wire

import (
	"cmp"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"kalah/game"
)

// Optional numbers and booleans are pointers: to the validator, 0 and false
// are otherwise the same as absent.

// CreateGame chooses the kind of game. Every field is optional.
type CreateGame struct {
	// In a local game one caller plays both sides. In a remote game another player joins.
	Opponent *string `json:"opponent,omitempty" validate:"omitnil,oneof=computer local remote" default:"computer"`
	Level    *string `json:"level,omitempty" validate:"omitnil,oneof=easy medium hard" default:"medium" example:"medium"`
	// 4 is the usual game, 6 the classic long one.
	SeedsPerPit *int `json:"seedsPerPit,omitempty" validate:"omitnil,min=3,max=6" default:"4"`
	// Capture even if the opposite pit is empty.
	EmptyCapture bool    `json:"emptyCapture,omitempty" default:"false"`
	First        *string `json:"first,omitempty" validate:"omitnil,oneof=south north random" default:"south"`
	// Start here instead; not with seedsPerPit or first. The game counts in no record.
	Position *string `json:"position,omitempty" validate:"omitnil,excluded_with=SeedsPerPit First,position"`
	// With the same seed, the same moves get the same Easy and Medium replies.
	RandomSeed *int64 `json:"randomSeed,omitempty" format:"int64"`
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

func (r *CreateGame) tidy() { fold(r.Opponent, r.Level, r.First) }

// Options says what a valid request asks of the game.
func (r *CreateGame) Options() game.Options {
	options := game.Options{
		Opponent: named(game.Opponents[:], valueOr(r.Opponent, "computer")), First: named(game.Firsts[:], valueOr(r.First, "south")),
		SeedsPerPit: valueOr(r.SeedsPerPit, 0), Rule: game.RuleFor(r.EmptyCapture, false), Seed: r.RandomSeed,
		MoveTime: time.Duration(valueOr(r.MoveTimeMs, 0)) * time.Millisecond,
	}
	if r.Level != nil {
		options.Level = new(named(game.Levels[:], *r.Level))
	}
	if r.Position != nil {
		position, _ := game.ParsePosition(*r.Position) // the validator has parsed it
		options.Position = &position
	}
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

// CreatePlayer names a new player.
type CreatePlayer struct {
	// At least one visible character, and no control characters.
	Name string `json:"name,omitempty" validate:"max=40,name" default:"Guest" example:"Ada"`
}

func (r *CreatePlayer) tidy() { r.Name = cmp.Or(tidyName(r.Name), game.DefaultName) }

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

// named finds a value by a name that the validator has passed.
func named[T interface{ String() string }](values []T, name string) T {
	return values[slices.IndexFunc(values, func(value T) bool { return value.String() == name })]
}
