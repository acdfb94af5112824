package match

import (
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"

	"kalah/game"
)

// Settings describes a match or a round robin. The same settings give the same schedule.
type Settings struct {
	game.Setup
	Games int // for each two entrants
	Seed  int64
	// Openings are taken in turn. Without any, an even deal gets balanced
	// openings, and any other deal is an opening itself.
	Openings []game.Position
}

// AddOpening adds a position as people write it. The first one sets the board.
func (s *Settings) AddOpening(text string) error {
	p, err := game.ParsePosition(text)
	switch {
	case err != nil:
		return err
	case p.Over():
		return errors.New("the game is over in this position")
	case len(s.Openings) == 0:
		seeds := p.InPlay() + p.Stores[game.South] + p.Stores[game.North]
		s.Pits, s.SeedsPerPit = p.Pits, min(max(seeds/(2*p.Pits), 1), game.MaxSeedsPerPit)
	case p.Pits != s.Pits:
		return fmt.Errorf("this position has %d pits, and those before it have %d", p.Pits, s.Pits)
	}
	s.Openings = append(s.Openings, p)
	return nil
}

// Total returns the number of games that so many entrants play.
func (s Settings) Total(entrants int) int { return s.Games * entrants * (entrants - 1) / 2 }

// Schedule lists the games in which everyone plays everyone. All play their
// first game against each opponent before their second, from the same openings.
// With two entrants, the first has south in the odd games.
func (s Settings) Schedule(entrants int) iter.Seq[Game] {
	return func(yield func(Game) bool) {
		nextOpening, pairings := s.openings(), roundRobin(entrants)
		seeds := rand.New(rand.NewPCG(uint64(s.Seed), 0))
		g := Game{Rule: s.Rule}
		for leg := range s.Games {
			swap := leg % 2
			if swap == 0 {
				g.Opening = nextOpening()
				g.Final = g.Opening
			}
			for _, pairing := range pairings {
				g.Number, g.Entrants, g.Seed = g.Number+1, [2]int{pairing[swap], pairing[1-swap]}, seeds.Int64()
				if !yield(g) {
					return
				}
			}
		}
	}
}

// roundRobin pairs everyone by the circle method. Nobody plays twice in a
// round, so games that run side by side seldom need a second copy of a program.
func roundRobin(entrants int) (pairings [][2]int) {
	circle := entrants - 1 + entrants%2 // always odd; an entrant that is left over stands in the middle
	for round := range circle {
		if circle < entrants {
			pairing := [2]int{round, circle}
			pairings = append(pairings, [2]int{pairing[round%2], pairing[1-round%2]})
		}
		for step := 1; step <= circle/2; step++ {
			pairings = append(pairings, [2]int{(round + step) % circle, (round + circle - step) % circle})
		}
	}
	return pairings
}
