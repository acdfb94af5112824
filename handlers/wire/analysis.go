package wire

import "kalah/game"

// Analysis is the engine's judgement of a position.
type Analysis struct {
	// Absent in a finished position.
	BestPit int `json:"bestPit,omitzero" validate:"optional" minimum:"1" maximum:"6" example:"3"`
	// The final difference of the stores under best play, seen from the side to move.
	Score int `json:"score" example:"8"`
	// The score is proven, and no move is better.
	Exact     bool   `json:"exact"`
	Depth     int    `json:"depth" example:"21"`
	Nodes     uint64 `json:"nodes" example:"1200000"`
	ElapsedMs int64  `json:"elapsedMs" example:"310"`
	// The best moves, best first.
	Moves []Line `json:"moves"`
}

// Line is one move's score and the play expected after it.
type Line struct {
	Pit   int `json:"pit" minimum:"1" maximum:"6" example:"3"`
	Score int `json:"score" example:"8"`
	// The score is proven.
	Exact bool `json:"exact"`
	// Starts with the move itself.
	Line []Ply `json:"line"`
}

// NewAnalysis shows an analysis.
func NewAnalysis(analysis game.Analysis) Analysis {
	shown := Analysis{
		BestPit: analysis.BestPit, Score: analysis.Score, Exact: analysis.Exact, Depth: analysis.Depth,
		Nodes: analysis.Nodes, ElapsedMs: analysis.Elapsed.Milliseconds(), Moves: make([]Line, len(analysis.Moves)),
	}
	for i, move := range analysis.Moves {
		shown.Moves[i] = Line{move.Pit, move.Score, move.Exact, make([]Ply, len(move.Line))}
		for j, place := range move.Line {
			shown.Moves[i].Line[j] = Ply{place.Side.String(), place.Pit}
		}
	}
	return shown
}

// Review judges every move of a finished game.
type Review struct {
	Moves []Verdict `json:"moves"`
}

// Verdict judges one move, as seen from its mover.
type Verdict struct {
	Side  string `json:"side" enums:"south,north"`
	Pit   int    `json:"pit" minimum:"1" maximum:"6" example:"1"`
	Score int    `json:"score" example:"-14"`
	// On a tie, the pit that was played.
	BestPit   int `json:"bestPit" minimum:"1" maximum:"6" example:"3"`
	BestScore int `json:"bestScore" example:"8"`
	// bestScore minus score.
	Loss int `json:"loss" minimum:"0" example:"22"`
	// Both scores are proven.
	Exact bool `json:"exact"`
}

// NewReview shows a review.
func NewReview(verdicts []game.Verdict) Review {
	review := Review{make([]Verdict, len(verdicts))}
	for i, v := range verdicts {
		review.Moves[i] = Verdict{v.Side.String(), v.Pit, v.Score, v.BestPit, v.BestScore, v.Loss, v.Exact}
	}
	return review
}
