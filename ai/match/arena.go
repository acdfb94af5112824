package match

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"

	"golang.org/x/sync/errgroup"

	"kalah/game"
)

// Arena plays games side by side. Only one player of a game thinks at a time,
// so with no more games than cores every thinker has a core to itself.
type Arena struct {
	Entrants    []*Entrant
	Settings    Settings
	Concurrency int // games at once
}

// ErrStop is returned by whoever counts the games, to end play early without a failure.
var ErrStop = errors.New("enough games have been played")

// Try tries the entrants that are needed, and returns what is wrong with each, or nil.
func (a Arena) Try(ctx context.Context, needed func(entrant int) bool) []error {
	faults := make([]error, len(a.Entrants))
	var trials errgroup.Group
	trials.SetLimit(a.Concurrency)
	for i, entrant := range a.Entrants {
		if !needed(i) {
			continue
		}
		trials.Go(func() error {
			player, release := entrant.Take()
			defer release()
			faults[i] = Try(ctx, player, a.Settings.Setup)
			return nil
		})
	}
	_ = trials.Wait()
	return faults
}

// PlayAll plays games, and hands each to done as it ends, one at a time.
// Whatever a player does wrong costs it only that game.
func (a Arena) PlayAll(ctx context.Context, games iter.Seq[Game], done func(Game) error) error {
	return a.run(ctx, games, false, done)
}

// PlayMatch plays the schedule of two entrants, and hands the games to done in
// its order, so that neither a record nor a sequential test favours short games.
// A player that has died, or never was one, ends the match instead of forfeiting.
func (a Arena) PlayMatch(ctx context.Context, done func(Game) error) error {
	early, next := map[int]Game{}, 1
	var refusal error
	deliver := func() {
		if g, ok := early[next]; ok {
			delete(early, next)
			refusal = done(g)
		}
		next++
	}
	err := a.run(ctx, a.Settings.Schedule(2), true, func(g Game) error {
		for early[g.Number] = g; refusal == nil && early[next].Number != 0; {
			deliver()
		}
		return refusal
	})
	for refusal == nil && len(early) > 0 { // these ended, though an earlier game did not
		deliver()
	}
	if errors.Is(refusal, ErrStop) {
		return nil
	}
	if err == nil {
		return refusal
	}
	return err
}

func (a Arena) run(ctx context.Context, games iter.Seq[Game], stopForDead bool, done func(Game) error) error {
	tables, playing := errgroup.WithContext(ctx)
	tables.SetLimit(a.Concurrency)
	var oneAtATime sync.Mutex
	for g := range games {
		if playing.Err() != nil {
			break
		}
		tables.Go(func() error {
			if err := a.play(playing, &g, stopForDead); err != nil {
				return err
			}
			oneAtATime.Lock()
			defer oneAtATime.Unlock()
			return done(g)
		})
	}
	if err := tables.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (a Arena) play(ctx context.Context, g *Game, stopForDead bool) error {
	var players [2]Player
	for side, entrant := range g.Entrants {
		player, release := a.Entrants[entrant].Take()
		defer release()
		players[side] = player
	}

	request := Request{GameID: fmt.Sprintf("%d-%d", a.Settings.Seed, g.Number), Rule: g.Rule, Seed: g.Seed}
	for ctx.Err() == nil && !g.Final.Over() {
		side := g.Final.Turn
		request.Position = g.Final
		answer, err := players[side].Play(ctx, request)
		g.Clocks[side].count(answer)
		switch {
		case ctx.Err() != nil: // whatever the player made of being interrupted
			return ctx.Err()
		case err == nil:
			err = g.Sow(answer.Pits...)
		case IsForfeit(err) && stopForDead:
			if dead := a.checkAlive(ctx, players[side], g, side); dead != nil {
				return dead
			}
		}
		if errors.As(err, &g.Forfeit) {
			return nil
		}
		if err != nil {
			return err
		}
	}
	if g.Final.Over() {
		return nil
	}
	return ctx.Err()
}

// checkAlive tells a player that has lost one game from one that cannot play any.
func (a Arena) checkAlive(ctx context.Context, player Player, g *Game, side game.Side) error {
	err := Try(ctx, player, a.Settings.Setup)
	if IsForfeit(err) {
		return fmt.Errorf("%s has died or is not a bot: tried again, it %w", a.Entrants[g.Entrants[side]].Name, err)
	}
	return err
}
