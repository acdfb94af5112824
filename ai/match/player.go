// Package match measures players against each other, in matches and round
// robins. The first player has a forced win in Kalah, so games come in pairs:
// one opening, sides swapped.
package match

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"kalah/game"
)

// Player chooses the moves of one game at a time.
type Player interface {
	// Play fails with a ForfeitError if the player is at fault. Any other error ends the match.
	Play(ctx context.Context, request Request) (Answer, error)
	// Close frees what the player holds.
	Close()
}

// Request asks a Player to move.
type Request struct {
	GameID   string
	Position game.Position
	Rule     game.Rule
	Seed     int64         // for a player's own randomness; fixed for one game
	Limit    time.Duration // if not zero, the player's usual time is cut to this
	Trial    bool          // no game is at stake, so a slow answer will do
}

// Answer is a player's choice.
type Answer struct {
	Pits   []int         // the next move, or several if each earns the one after it
	Took   time.Duration // the thinking, without any wait for the player to be free
	Random bool          // the player chose nothing in time, and its protocol chose for it
}

// ForfeitError says what a player did to lose a game. It reads on from the player's name.
type ForfeitError string

func (e ForfeitError) Error() string { return string(e) }

// Forfeitf formats a ForfeitError.
func Forfeitf(format string, args ...any) error { return ForfeitError(fmt.Sprintf(format, args...)) }

// Entrant is a name in a match or a tournament. Each of its games in progress
// has a Player to itself, which is then kept for a later game.
type Entrant struct {
	Name      string
	NewPlayer func() Player

	mu   sync.Mutex
	idle []Player
}

// Take returns a player that nobody else uses until release is called.
func (e *Entrant) Take() (player Player, release func()) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if last := len(e.idle) - 1; last >= 0 {
		player, e.idle = e.idle[last], e.idle[:last]
	} else {
		player = e.NewPlayer()
	}
	return player, func() {
		e.mu.Lock()
		defer e.mu.Unlock()
		e.idle = append(e.idle, player)
	}
}

// Close closes every player, after the games have ended.
func (e *Entrant) Close() {
	var closing sync.WaitGroup
	for _, player := range e.idle {
		closing.Go(player.Close)
	}
	closing.Wait()
	e.idle = nil
}

// Try finds out whether a player is there at all. It returns a ForfeitError
// if the player cannot name a pit at the start of a game.
func Try(ctx context.Context, player Player, setup game.Setup) (err error) {
	// A bot that only stumbles now and then gets further tries, as long as they are quick.
	const tries, quick = 3, time.Second
	request := Request{GameID: "trial", Position: game.Start(setup.Pits, setup.SeedsPerPit, game.South), Rule: setup.Rule, Trial: true}
	began := time.Now()
	for range tries {
		if _, err = player.Play(ctx, request); ctx.Err() != nil {
			return ctx.Err()
		}
		if !IsForfeit(err) || time.Since(began) > quick {
			break
		}
	}
	return err
}

// IsForfeit reports whether an error is a player's own fault.
func IsForfeit(err error) bool { return errors.As(err, new(ForfeitError)) }
