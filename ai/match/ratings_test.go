package match

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// ended is a game that south won by a margin.
func ended(number, south, north, margin int) Game {
	g := Game{Number: number, Entrants: [2]int{south, north}}
	g.Final.Stores = [2]int{24 + margin/2, 24 - margin/2}
	return g
}

// byChance is a game between players so much Elo apart.
func byChance(random *rand.Rand, number, south, north int, lead float64) Game {
	if random.Float64() < expectedScore(lead) {
		return ended(number, south, north, 2)
	}
	return ended(number, south, north, -2)
}

func tallyOf(times int, margins ...int) (tally Tally) {
	for i, margin := range slices.Repeat(margins, times) {
		tally.Add(ended(i+1, A, B, margin))
	}
	return tally
}

func TestTally(t *testing.T) {
	tally := tallyOf(10, 10, -2, 4, 2, 2, -6, 0, 0)
	if a := tally.Records[A]; a.Outcomes != (Outcomes{40, 20, 20}) || tally.Pairs != (Outcomes{20, 10, 10}) || a.MeanMargin() != 1.25 {
		t.Errorf("%+v", tally)
	}
	if estimate, low, high := tally.Elo(); math.Round(estimate) != 89 || low > estimate || high < estimate {
		t.Errorf("62.5%% gave Elo %v (%v to %v), want 89", estimate, low, high)
	}
}

func TestSequentialTestErrsOneTimeInTwenty(t *testing.T) {
	test := SPRT{0, 50}
	for truth, lead := range map[string]float64{"H0": test.Elo0, "H1": test.Elo1} {
		random, wrong := rand.New(rand.NewPCG(1, 2)), 0
		for range 1000 {
			var tally Tally
			for number := 1; test.Accepted(&tally) == ""; number++ {
				tally.Add(byChance(random, number, A, B, lead))
			}
			if test.Accepted(&tally) != truth {
				wrong++
			}
		}
		if wrong < 15 || wrong > 65 {
			t.Errorf("where %s holds, %d of 1000 tests were wrong", truth, wrong)
		}
	}
}

func TestFittedRatingsCoverTheTruth(t *testing.T) {
	random, truth, covered := rand.New(rand.NewPCG(1, 2)), []float64{-300, -150, -50, 50, 100, 350}, 0
	const tournaments = 300
	for range tournaments {
		var games []Game
		for _, pairing := range slices.Repeat(roundRobin(len(truth)), 10) {
			games = append(games, byChance(random, 0, pairing[0], pairing[1], truth[pairing[0]]-truth[pairing[1]]))
		}
		for _, s := range Standings(len(truth), games) {
			if s.EloLow <= truth[s.Entrant] && truth[s.Entrant] <= s.EloHigh {
				covered++
			}
		}
	}
	if share := float64(covered) / float64(tournaments*len(truth)); share < 0.93 || share > 0.975 {
		t.Errorf("%.3f of the intervals held the truth", share)
	}
}

func TestStandingsShareRanksAndRateTheUnbeaten(t *testing.T) {
	table := Standings(4, slices.Repeat([]Game{ended(0, 3, 0, 4), ended(0, 3, 1, 2), ended(0, 0, 1, 0)}, 1000))
	if len(table) != 3 || table[0].Entrant != 3 || table[1].Entrant != 1 || table[1].Rank != 2 || table[2].Rank != 2 {
		t.Fatalf("%+v", table)
	}
	first := table[0]
	if sum := first.Elo + table[1].Elo + table[2].Elo; !(math.Abs(sum) < 0.01 && first.EloLow > table[1].EloHigh && first.EloHigh < 3000) {
		t.Errorf("%+v", table)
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
				tally.Add(ended(i+1, A, B, margin))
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
