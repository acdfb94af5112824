package general

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kalah/game"
	"kalah/game/gametest"
)

// minimaxLeads is Lookahead.Leads without pruning or a limit on effort.
func minimaxLeads(p game.Position, rule game.Rule, turns, moves int) (leads []int) {
	for _, pit := range p.LegalMoves() {
		switch move := p.Play(pit, rule); {
		case move.After.Over() || moves == 1 || turns == 1 && !move.ExtraTurn:
			leads = append(leads, move.After.Lead(p.Turn))
		case move.ExtraTurn:
			leads = append(leads, slices.Max(minimaxLeads(move.After, rule, turns, moves-1)))
		default:
			leads = append(leads, -slices.Max(minimaxLeads(move.After, rule, turns-1, moves-1)))
		}
	}
	return leads
}

func TestLookaheadEqualsMinimaxAsFarAsItsEffortGoes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i := range 300 {
		p, rule := gametest.Position(random, 1+i%game.MaxPits, 40), game.Rules[random.IntN(len(game.Rules))]
		const turns, moves = 3, 4
		var byMoves [][]int
		for limit := range moves {
			byMoves = append(byMoves, minimaxLeads(p, rule, turns, limit+1))
		}
		for _, effort := range []int{0, 30, 300, 1e9} {
			ahead := Lookahead{Rule: rule, Turns: turns, Moves: moves, Slack: 2 * game.MaxSeeds, Effort: effort}
			leads := ahead.Leads(p, p.LegalMoves(), -game.MaxSeeds, game.MaxSeeds)
			reached := slices.ContainsFunc(byMoves, func(want []int) bool { return slices.Equal(leads, want) })
			if !reached || effort == 1e9 && !slices.Equal(leads, byMoves[moves-1]) {
				t.Fatalf("%s, %s, effort %d: got %v, want one of %v", p, rule, effort, leads, byMoves)
			}
		}
	}
}

func TestLookaheadKeepsToItsEffort(t *testing.T) {
	const effort = 50_000
	for _, rule := range game.Rules {
		p, ahead := game.Start(game.MaxPits, game.MaxSeedsPerPit, game.South), Lookahead{Rule: rule, Turns: 20, Effort: effort}
		if ahead.Leads(p, p.LegalMoves(), -game.MaxSeeds, game.MaxSeeds); ahead.Effort < -effort/10 || ahead.Effort > 0 {
			t.Errorf("%s: %d of its effort is left", rule, ahead.Effort)
		}
	}
}
