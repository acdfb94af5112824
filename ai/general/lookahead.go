package general

import "kalah/game"

// Lookahead judges moves as a person does: by the stores, a few turns on. It is
// plain alpha-beta with no clock, table or evaluation, so it gives the same answer anywhere.
type Lookahead struct {
	Rule  game.Rule
	Turns int // counting the mover's
	Moves int // cuts short long chains of extra turns; zero for no limit
	// Slack is how far a pit may fall short of an earlier one and still get its
	// true lead. Any that is worse gets a ceiling.
	Slack int
	// Hoarding is how many quarters of a seed it counts for a seed in a side's own row.
	Hoarding int
	// Effort is how much work it may still do, and goes down as it does. A move
	// takes one unit, and another for each seed that it banks, which follows the
	// laps of an avalanche. 100,000 units take about 5 ms.
	Effort int
}

// Leads returns the mover's lead after each of the pits and the best play that
// follows, held between low and high. Where its effort does not reach so far it
// looks at fewer moves, but always at the first.
func (l *Lookahead) Leads(p game.Position, pits []int, low, high int) []int {
	moves := l.Moves
	if moves == 0 {
		moves = game.MaxSeeds * game.MaxPits
	}
	kept := l.Effort / 3
	l.Effort -= kept
	leads := l.leadsWithin(&p, pits, moves, low, high)
	finished := l.Effort > 0
	l.Effort += kept
	for fewer := 1; !finished && fewer < moves && (fewer == 1 || l.Effort > 0); fewer++ {
		if deeper := l.leadsWithin(&p, pits, fewer, low, high); fewer == 1 || l.Effort > 0 {
			leads = deeper
		}
	}
	return leads
}

func (l *Lookahead) leadsWithin(p *game.Position, pits []int, moves, low, high int) []int {
	leads := make([]int, len(pits))
	for i, pit := range pits {
		leads[i] = l.leadAfter(p, pit, l.Turns, moves, low, high)
		low = max(low, leads[i]-l.Slack-1)
	}
	return leads
}

// leadAfter returns the mover's lead after a pit, held between alpha and beta.
func (l *Lookahead) leadAfter(before *game.Position, pit, turns, moves, alpha, beta int) int {
	p, mover := *before, before.Turn
	again := p.Sow(pit, l.Rule).ExtraTurn
	l.Effort -= 1 + p.Stores[mover] - before.Stores[mover]
	if !again {
		turns--
	}
	if turns == 0 || moves == 1 || l.Effort <= 0 || p.Over() {
		lead := p.Stores[mover] - p.Stores[mover.Other()]
		if l.Hoarding > 0 {
			lead += l.Hoarding * (p.Rows[mover].Total() - p.Rows[mover.Other()].Total()) / 4
		}
		return min(max(lead, alpha), beta)
	}
	if again {
		return l.lead(&p, turns, moves-1, alpha, beta)
	}
	return -l.lead(&p, turns, moves-1, -beta, -alpha)
}

func (l *Lookahead) lead(p *game.Position, turns, moves, alpha, beta int) int {
	for pit := p.Pits; pit > 0 && alpha < beta; pit-- {
		if p.Rows[p.Turn][pit-1] > 0 {
			alpha = l.leadAfter(p, pit, turns, moves, alpha, beta)
		}
	}
	return alpha
}
