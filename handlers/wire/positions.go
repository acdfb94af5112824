package wire

import (
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode"

	"kalah/game"
)

// RuleChoice chooses the rule, in a body or a query.
type RuleChoice struct {
	// Capture even if the opposite pit is empty.
	EmptyCapture bool `json:"emptyCapture,omitempty" default:"false"`
	// No captures: a last seed that falls in a pit with seeds picks them all up and sows on. Not with emptyCapture.
	Avalanche bool `json:"avalanche,omitempty" validate:"excluded_with=EmptyCapture" default:"false"`
}

// Rule returns the rule that a valid choice selects.
func (c RuleChoice) Rule() game.Rule { return game.RuleFor(c.EmptyCapture, c.Avalanche) }

// PositionQuery names a position and its rule.
type PositionQuery struct {
	// South's pits and store, north's pits and store, and the side to move.
	Position string `json:"position" validate:"required,position"`
	RuleChoice
}

// Start returns the position of a valid query.
func (q PositionQuery) Start() game.Position {
	position, _ := game.ParsePosition(q.Position) // the validator has parsed it
	return position
}

// AnalysisQuery asks for the score of a position.
type AnalysisQuery struct {
	PositionQuery
	// A ceiling: the answer comes sooner once it is proven.
	TimeMs int64 `json:"timeMs,omitempty" validate:"min=1,max=10000" default:"1000"`
	// How many of the best moves get a score. The default is all of them.
	Lines int `json:"lines,omitempty" validate:"min=1,max=12" default:"12"`
}

// Request turns a valid query into the engine's request.
func (q AnalysisQuery) Request() game.AnalysisRequest {
	position := q.Start()
	return game.AnalysisRequest{
		Position: position, Rule: q.Rule(), Time: time.Duration(q.TimeMs) * time.Millisecond, Lines: min(q.Lines, position.Pits),
	}
}

// LineQuery names a position and moves to play from it.
type LineQuery struct {
	PositionQuery
	// Pits between commas, each on the side then to move.
	Moves string `json:"moves,omitempty" query:"blank" validate:"pits"`
}

// Pits returns the moves of a valid query.
func (q LineQuery) Pits() []int {
	pits, _ := parsePits(q.Moves) // the validator has parsed them
	return pits
}

// Play plays the moves of a valid query. It fails with an *IllegalMoveError.
func (q LineQuery) Play() (start game.Position, moves []game.Move, _ error) {
	start = q.Start()
	position := start
	for i, pit := range q.Pits() {
		if !position.CanPlay(pit) {
			return start, nil, &IllegalMoveError{Index: i, Pit: pit, Position: position}
		}
		moves = append(moves, position.Play(pit, q.Rule()))
		position = moves[i].After
	}
	return start, moves, nil
}

// splitList parts the items of a query's list, which has commas or spaces between them.
func splitList(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
}

func parsePits(text string) (pits []int, _ error) {
	for i, word := range splitList(text) {
		pit, err := strconv.Atoi(word)
		if err != nil {
			return nil, fmt.Errorf("move %d is %.20q; write the numbers of pits between commas, as in 3,6", i+1, word)
		}
		pits = append(pits, pit)
	}
	return pits, nil
}

// IllegalMoveError is the first move of a line that cannot be played.
type IllegalMoveError struct {
	Index, Pit int
	Position   game.Position // before the move
}

func (e *IllegalMoveError) Error() string {
	cause := fmt.Sprintf("that pit on %s's side is empty", e.Position.Turn)
	if e.Position.Over() {
		cause = "the game is over by then"
	} else if e.Pit < 1 || e.Pit > e.Position.Pits {
		cause = fmt.Sprintf("this board's pits are 1 to %d", e.Position.Pits)
	}
	return fmt.Sprintf("Move %d, pit %d, cannot be played: %s.", e.Index+1, e.Pit, cause)
}

// Replay is a position after some moves.
type Replay struct {
	State
	// The position before the first move, as this API writes it.
	Start string `json:"start" example:"4,4,4,4,4,4,0/4,4,4,4,4,4,0/s"`
	Rule
	Moves []Move `json:"moves"`
}

// NewReplay shows where some moves lead.
func NewReplay(start game.Position, rule game.Rule, moves []game.Move) Replay {
	end := start
	if len(moves) > 0 {
		end = moves[len(moves)-1].After
	}
	replay := Replay{newState(end), start.String(), NewRule(rule), NewMoves(moves, 0)}
	if result, over := end.Result(); over {
		replay.Result = newResult(result)
	} else {
		replay.offerMoves(end, rule)
	}
	return replay
}
