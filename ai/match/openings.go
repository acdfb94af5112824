package match

import (
	"math"
	"math/rand/v2"
	"slices"

	"kalah/ai/general"
	"kalah/game"
)

const (
	// An opening is at least this many random moves from the start.
	openingMoves = 4
	// Openings get a move longer after this many rejections in a row, so that
	// a long match does not run out of them. A tiny board still does.
	missesPerMove = 40
	mostMisses    = 20 * missesPerMove

	// An opening is balanced if judgeTurns of look-ahead leave the stores
	// within balancedLead of each other.
	judgeTurns   = 6
	balancedLead = 1

	// Without captures or six pits, such a look-ahead can take hours and hardly
	// any opening may be balanced. There the best of a few quick looks is taken.
	quickLooks, quickEffort = 10, 40_000
)

// openings returns a function that gives the opening of each pair in turn.
func (s Settings) openings() func() game.Position {
	random := rand.New(rand.NewPCG(uint64(s.Seed), 1))
	supply := openingSupply{dealt: s.Openings, spent: len(s.Openings) > 0, setup: s.Setup, random: random, seen: map[game.Position]bool{}}
	return supply.next
}

// openingSupply deals different openings, and once they are spent the same again.
// It does not ask the engine, so a change to the engine never changes its own yardstick.
type openingSupply struct {
	setup  game.Setup
	random *rand.Rand
	seen   map[game.Position]bool

	dealt   []game.Position
	spent   bool
	repeats int
}

func (o *openingSupply) next() game.Position {
	if !o.spent {
		p, found := o.find()
		if o.spent = !found; found {
			o.dealt = append(o.dealt, p)
			return p
		}
	}
	if len(o.dealt) == 0 {
		return o.setup.Start(0, game.South)
	}
	o.repeats++
	return o.dealt[(o.repeats-1)%len(o.dealt)]
}

// find returns an opening that has not been looked at before.
func (o *openingSupply) find() (best game.Position, found bool) {
	thorough := o.setup.Pits == game.UsualPits && o.setup.Rule != game.Avalanche
	least := game.MaxSeeds + 1
	for misses, looks := 0, 0; misses < mostMisses && looks < quickLooks; misses++ {
		p := o.draw(openingMoves + misses/missesPerMove)
		if p.Over() || o.seen[p] {
			continue
		}
		o.seen[p] = true
		switch {
		case o.setup.Deal != game.EvenDeal:
			return p, true
		case thorough:
			if o.imbalance(p, balancedLead+1, math.MaxInt) <= balancedLead {
				return p, true
			}
		default:
			looks++
			if lead := o.imbalance(p, least, quickEffort); lead <= balancedLead {
				return p, true
			} else if lead < least {
				best, least, found = p, lead, true
			}
		}
	}
	return best, found
}

// draw returns an uneven deal, or the position after some random moves from the even one.
func (o *openingSupply) draw(moves int) game.Position {
	if o.setup.Deal != game.EvenDeal {
		return o.setup.Start(o.random.Int64(), game.South)
	}
	p := o.setup.Start(0, game.South)
	for ; moves > 0 && !p.Over(); moves-- {
		legal := p.LegalMoves()
		p.Sow(legal[o.random.IntN(len(legal))], o.setup.Rule)
	}
	return p
}

// imbalance returns the lead that the look-ahead gives either side, up to most.
func (o *openingSupply) imbalance(p game.Position, most, effort int) int {
	judge := general.Lookahead{Rule: o.setup.Rule, Turns: judgeTurns, Effort: effort}
	lead := slices.Max(judge.Leads(p, p.LegalMoves(), -most, most))
	return max(lead, -lead)
}
