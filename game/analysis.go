package game

import "time"

// These are the questions that an engine is asked, and its answers. A score is
// the final difference of the stores under best play, seen from the side to move.

// TurnRequest asks for the computer's turn.
type TurnRequest struct {
	Position Position
	Rule     Rule
	Level    Level
	Seed     int64         // with the position, decides the moves of every level but Hard
	Time     time.Duration // for Hard; zero is its usual second
}

// AnalysisRequest asks for the best moves in a position.
type AnalysisRequest struct {
	Position Position
	Rule     Rule
	Time     time.Duration  // a ceiling; zero: until proven
	Nodes    uint64         // a ceiling that, on one thread, repeats exactly; zero: none
	Lines    int            // how many of the best moves get a score; at least one
	Ties     bool           // also look for moves that are as good as the best
	ForGame  bool           // a player is waiting, so it queues with turns
	Progress func(Analysis) // hears the best so far, on the caller's goroutine
}

// Analysis is what an engine knows of a position.
type Analysis struct {
	BestPit     int   // zero in a finished position
	BestTurn    []int // every pit of the mover's whole turn, starting with BestPit
	EqualPits   []int // the best pit, and those known to be as good
	Score       int
	Least, Most int  // the score is proven to lie between these
	Exact       bool // the score is proven, and no move is better
	Depth       int
	Nodes       uint64
	Elapsed     time.Duration
	Moves       []Line // best first
}

// Line is a move, its score, and how play should go on.
type Line struct {
	Pit   int
	Score int
	Exact bool
	Line  []Place // the principal variation, starting with the move itself
}

// Verdict judges one move of a game. Scores are seen from its mover.
type Verdict struct {
	Side      Side
	Pit       int
	Score     int // after the move played
	BestPit   int // the pit played, unless another is better
	BestScore int
	Loss      int // BestScore - Score
	Exact     bool
}
