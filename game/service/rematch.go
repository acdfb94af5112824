package service

import (
	"context"
	"errors"

	"kalah/game"
)

// Rematch offers the opponent another game, or accepts the one that they have
// offered, and returns that game. The target is the finished game or the offer.
func (s *Service) Rematch(ctx context.Context, target Target) (Outcome, error) {
	for {
		outcome, err := s.tryRematch(ctx, target)
		if game.CodeOf(err) != game.VersionConflict {
			return outcome, err
		}
	}
}

func (s *Service) tryRematch(ctx context.Context, target Target) (Outcome, error) {
	g, err := s.load(ctx, target.Game)
	if err == nil {
		err = g.Authorize(target.Caller.ID)
	}
	if err != nil {
		return Outcome{}, err
	}
	if g.Offered() {
		return s.accept(ctx, g, target.Caller)
	}
	if !g.Rematch.IsZero() {
		switch next, err := s.Game(g.Rematch); {
		case err == nil:
			return s.accept(ctx, next, target.Caller)
		case game.CodeOf(err) != game.NotFound:
			return Outcome{}, err
		}
	}

	before := g
	offer, err := g.OfferRematch(s.store.NewID(), target.Caller.ID, s.Now())
	if err == nil {
		err = s.commit(game.ChangeFrom(&before, &g), game.ChangeFrom(&game.Game{}, &offer))
	}
	if errors.Is(err, game.ErrNoPlayer) {
		err = game.ErrOpponentGone
	}
	return Outcome{Game: offer}, err
}

// accept starts a rematch if it waits for the caller, and otherwise only shows it.
func (s *Service) accept(ctx context.Context, offer game.Game, caller game.Player) (Outcome, error) {
	if offer.Invited != caller.ID {
		return withoutMoves(offer), nil
	}
	return s.apply(ctx, offer, func(g *game.Game) error { return g.Join(caller, game.ID{}, s.Now()) })
}

// withdrawal returns what cancelling a rematch does to the game before it, which
// is then free for another offer. For any other game it returns nothing.
func (s *Service) withdrawal(g *game.Game) []game.Change {
	if g.RematchOf.IsZero() || g.Status() != game.Cancelled {
		return nil
	}
	before, err := s.Game(g.RematchOf)
	if err != nil || before.Rematch != g.ID {
		return nil
	}
	after := before
	after.SetRematch(game.ID{})
	return []game.Change{game.ChangeFrom(&before, &after)}
}
