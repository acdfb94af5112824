package search

import "kalah/game"

// maxLine is the most moves that a line shows.
const maxLine = 16

// Result is what a search knows. Scores are the final difference of the stores
// under best play, seen from the side to move.
type Result struct {
	Lines []Line // best first
	Exact bool   // the first line is exact, and no move is better
	Best  []int  // the first line's pit, and those proven equal to it
	Depth int    // plies of the clocked search
	Nodes uint64
}

// Line is a move, its score, and how play should go on.
type Line struct {
	Pit   int
	Score int
	Exact bool
	Line  []game.Place // starts with the move itself
}

func (s *Search) result() Result {
	moves := s.moves.list()
	result := Result{Exact: s.moves.bestIsProven(), Depth: s.depth / ply, Nodes: s.crew.nodes()}
	for i := range moves {
		move := &moves[i]
		if i < s.crew.limits.Lines {
			score := s.position.Lead(s.position.Turn) + 2*move.gain() - s.position.InPlay()
			result.Lines = append(result.Lines, Line{int(move.pit), score, move.exact(), s.line(move)})
		}
		if i == 0 || result.Exact && move.least == moves[0].least {
			result.Best = append(result.Best, int(move.pit))
		}
	}
	return result
}

// line follows a move for as long as the table and the hash know the way. An
// exact line holds only moves that are proven to keep its score.
func (s *Search) line(move *rootMove) []game.Place {
	w, side := s.crew.lead, s.position.Turn
	line := make([]game.Place, 0, maxLine)
	at, gain, found := move.node, move.least, true
	for found && len(line) < maxLine {
		line = append(line, game.Place{Side: side, Pit: int(at.pit)})
		if game.Ended(at.own, at.other) {
			break
		}
		if at.again == 0 {
			side = side.Other()
		}
		gain = at.fromParent(gain, 1)
		if !move.exact() && w.settled(&at) {
			gain = w.settledGain(&at)
		}
		at, found = w.follow(&at, gain, move.exact() || w.settled(&at))
	}
	return line
}

// follow finds the child that is proven to earn gain, or else the one guessed best.
func (w *Worker) follow(n *node, gain int, proven bool) (node, bool) {
	guess := unpackGuess(w.spot(n).find(guessEntry))
	var buffer children
	for _, child := range w.expand(n, &buffer) {
		if least, _ := w.provenForParent(&child); proven && least >= gain || !proven && child.pit == guess.pit {
			return child, true
		}
	}
	return node{}, false
}
