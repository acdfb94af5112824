package wire

import "kalah/ai/puzzle"

// PuzzleQuery narrows the choice of a random puzzle.
type PuzzleQuery struct {
	// Without it, a puzzle of any difficulty.
	Difficulty string `json:"difficulty,omitempty" validate:"omitempty,oneof=easy medium hard"`
}

// Puzzle is a position in which exactly one whole turn reaches the goal.
type Puzzle struct {
	ID           string `json:"id" example:"5f1c09ab"`
	Position     string `json:"position" example:"2,0,2,9,0,1,11/1,1,8,2,0,0,11/s"`
	EmptyCapture bool   `json:"emptyCapture"`
	Difficulty   string `json:"difficulty" enums:"easy,medium,hard"`
	// The best result that the side to move can force.
	Goal string `json:"goal" enums:"win,draw"`
	// Every pit of the one turn that reaches it, in order.
	Solution []int `json:"solution" example:"1"`
}

// NewPuzzle shows a puzzle.
func NewPuzzle(p puzzle.Puzzle) Puzzle {
	return Puzzle{p.ID(), p.Position.String(), NewRule(p.Rule).EmptyCapture, string(p.Difficulty), string(p.Goal), p.Solution}
}

// PuzzleIndex lists the id of every puzzle, by difficulty.
type PuzzleIndex struct {
	Easy   []string `json:"easy"`
	Medium []string `json:"medium"`
	Hard   []string `json:"hard"`
}

// NewPuzzleIndex lists some puzzles.
func NewPuzzleIndex(puzzles []puzzle.Puzzle) PuzzleIndex {
	ids := map[puzzle.Difficulty][]string{}
	for _, p := range puzzles {
		ids[p.Difficulty] = append(ids[p.Difficulty], p.ID())
	}
	return PuzzleIndex{ids[puzzle.Easy], ids[puzzle.Medium], ids[puzzle.Hard]}
}
