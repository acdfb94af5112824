package main

import (
	"context"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/game"
)

// explorer walks the games from a start in which one side follows the book.
type explorer struct {
	*command
	engine *ai.Engine
	rule   game.Rule
	found  book.Book
	quick  map[book.Key]bool // proven too soon to need an entry
}

// explore follows the side's best moves, and every move in so many turns of the other.
func (e *explorer) explore(ctx context.Context, position game.Position, side game.Side, replies int) error {
	var pits []int
	switch {
	case position.Over():
	case position.Turn == side:
		if err := e.search(ctx, position); err != nil {
			return err
		}
		pits = e.found[book.KeyOf(position)].Pits
	case replies > 0:
		pits = position.LegalMoves()
	}
	for _, pit := range pits {
		move, left := position.Play(pit, e.rule), replies
		if move.Side != side && !move.ExtraTurn {
			left--
		}
		if err := e.explore(ctx, move.After, side, left); err != nil {
			return err
		}
	}
	return nil
}

func (e *explorer) search(ctx context.Context, position game.Position) error {
	key := book.KeyOf(position)
	if _, known := e.found[key]; known || e.quick[key] {
		return nil
	}
	e.engine.Forget()
	analysis, err := e.engine.Analyze(ctx, game.AnalysisRequest{Position: position, Rule: e.rule, Nodes: e.Most, Ties: true})
	switch {
	case err != nil:
	case analysis.Exact && analysis.Nodes < e.Least:
		e.quick[key] = true
	default:
		gain := (analysis.Score - position.Lead(position.Turn) + position.InPlay()) / 2
		e.found[key] = book.Entry{Pits: analysis.EqualPits, Gain: gain, Exact: analysis.Exact}
	}
	return err
}
