package ai

import (
	"math"
	"math/rand/v2"

	"kalah/game"
)

// Easy and Medium use no clock, table or hash, so their games repeat anywhere
// and they cost too little to queue for a core.
const (
	// easyAttention is how seldom Easy looks for the move that banks the most.
	easyAttention = 5
	// mediumTurns is how far Medium looks: its turn, the reply, and its next turn.
	mediumTurns = 3
	// mediumMoves cuts short long chains of extra turns.
	mediumMoves = 6
	// mediumWhim is how much, in quarters of a seed, chance may add to a move's worth.
	mediumWhim = 10
)

func casualMove(level game.Level, position game.Position, rule game.Rule, dice *rand.Rand) int {
	legal := position.LegalMoves()
	turns, moves := mediumTurns, mediumMoves
	if level == game.Easy {
		if dice.IntN(easyAttention) > 0 {
			return legal[dice.IntN(len(legal))]
		}
		turns, moves = 1, 1
	}

	dice.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
	ahead := lookahead{side: position.Turn, rule: rule}
	choice, best := 0, math.MinInt
	for _, pit := range legal {
		lead := ahead.leadAfter(position, pit, turns, moves, -game.MaxSeeds, game.MaxSeeds)
		if worth := 4*lead + dice.IntN(mediumWhim); worth > best {
			choice, best = pit, worth
		}
	}
	return choice
}

// lookahead judges as a person does: by the stores, a few turns on.
type lookahead struct {
	side game.Side
	rule game.Rule
}

// leadAfter returns the side's lead after this move and the best play that
// follows, held between alpha and beta.
func (l lookahead) leadAfter(position game.Position, pit, turns, moves, alpha, beta int) int {
	move := position.Play(pit, l.rule)
	if position = move.After; !move.ExtraTurn {
		turns--
	}
	if turns == 0 || moves == 1 || position.Over() {
		return min(max(position.Lead(l.side), alpha), beta)
	}
	for pit := position.Pits; pit > 0 && alpha < beta; pit-- {
		if !position.CanPlay(pit) {
			continue
		}
		if lead := l.leadAfter(position, pit, turns, moves-1, alpha, beta); position.Turn == l.side {
			alpha = lead
		} else {
			beta = lead
		}
	}
	if position.Turn == l.side {
		return alpha
	}
	return beta
}
