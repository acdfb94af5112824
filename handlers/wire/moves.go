package wire

import "kalah/game"

// Outcome is a game as it now stands, and the moves that led there.
type Outcome struct {
	Game Game `json:"game"`
	// The moves that this request played, or that are new since the last event.
	Moves []Move `json:"moves"`
}

// MoveList is part of a game's history, for a replay.
type MoveList struct {
	Moves []Move `json:"moves"`
}

// Move is one sowing, step by step.
type Move struct {
	// The move's place in history. If it does not follow on from what you show, redraw the board.
	Index int    `json:"index"`
	Side  string `json:"side" enums:"south,north"`
	Pit   int    `json:"pit" minimum:"1" maximum:"12" example:"3"`
	// False when the move ends the game.
	ExtraTurn bool `json:"extraTurn"`
	// Includes the landing seed.
	Captured int `json:"captured"`
	// The position after the move.
	Position string `json:"position" example:"4,4,0,5,5,5,1/4,4,4,4,4,4,0/s"`
	// Replaying these on the board before the move gives the board after it.
	Steps []Step `json:"steps"`
}

// Step is one visible part of a move.
type Step struct {
	// A pickup empties a pit into the hand, and a sow drops one seed from it; an avalanche picks up again and again. A capture or a sweep empties a pit into a store.
	Type string `json:"type" enums:"pickup,sow,capture,sweep"`
	Side string `json:"side" enums:"south,north"`
	// The store is one more than the number of pits.
	Pit int `json:"pit" minimum:"1" maximum:"13" example:"3"`
	// The number of seeds moved.
	Seeds int `json:"seeds" minimum:"1" example:"4"`
	// Whose store takes a capture or a sweep.
	To string `json:"to,omitempty" enums:"south,north"`
}

// NewOutcome shows a game with its moves from an index on.
func NewOutcome(g *game.Game, from int, view View) Outcome {
	return Outcome{NewGame(g, view), NewMoves(g.Moves(from), from)}
}

// NewMoves shows moves, the first of which has the given index.
func NewMoves(moves []game.Move, from int) []Move {
	shown := make([]Move, len(moves))
	for i, move := range moves {
		shown[i] = Move{
			Index: from + i, Side: move.Side.String(), Pit: move.Pit, ExtraTurn: move.ExtraTurn,
			Captured: move.Captured, Position: move.After.String(), Steps: newSteps(move.Steps()),
		}
	}
	return shown
}

func newSteps(steps []game.Step) []Step {
	shown := make([]Step, len(steps))
	for i, step := range steps {
		shown[i] = Step{Type: string(step.Type), Side: step.Side.String(), Pit: step.Pit, Seeds: step.Seeds}
		if step.Type == game.StepCapture || step.Type == game.StepSweep {
			shown[i].To = step.To.String()
		}
	}
	return shown
}
