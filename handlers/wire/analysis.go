package wire

import "kalah/game"

// Analysis is the engine's judgement of a position.
type Analysis struct {
	// The position that was analysed, as this API writes it.
	Position string `json:"position" example:"4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"`
	Rule
	// Absent in a finished position.
	BestPit int `json:"bestPit,omitzero" validate:"optional" minimum:"1" maximum:"12" example:"3"`
	// Every pit of the best whole turn, in order; empty in a finished position.
	BestTurn []int `json:"bestTurn" example:"3,6"`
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
	Pit   int `json:"pit" minimum:"1" maximum:"12" example:"3"`
	Score int `json:"score" example:"8"`
	// The score is proven.
	Exact bool `json:"exact"`
	// Every pit of the best turn that starts with this move.
	WholeTurn []int `json:"wholeTurn" example:"3,6"`
	// Starts with the move itself.
	Line []Ply `json:"line"`
}

// NewAnalysis shows the analysis of a position.
func NewAnalysis(position game.Position, rule game.Rule, analysis game.Analysis) Analysis {
	shown := Analysis{
		Position: position.String(), Rule: NewRule(rule),
		BestPit: analysis.BestPit, BestTurn: analysis.BestTurn, Score: analysis.Score, Exact: analysis.Exact,
		Depth: analysis.Depth, Nodes: analysis.Nodes, ElapsedMs: analysis.Elapsed.Milliseconds(),
	}
	for _, move := range analysis.Moves {
		line := Line{Pit: move.Pit, Score: move.Score, Exact: move.Exact}
		for i, place := range move.Line {
			line.Line = append(line.Line, Ply{place.Side.String(), place.Pit})
			if place.Side == position.Turn && len(line.WholeTurn) == i {
				line.WholeTurn = append(line.WholeTurn, place.Pit)
			}
		}
		shown.Moves = append(shown.Moves, line)
	}
	return shown
}

// Review judges every move of a game or a line.
type Review struct {
	Moves []Verdict `json:"moves"`
}

// Verdict judges one move, as seen from its mover.
type Verdict struct {
	Side  string `json:"side" enums:"south,north"`
	Pit   int    `json:"pit" minimum:"1" maximum:"12" example:"1"`
	Score int    `json:"score" example:"-14"`
	// On a tie, the pit that was played.
	BestPit   int `json:"bestPit" minimum:"1" maximum:"12" example:"3"`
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
