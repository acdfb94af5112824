package main

import (
	"context"
	"slices"

	"kalah/ai"
	"kalah/ai/puzzle"
	"kalah/game"
)

// fewestChoices keeps a puzzle from being solved by the toss of a coin.
const fewestChoices = 3

// finder tells which positions under one rule are puzzles.
type finder struct {
	engine *ai.Engine
	rule   game.Rule
}

func (f finder) puzzleAt(ctx context.Context, position game.Position) (p puzzle.Puzzle, ok bool, err error) {
	p = puzzle.Puzzle{Position: position, Rule: f.rule}
	if len(position.LegalMoves()) < fewestChoices {
		return p, false, nil
	}
	if p.Goal, p.Solution, err = f.onlyAnswer(ctx, position); p.Solution == nil {
		return p, false, err
	}
	p.Difficulty, err = f.grade(ctx, p)
	return p, p.Difficulty == puzzle.Easy || !f.greedSolves(p), err
}

// onlyAnswer returns the turn that wins, or else draws, if it is proven that no
// other does. That is so if at each of its moves the second best falls short.
func (f finder) onlyAnswer(ctx context.Context, p game.Position) (goal puzzle.Goal, pits []int, _ error) {
	for !p.Over() && p.Turn == game.South {
		analysis, err := f.engine.Analyze(ctx, game.AnalysisRequest{Position: p, Rule: f.rule, Lines: 2})
		if err != nil || analysis.Score < 0 {
			return "", nil, err
		}
		enough := min(analysis.Score, 1)
		if len(analysis.Moves) > 1 && analysis.Moves[1].Score >= enough {
			return "", nil, nil
		}
		goal, pits = [...]puzzle.Goal{puzzle.Draw, puzzle.Win}[enough], append(pits, analysis.BestPit)
		p.Sow(analysis.BestPit, f.rule)
	}
	return goal, pits, nil
}

// grade goes by the weakest level that finds the answer with most of its dice.
func (f finder) grade(ctx context.Context, p puzzle.Puzzle) (puzzle.Difficulty, error) {
	const tries, enough = 8, 6
	for _, level := range []game.Level{game.Casual, game.Medium, game.Skilled} {
		found := 0
		for seed := range int64(tries) {
			pits, err := f.engine.Turn(ctx, game.TurnRequest{Position: p.Position, Rule: p.Rule, Level: level, Seed: seed})
			if err != nil {
				return "", err
			}
			if slices.Equal(pits, p.Solution) {
				found++
			}
		}
		if found >= enough && level == game.Casual {
			return puzzle.Easy, nil
		} else if found >= enough {
			return puzzle.Medium, nil
		}
	}
	return puzzle.Hard, nil
}

// greedSolves reports whether the solution banks as much as any other turn, or
// each of its moves as much as any other move.
func (f finder) greedSolves(p puzzle.Puzzle) bool {
	at, everyMove := p.Position, true
	for _, pit := range p.Solution {
		most := f.mostStored(at, false)
		at.Sow(pit, f.rule)
		everyMove = everyMove && at.Stores[game.South] == most
	}
	return everyMove || at.Stores[game.South] == f.mostStored(p.Position, true)
}

// mostStored returns the most that south's store can hold after a move, or after the whole turn.
func (f finder) mostStored(p game.Position, wholeTurn bool) (most int) {
	for _, pit := range p.LegalMoves() {
		move := p.Play(pit, f.rule)
		if most = max(most, move.After.Stores[game.South]); move.ExtraTurn && wholeTurn {
			most = max(most, f.mostStored(move.After, true))
		}
	}
	return most
}
