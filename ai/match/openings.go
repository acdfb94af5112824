package match

import (
	"math/rand/v2"

	"kalah/game"
)

const (
	// An opening is at least this many random moves from the start.
	openingMoves = 4
	// Openings get a move longer after this many rejections in a row, so that
	// a long match never runs out of them.
	missesPerMove = 40

	// An opening is balanced if judgeTurns of look-ahead leave the stores
	// within balancedLead of each other.
	judgeTurns   = 6
	balancedLead = 1
)

// Openings deals different, roughly balanced positions near the start. It does
// not ask the engine, so a change to the engine never changes its own yardstick.
type Openings struct {
	start  game.Position
	rule   game.Rule
	random *rand.Rand
	seen   map[game.Position]bool
}

// NewOpenings returns the sequence of openings that a seed selects.
func NewOpenings(seedsPerPit int, rule game.Rule, seed int64) *Openings {
	return &Openings{
		start:  game.Start(game.UsualPits, seedsPerPit, game.South),
		rule:   rule,
		random: rand.New(rand.NewPCG(uint64(seed), 1)),
		seen:   map[game.Position]bool{},
	}
}

// Next returns an opening that has not been dealt before.
func (o *Openings) Next() game.Position {
	for misses := 0; ; misses++ {
		p := o.wander(openingMoves + misses/missesPerMove)
		if p.Over() || o.seen[p] {
			continue
		}
		o.seen[p] = true
		if lead := o.lookAhead(p, judgeTurns, -balancedLead-1, balancedLead+1); max(lead, -lead) <= balancedLead {
			return p
		}
	}
}

func (o *Openings) wander(moves int) game.Position {
	p := o.start
	for ; moves > 0 && !p.Over(); moves-- {
		legal := p.LegalMoves()
		p = p.Play(legal[o.random.IntN(len(legal))], o.rule).After
	}
	return p
}

// lookAhead returns the mover's lead after some turns of best play, clamped to low and high.
func (o *Openings) lookAhead(p game.Position, turns, low, high int) int {
	if turns == 0 {
		return min(max(p.Lead(p.Turn), low), high)
	}
	for pit := p.Pits; pit >= 1 && low < high; pit-- {
		if !p.CanPlay(pit) {
			continue
		}
		switch move := p.Play(pit, o.rule); {
		case move.After.Over():
			low = max(low, min(move.After.Lead(p.Turn), high))
		case move.ExtraTurn:
			low = o.lookAhead(move.After, turns, low, high)
		default:
			low = -o.lookAhead(move.After, turns-1, -high, -low)
		}
	}
	return low
}
