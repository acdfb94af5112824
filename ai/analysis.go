package ai

import (
	"context"
	"time"

	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// AnalysisRequest asks for the best moves in a position.
type AnalysisRequest struct {
	Position game.Position
	Rule     game.Rule
	Time     time.Duration  // a ceiling; zero: until proven
	Nodes    uint64         // a ceiling that, on one thread, repeats exactly; zero: none
	Lines    int            // how many of the best moves get a score; at least one
	Ties     bool           // also look for moves that are as good as the best
	ForGame  bool           // a player is waiting, so it queues with turns
	Progress func(Analysis) // hears the best so far, on the caller's goroutine
}

// Analysis is what the engine knows of a position. Scores are the final
// difference of the stores under best play, seen from the side to move.
type Analysis struct {
	BestPit   int   // zero in a finished position
	EqualPits []int // the best pit, and those known to be as good
	Score     int
	Exact     bool // the score is proven, and no move is better
	Depth     int
	Nodes     uint64
	Elapsed   time.Duration
	Moves     []Line // best first
}

// Line is a move, its score, and how play should go on.
type Line = search.Line

// Analyze searches until the lines are proven or a ceiling is reached.
func (e *Engine) Analyze(ctx context.Context, request AnalysisRequest) (Analysis, error) {
	start, position := time.Now(), request.Position
	if position.Over() {
		return Analysis{Score: position.Lead(position.Turn), Exact: true}, nil
	}
	describe := func(result search.Result) Analysis {
		return Analysis{
			BestPit: result.Lines[0].Pit, Score: result.Lines[0].Score, EqualPits: result.Best, Exact: result.Exact,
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

	var analysis Analysis
	err := e.think(ctx, "analysis", class, request.Rule, func(ctx context.Context, t *thinker) {
		s := search.New(t.knowledge, position)
		analysis = describe(s.WithLines(t.tally(s.Run(ctx, t.seat, limits))))
	})
	return analysis, err
}
