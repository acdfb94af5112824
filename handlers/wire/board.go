package wire

import "kalah/game"

// State is a position, and what can be done in it.
type State struct {
	// The side to move; absent once the game is over.
	Turn string `json:"turn,omitempty" enums:"south,north"`
	// The pits that the side to move may sow.
	LegalMoves []int `json:"legalMoves" example:"1,2,4,5,6"`
	// What each legal move would do.
	Previews []Preview `json:"previews"`
	Board    Board     `json:"board"`
	// South's pits and store, north's pits and store, and the side to move.
	Position string  `json:"position" example:"4,4,0,5,5,5,1/4,4,4,4,4,4,0/s"`
	Result   *Result `json:"result,omitempty"`
}

// Board is both sides' pits and stores.
type Board struct {
	South Row `json:"south"`
	North Row `json:"north"`
}

// Row is one side of the board.
type Row struct {
	// The seeds in each pit, in sowing order: the last pit is next to the store.
	Pits  []int `json:"pits" validate:"min=1,max=12" example:"4,4,0,5,5,5"`
	Store int   `json:"store" example:"1"`
}

// Ply is one move.
type Ply struct {
	Side string `json:"side" enums:"south,north"`
	Pit  int    `json:"pit" minimum:"1" maximum:"12" example:"3"`
}

// Place is a pit or a store.
type Place struct {
	Side string `json:"side" enums:"south,north"`
	// The store is one more than the number of pits.
	Pit int `json:"pit" minimum:"1" maximum:"13" example:"7"`
}

// Preview is what a legal move would do.
type Preview struct {
	Pit       int   `json:"pit" minimum:"1" maximum:"12" example:"2"`
	Lands     Place `json:"lands"`
	ExtraTurn bool  `json:"extraTurn"`
	Captured  int   `json:"captured"`
}

// Result is how a finished game came out.
type Result struct {
	Winner string `json:"winner" enums:"south,north,draw"`
	Reason string `json:"reason" enums:"played,resigned,timeout"`
}

// Rule names the rule in force. With neither flag it is the standard one.
type Rule struct {
	// A capture takes the last seed even if the opposite pit is empty.
	EmptyCapture bool `json:"emptyCapture"`
	// There are no captures. A last seed that falls in a pit with seeds picks them all up and sows on.
	Avalanche bool `json:"avalanche"`
}

// NewRule shows a rule.
func NewRule(rule game.Rule) Rule { return Rule{rule == game.EmptyCapture, rule == game.Avalanche} }

// NewBoard lays out a position.
func NewBoard(p game.Position) Board {
	return Board{
		South: Row{p.Row(game.South), p.Stores[game.South]},
		North: Row{p.Row(game.North), p.Stores[game.North]},
	}
}

// newState shows a position in which nobody moves; see offerMoves.
func newState(p game.Position) State { return State{Board: NewBoard(p), Position: p.String()} }

func (s *State) offerMoves(p game.Position, rule game.Rule) {
	s.Turn, s.LegalMoves = p.Turn.String(), p.LegalMoves()
	s.Previews = make([]Preview, len(s.LegalMoves))
	for i, pit := range s.LegalMoves {
		after := p
		effect := after.Sow(pit, rule)
		s.Previews[i] = Preview{pit, Place{effect.Lands.Side.String(), effect.Lands.Pit}, effect.ExtraTurn, effect.Captured}
	}
}

func newResult(result game.Result) *Result {
	if result.Draw {
		return &Result{"draw", result.Reason.String()}
	}
	return &Result{result.Winner.String(), result.Reason.String()}
}
