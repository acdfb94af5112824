package service

import (
	"context"
	"time"

	"kalah/game"
)

const hintTime = time.Second

// Analyze scores a position that belongs to no game.
func (s *Service) Analyze(ctx context.Context, request game.AnalysisRequest) (game.Analysis, error) {
	return s.engine.Analyze(ctx, request)
}

// Hint scores the caller's moves, and marks the game as assisted before the
// caller can see them. It also returns the game that it analysed.
func (s *Service) Hint(ctx context.Context, target Target) (_ game.Game, analysis game.Analysis, _ error) {
	outcome, err := s.change(ctx, target, func(g *game.Game) (err error) {
		if err := g.Assist(target.Caller.ID); err != nil {
			return err
		}
		analysis, err = s.engine.Analyze(ctx, game.AnalysisRequest{
			Position: g.Position(), Rule: g.Rule, Time: hintTime, Lines: game.MaxPits, ForGame: true,
		})
		return err
	})
	return outcome.Game, analysis, err
}

// Review judges every move of a finished game.
func (s *Service) Review(ctx context.Context, id game.ID) ([]game.Verdict, error) {
	g, err := s.Game(id)
	if err != nil {
		return nil, err
	}
	if g.Status() != game.Finished {
		return nil, game.Refuse(game.GameNotOver, "Only a finished game can be reviewed. Play it out, or resign.")
	}
	pits := make([]int, len(g.History()))
	for i, ply := range g.History() {
		pits[i] = int(ply.Pit)
	}
	return s.ReviewLine(ctx, g.Start, g.Rule, pits)
}

// ReviewLine judges legal moves that belong to no game.
func (s *Service) ReviewLine(ctx context.Context, start game.Position, rule game.Rule, pits []int) ([]game.Verdict, error) {
	return s.engine.Review(ctx, start, rule, pits)
}
