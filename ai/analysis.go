package ai

import (
	"context"
	"time"

	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// Analyze searches until the lines are proven or a ceiling is reached.
func (e *Engine) Analyze(ctx context.Context, request game.AnalysisRequest) (game.Analysis, error) {
	start, position := time.Now(), request.Position
	if position.Over() {
		lead := position.Lead(position.Turn)
		return game.Analysis{Score: lead, Least: lead, Most: lead, Exact: true}, nil
	}
	describe := func(result search.Result) game.Analysis {
		return game.Analysis{
			BestPit: result.Lines[0].Pit, Score: result.Lines[0].Score, EqualPits: result.Best, Exact: result.Exact,
			Least: result.Least, Most: result.Most,
			Depth: result.Depth, Nodes: result.Nodes, Elapsed: time.Since(start), Moves: result.Lines,
		}
	}
	limits := search.Limits{Lines: request.Lines, Deadline: deadlineAfter(start, request.Time), Nodes: request.Nodes, Ties: request.Ties}
	if request.Progress != nil {
		limits.Progress = func(result search.Result) { request.Progress(describe(result)) }
	}
	class := pool.Study
	if request.ForGame {
		class = pool.Play
	}

	var analysis game.Analysis
	err := e.think(ctx, "analysis", class, request.Rule, func(ctx context.Context, t *thinker) {
		s := search.New(t.knowledge, position)
		analysis = describe(s.WithLines(t.tally(s.Run(ctx, t.seat, limits))))
	})
	return analysis, err
}
