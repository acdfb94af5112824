package ai

import (
	"context"
	"time"

	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// Analyze searches until the lines are proven or a ceiling is reached. Each
// line holds at least the mover's whole turn.
func (e *Engine) Analyze(ctx context.Context, request game.AnalysisRequest) (game.Analysis, error) {
	start, position := time.Now(), request.Position
	if position.Over() {
		lead := position.Lead(position.Turn)
		return game.Analysis{Score: lead, Least: lead, Most: lead, Exact: true}, nil
	}
	describe := func(result search.Result) game.Analysis {
		analysis := game.Analysis{
			BestPit: result.Lines[0].Pit, Score: result.Lines[0].Score, EqualPits: result.Best, Exact: result.Exact,
			Least: result.Least, Most: result.Most,
			Depth: result.Depth, Nodes: result.Nodes, Elapsed: time.Since(start), Moves: result.Lines,
		}
		analysis.BestTurn, _ = openingTurn(position, request.Rule, result.Lines[0].Line)
		return analysis
	}
	// A search seldom sees to the end of an Avalanche turn, so time is kept for the rest of it.
	searchTime := request.Time
	if request.Rule == game.Avalanche {
		searchTime -= searchTime / 4
	}
	limits := search.Limits{Lines: request.Lines, Deadline: deadlineAfter(start, searchTime), Nodes: request.Nodes, Ties: request.Ties}
	if request.Progress != nil {
		limits.Progress = func(result search.Result) { request.Progress(describe(result)) }
	}
	class := pool.Study
	if request.ForGame {
		class = pool.Play
	}

	var analysis game.Analysis
	err := e.think(ctx, "analysis", class, request.Rule, func(ctx context.Context, t *thinker) {
		s := t.newSearch(position)
		result := s.WithLines(t.tally(s.Run(ctx, t.ticket, limits)))
		for i := range result.Lines {
			t.finishTurn(ctx, request, start, &result.Lines[i])
		}
		result.Exact = result.Exact && result.Lines[0].Exact
		analysis = describe(result)
	})
	return analysis, err
}

// openingTurn returns the pits with which a line starts while the same side is
// to move, and the position that they lead to.
func openingTurn(position game.Position, rule game.Rule, line []game.Place) (pits []int, after game.Position) {
	after = position
	for _, place := range line {
		if place.Side != position.Turn {
			break
		}
		pits = append(pits, place.Pit)
		after.Sow(place.Pit, rule)
	}
	return pits, after
}

// finishTurn extends a line that stops in the middle of the mover's turn, by
// searching on from its end. It stays exact only if those moves are proven too.
func (t *thinker) finishTurn(ctx context.Context, request game.AnalysisRequest, start time.Time, line *game.Line) {
	// The rest of a proven turn is mostly in the hash, and may take this much beyond the ceilings.
	const (
		graceTime  = 10 * time.Millisecond
		graceNodes = 50_000
	)
	for {
		_, at := openingTurn(request.Position, t.rule, line.Line)
		if at.Over() || at.Turn != request.Position.Turn {
			return
		}
		var limits search.Limits
		if request.Time > 0 {
			if limits.Deadline = t.moveDeadline(deadlineAfter(start, request.Time)); line.Exact {
				limits.Deadline = start.Add(request.Time + graceTime)
			}
		}
		if request.Nodes > 0 {
			if limits.Nodes = 1 + request.Nodes/64; line.Exact {
				limits.Nodes = request.Nodes + graceNodes
			}
		}
		s := t.newSearch(at)
		rest := s.WithLines(t.tally(s.Run(ctx, t.ticket, limits)))
		line.Line, line.Exact = append(line.Line, rest.Lines[0].Line...), line.Exact && rest.Exact
	}
}
