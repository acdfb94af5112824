package search

import (
	"slices"

	"kalah/ai/book"
	"kalah/ai/packed"
	"kalah/game"
)

// A line shows at most so many moves, and takes at most so many nodes to find.
const (
	maxLine   = 16
	lineNodes = 512
)

// Result is what a search knows. Scores are the final difference of the stores
// under best play, seen from the side to move.
type Result struct {
	Lines       []game.Line // best first; see WithLines
	Least, Most int         // the score is proven to lie between these
	Exact       bool        // the first line is exact, and no move is better
	Best        []int       // the first line's pit, and those proven equal to it
	Depth       int         // plies of the principal-variation search
	Nodes       uint64
}

func (s *Search) result() Result {
	return s.moves.Result(s.position, s.crew.limits.Lines, s.depth/ply, s.crew.nodes())
}

// WithLines adds the expected play to the latest result.
func (s *Search) WithLines(result Result) Result {
	for i := range result.Lines {
		result.Lines[i].Line = s.line(&s.moves.all[i])
	}
	return result
}

// line follows a move for as long as the way is known or quickly found. An
// exact line holds only moves that are proven to keep its score.
func (s *Search) line(move *RootMove) []game.Place {
	w, side := NewWorker(s.crew.knowledge), s.position.Turn
	w.proceed = func() bool { return w.nodes < lineNodes }
	line := make([]game.Place, 0, maxLine)
	at, gain, found := s.children[move.Pit].node, move.Least, true
	for found && len(line) < maxLine {
		line = append(line, game.Place{Side: side, Pit: int(at.pit)})
		if packed.Ended(at.own, at.other) {
			break
		}
		if at.again == 0 {
			side = side.Other()
		}
		gain = at.fromParent(gain, 1)
		if w.settled(&at) {
			gain = w.settledGain(&at)
		}
		at, found = w.follow(&at, gain, move.Exact() || w.settled(&at), s.crew.knowledge.Book[at.key()])
	}
	return line
}

// follow finds a child that is proven to earn an exact gain, or else the one estimated best.
func (w *Worker) follow(n *node, gain int, exact bool, booked book.Entry) (node, bool) {
	var buffer children
	moves := w.expand(n, &buffer, true)
	estimate := unpackEstimate(w.spot(n).find(estimateEntry)).pit
	at := slices.IndexFunc(moves, func(child node) bool {
		least, _ := w.provenForParent(&child)
		return slices.Contains(booked.Pits, int(child.pit)) || exact && least >= gain || !exact && child.pit == estimate
	})
	// Small proofs are not kept in the hash, but are soon made again.
	for i := 0; exact && at < 0 && i < len(moves) && !w.halted; i++ {
		if w.proveMove(&moves[i], gain) >= gain && !w.halted {
			at = i
		}
	}
	if at < 0 {
		return node{}, false
	}
	return moves[at], true
}
