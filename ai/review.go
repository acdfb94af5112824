package ai

import (
	"context"
	"fmt"
	"slices"
	"time"

	"kalah/ai/pool"
	"kalah/ai/search"
	"kalah/game"
)

// ReviewTime is the most that reviewing a whole game takes.
const ReviewTime = 5 * time.Second

// Review judges each move of a game.
func (e *Engine) Review(ctx context.Context, start game.Position, rule game.Rule, pits []int) ([]game.Verdict, error) {
	// The margin is wider than a turn's: many searches each stop a little late.
	deadline := time.Now().Add(ReviewTime - 200*time.Millisecond)
	positions := []game.Position{start}
	for i, pit := range pits {
		if !positions[i].CanPlay(pit) {
			return nil, fmt.Errorf("move %d, pit %d, is not legal in %s", i+1, pit, positions[i])
		}
		positions = append(positions, positions[i].Play(pit, rule).After)
	}

	verdicts := make([]game.Verdict, len(pits))
	err := e.think(ctx, "review", pool.Study, rule, func(ctx context.Context, t *thinker) {
		// Going backwards, each position's score is that of the move before it, its
		// proof is in the hash for the earlier ones, and the time that easy endings
		// save goes to the opening.
		var next appraisal
		for i, position := range slices.Backward(positions) {
			// Half as much again as an even share: a proof here makes the next one cheap.
			share := min(time.Until(deadline), time.Until(deadline)*3/time.Duration(2*i+2))
			here := t.appraise(ctx, position, time.Now().Add(share))
			if i < len(pits) {
				verdicts[i] = judge(pits[i], here, next)
				here.score = verdicts[i].BestScore
			}
			next = here
		}
	})
	return verdicts, err
}

// appraisal is a position's best moves and score, seen from side.
type appraisal struct {
	side  game.Side
	pits  []int // the best, and those known to be as good
	score int
	exact bool
}

func (t *thinker) appraise(ctx context.Context, position game.Position, deadline time.Time) appraisal {
	if position.Over() {
		return appraisal{side: position.Turn, score: position.Lead(position.Turn), exact: true}
	}
	result := t.tally(t.newSearch(position).Run(ctx, t.ticket, search.Limits{Deadline: deadline}))
	return appraisal{position.Turn, result.Best, result.Lines[0].Score, result.Exact}
}

// judge compares the best move before a pit was played with what came of it.
func judge(pit int, before, after appraisal) game.Verdict {
	score := after.score
	if after.side != before.side {
		score = -score
	}
	verdict := game.Verdict{Side: before.side, Pit: pit, Score: score, BestPit: before.pits[0], BestScore: before.score}
	wasBest := slices.Contains(before.pits, pit)
	verdict.Exact = before.exact && (after.exact || wasBest)
	switch {
	case before.exact && (wasBest || score > before.score):
		verdict.Score = before.score // a proof outranks a guess
	case wasBest || score > before.score:
		verdict.BestScore = score // the later search saw further along this line
	}
	if verdict.Loss = verdict.BestScore - verdict.Score; verdict.Loss == 0 {
		verdict.BestPit = pit
	}
	return verdict
}
