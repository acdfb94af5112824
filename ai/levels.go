package ai

import (
	"math"
	"math/rand/v2"

	"kalah/ai/general"
	"kalah/game"
)

// style is how a level below Hard plays. It uses no clock, table or network,
// so its games repeat anywhere. Stored games rely on that: change no number.
type style struct {
	// It looks ahead for one move in attention, and otherwise plays at random.
	attention int
	// How far it looks: turns counts its own, and moves cuts short long chains of extra turns.
	turns, moves int
	// whim is how much, in quarters of a seed, chance may add to a move's worth.
	whim int
	// hoarding is how much, in quarters of a seed, it values one that is still on its own side.
	hoarding int
	// effort bounds the look-ahead of a whole turn, which matters on large boards and in long avalanches.
	effort int
}

var styles = map[game.Level]style{
	game.Easy:    {attention: 5, turns: 1, moves: 1, whim: 10, effort: usualEffort},
	game.Novice:  {attention: 1, turns: 1, moves: 2, whim: 24, effort: usualEffort},
	game.Casual:  {attention: 1, turns: 2, moves: 2, whim: 8, effort: usualEffort},
	game.Medium:  {attention: 1, turns: 3, moves: 6, whim: 10, effort: usualEffort},
	game.Skilled: {attention: 1, turns: 5, moves: 8, whim: 2, hoarding: 1, effort: usualEffort},
	game.Strong:  {attention: 1, turns: 11, moves: 15, whim: 1, hoarding: 1, effort: 5 * usualEffort},
}

const (
	// usualEffort is in the units of general.Lookahead. Medium never reaches it on the usual board.
	usualEffort = 400_000
	// effortShares is into how many parts the effort that is left is split, of which a move gets one.
	effortShares = 4
)

// costsLittle reports whether a turn takes too little time to queue for a core.
func (s style) costsLittle(position game.Position, rule game.Rule) bool {
	medium := styles[game.Medium].turns
	return s.turns < medium || s.turns == medium && position.Pits <= game.UsualPits && rule != game.Avalanche
}

// chooser returns what picks each move of one turn.
func (s style) chooser(rule game.Rule, seed int64) func(game.Position) int {
	effort := s.effort
	if rule == game.Avalanche {
		effort /= 3 // a unit stands for a whole lap there
	}
	return func(position game.Position) int {
		share := effort / effortShares
		ahead := general.Lookahead{Rule: rule, Turns: s.turns, Moves: s.moves, Slack: (s.whim - 1) / 4, Hoarding: s.hoarding, Effort: share}
		pit := s.choose(position, &ahead, dice(seed, position))
		effort -= share - ahead.Effort
		return pit
	}
}

func (s style) choose(position game.Position, ahead *general.Lookahead, dice *rand.Rand) int {
	legal := position.LegalMoves()
	if s.attention > 1 && dice.IntN(s.attention) > 0 {
		return legal[dice.IntN(len(legal))]
	}
	dice.Shuffle(len(legal), func(i, j int) { legal[i], legal[j] = legal[j], legal[i] })
	choice, best := 0, math.MinInt
	for i, lead := range ahead.Leads(position, legal, -game.MaxSeeds, game.MaxSeeds) {
		if worth := 4*lead + dice.IntN(s.whim); worth > best {
			choice, best = legal[i], worth
		}
	}
	return choice
}
