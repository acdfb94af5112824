package service

import (
	"context"
	"crypto/rand"

	"kalah/game"
)

// Outcome is a game as it stands after a request or an event.
type Outcome struct {
	Game game.Game
	// From is the index in the history of the first move that is news. It is
	// the history's length if none is.
	From int
}

func withoutMoves(g game.Game) Outcome { return Outcome{g, len(g.History())} }

// Target says who wants to change which game.
type Target struct {
	Game   game.ID
	Caller game.Player
	// Version, if set, is the only version to which the change may apply.
	Version *int64
}

// Create starts a game. With reply, the computer moves if it is first.
func (s *Service) Create(ctx context.Context, creator game.Player, options game.Options, reply bool) (Outcome, error) {
	settings, err := options.Settings()
	if err != nil {
		return Outcome{}, err
	}
	var invite game.ID
	_, _ = rand.Read(invite[:]) // documented never to fail
	g, err := game.New(s.store.NewID(), settings, creator, invite, s.Now())
	if err == nil && reply {
		err = s.think(ctx, &g)
	}
	if err == nil {
		err = s.save(ctx, &game.Game{}, &g)
	}
	return Outcome{Game: g}, err
}

// Game loads a game for anyone who has its ID. A cancelled game is returned
// together with a refusal: it is kept only to say what became of it.
func (s *Service) Game(id game.ID) (game.Game, error) {
	g, err := s.store.Game(id)
	if err != nil {
		return game.Game{}, err
	}
	if g.Status() == game.Cancelled {
		return g, game.RefuseCancelled(g)
	}
	s.excuse(&g)
	return g, nil
}

// Authorize refuses a caller who may not change the game.
func (s *Service) Authorize(target Target) error {
	g, err := s.Game(target.Game)
	if err != nil {
		return err
	}
	return g.Authorize(target.Caller.ID)
}

// Move plays a pit and, with reply, the computer's turn after it.
func (s *Service) Move(ctx context.Context, target Target, pit int, reply bool) (Outcome, error) {
	return s.change(ctx, target, func(g *game.Game) error {
		if err := g.Play(target.Caller.ID, pit, s.Now()); err != nil || !reply {
			return err
		}
		return s.think(ctx, g)
	})
}

// Reply plays the computer's turn, if one is due and no other request is first.
func (s *Service) Reply(ctx context.Context, target Target) (Outcome, error) {
	outcome, err := s.change(ctx, target, func(g *game.Game) error { return s.think(ctx, g) })
	if current := lostRace(err); current != nil {
		return withoutMoves(*current), nil
	}
	return outcome, err
}

// Undo takes back the caller's last move.
func (s *Service) Undo(ctx context.Context, target Target) (Outcome, error) {
	return s.change(ctx, target, func(g *game.Game) error { return g.Undo(s.Now()) })
}

// Resign ends the game as the caller's loss, or cancels one that is waiting.
func (s *Service) Resign(ctx context.Context, target Target) (Outcome, error) {
	for {
		outcome, err := s.change(ctx, target, func(g *game.Game) error { return g.Resign(target.Caller.ID, s.Now()) })
		// The opponent's move does not change who resigns, except in a local
		// game; but their join turns a cancellation into a loss.
		current := lostRace(err)
		if current == nil || target.Version != nil || current.Opponent == game.Local || outcome.Game.Status() == game.Cancelled {
			return outcome, err
		}
	}
}

// Join seats the caller, who has a token, in a remote game.
func (s *Service) Join(ctx context.Context, target Target, invite game.ID) (Outcome, error) {
	for {
		before, err := s.load(ctx, target.Game)
		if err != nil {
			return Outcome{}, err
		}
		outcome, err := s.apply(ctx, before, func(g *game.Game) error { return g.Join(target.Caller, invite, s.Now()) })
		if lostRace(err) == nil {
			return outcome, err
		}
	}
}

// think plays the computer's turn if it is due.
func (s *Service) think(ctx context.Context, g *game.Game) error {
	if !g.ComputerToMove() {
		return nil
	}
	pits, err := s.engine.Turn(ctx, game.TurnRequest{Position: g.Position(), Rule: g.Rule, Level: g.Level, Seed: g.Seed})
	if err != nil {
		return err
	}
	return g.PlayComputerTurn(pits, s.Now())
}

// change checks the caller and the version, then applies an edit.
func (s *Service) change(ctx context.Context, target Target, edit func(*game.Game) error) (Outcome, error) {
	before, err := s.load(ctx, target.Game)
	if err == nil {
		err = before.Authorize(target.Caller.ID)
	}
	if err == nil && target.Version != nil {
		err = before.CheckVersion(*target.Version)
	}
	if err != nil {
		return Outcome{}, err
	}
	return s.apply(ctx, before, edit)
}

// apply edits a copy of the game, and saves it if that changed anything.
func (s *Service) apply(ctx context.Context, before game.Game, edit func(*game.Game) error) (Outcome, error) {
	after := before
	err := edit(&after)
	if err == nil && (after.Version != before.Version || after.Assisted != before.Assisted) {
		err = s.save(ctx, &before, &after)
	}
	return Outcome{after, after.SharedHistory(before.History())}, err
}
