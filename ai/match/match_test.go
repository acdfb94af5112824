package match

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"kalah/game"
)

type playerFunc func(Request) ([]int, error)

func (f playerFunc) Play(_ context.Context, r Request) ([]int, error) { return f(r) }

var firstPit = playerFunc(func(r Request) ([]int, error) { return r.Position.LegalMoves()[:1], nil })

func playAll(t *testing.T, a, b Player, games int) (played []Game, tally Tally) {
	t.Helper()
	for g, err := range Play(t.Context(), [2]Player{a, b}, Settings{Games: games, SeedsPerPit: 4, Seed: 7}) {
		if err != nil {
			t.Fatal(err)
		}
		played = append(played, g)
		tally.Add(g)
	}
	return played, tally
}

func TestAPlayerTiesEveryPairWithItself(t *testing.T) {
	games, tally := playAll(t, firstPit, firstPit, 21)
	if tally.Games.Total() != 21 || tally.Pairs != (Outcomes{Draws: 10}) {
		t.Errorf("games %+v, pairs %+v; want 21 games and 10 drawn pairs", tally.Games, tally.Pairs)
	}
	for pair := range slices.Chunk(games[:20], 2) {
		if pair[0].Opening != pair[1].Opening || pair[0].SideOfA == pair[1].SideOfA {
			t.Errorf("games %d and %d are not one opening from both sides", pair[0].Number, pair[1].Number)
		}
	}
	for _, g := range games {
		if !g.Final.Over() || g.Margin != g.Final.Lead(g.SideOfA) || g.Clocks[A].Moves+g.Clocks[B].Moves != len(g.Moves) {
			t.Errorf("game %d does not add up: %+v", g.Number, g)
		}
	}
}

func TestABadAnswerLosesTheGame(t *testing.T) {
	for reason, bad := range map[string]playerFunc{
		"illegal move: pit 7": func(Request) ([]int, error) { return []int{7}, nil },
		"no move":             func(Request) ([]int, error) { return nil, nil },
		"dozed off":           func(Request) ([]int, error) { return nil, ForfeitError("dozed off") },
		"after its turn": func(r Request) (pits []int, _ error) {
			for p := r.Position; !p.Over(); p = p.Play(pits[len(pits)-1], r.Rule).After {
				pits = append(pits, p.LegalMoves()[0])
			}
			return pits, nil
		},
	} {
		for seat, players := range [][2]Player{{bad, firstPit}, {firstPit, bad}} {
			games, tally := playAll(t, players[A], players[B], 2)
			if want := []float64{-48, 48}[seat]; tally.MeanMargin() != want || tally.Forfeits[seat] != 2 {
				t.Errorf("%s, seat %d: margin %v, forfeits %v", reason, seat, tally.MeanMargin(), tally.Forfeits)
			}
			if !strings.Contains(games[0].Forfeit.Error(), reason) {
				t.Errorf("reason %q, want %q", games[0].Forfeit, reason)
			}
		}
	}
}

func TestAnErrorOrInterruptionEndsTheMatch(t *testing.T) {
	broken := errors.New("broken")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, c := range []struct {
		player playerFunc
		want   error
	}{
		{func(Request) ([]int, error) { return nil, broken }, broken},
		{func(Request) ([]int, error) { cancel(); return nil, ForfeitError("late") }, context.Canceled},
	} {
		var errs []error
		for _, err := range Play(ctx, [2]Player{c.player, c.player}, Settings{Games: 4, SeedsPerPit: 4}) {
			errs = append(errs, err)
		}
		if len(errs) != 1 || !errors.Is(errs[0], c.want) {
			t.Errorf("got %v, want only %v", errs, c.want)
		}
	}
}

func TestOpeningsAreSeededDistinctAndBalanced(t *testing.T) {
	for _, rule := range game.Rules {
		openings, twin := NewOpenings(3, rule, 1), NewOpenings(3, rule, 1)
		seen := map[game.Position]bool{}
		for i := range 300 { // more than four moves can supply
			p := openings.Next()
			if seen[p] || p.Over() {
				t.Fatalf("opening %d, %v, is a repeat or finished", i, p)
			}
			seen[p] = true
			if i >= 2 {
				continue
			}
			if same := twin.Next(); same != p {
				t.Errorf("one seed gave %v and %v", p, same)
			}
			if lead := minimax(p, rule, judgeTurns); max(lead, -lead) > balancedLead {
				t.Errorf("%v is worth %d", p, lead)
			}
		}
	}
	if NewOpenings(4, game.Standard, 1).Next() == NewOpenings(4, game.Standard, 2).Next() {
		t.Error("two seeds gave one opening")
	}
}

func minimax(p game.Position, rule game.Rule, turns int) int {
	if turns == 0 || p.Over() {
		return p.Lead(p.Turn)
	}
	best := -game.MaxSeeds
	for _, pit := range p.LegalMoves() {
		if after := p.Play(pit, rule).After; after.Turn == p.Turn {
			best = max(best, minimax(after, rule, turns))
		} else {
			best = max(best, -minimax(after, rule, turns-1))
		}
	}
	return best
}

func tallyOf(times int, margins ...int) (tally Tally) {
	for _, margin := range slices.Repeat(margins, times) {
		tally.Add(Game{Margin: margin})
	}
	return tally
}

func TestTally(t *testing.T) {
	tally := tallyOf(10, 10, -2, 4, 2, 2, -6, 0, 0)
	if tally.Games != (Outcomes{40, 20, 20}) || tally.Pairs != (Outcomes{20, 10, 10}) || tally.MeanMargin() != 1.25 {
		t.Errorf("games %+v, pairs %+v, margin %v", tally.Games, tally.Pairs, tally.MeanMargin())
	}
	if estimate, low, high := tally.Elo(); math.Round(estimate) != 89 || low > estimate || high < estimate {
		t.Errorf("62.5%% gave Elo %v (%v to %v), want 89", estimate, low, high)
	}
}

func TestEloOfAWhitewashHasOnlyALowerBound(t *testing.T) {
	few, many := tallyOf(20, 2), tallyOf(200, 2)
	estimate, lowOfFew, high := few.Elo()
	_, lowOfMany, _ := many.Elo()
	if !math.IsInf(estimate, 1) || !math.IsInf(high, 1) || lowOfFew <= 0 || lowOfMany <= lowOfFew || math.IsInf(lowOfMany, 0) {
		t.Errorf("Elo %v, up to %v; at least %v from 20 games and %v from 200", estimate, high, lowOfFew, lowOfMany)
	}
}

func TestEloIntervalCoversTheTruth(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	// A's chance of winning from the better and the worse side of an opening.
	for _, chances := range [][2]float64{{0.5, 0.5}, {0.9, 0.3}, {0.99, 0.85}} {
		truth, covered := elo((chances[0]+chances[1])/2), 0
		for range 1000 {
			var tally Tally
			for i := range 200 {
				margin := -2
				if random.Float64() < chances[i%2] {
					margin = 2
				}
				tally.Add(Game{Margin: margin})
			}
			if _, low, high := tally.Elo(); low <= truth && truth <= high {
				covered++
			}
		}
		if covered < 930 || covered > 995 {
			t.Errorf("chances %v: %d of 1000 intervals held the truth", chances, covered)
		}
	}
}
