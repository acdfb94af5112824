package ai_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"kalah/ai"
	"kalah/game"
)

func fairSetups() (setups []game.Setup) {
	for _, rule := range game.Rules {
		for seedsPerPit := range game.MaxSeedsPerPit {
			if setup := (game.Setup{Pits: game.UsualPits, SeedsPerPit: seedsPerPit, Rule: rule, Deal: game.FairDeal}); setup.HasFairDeals() {
				setups = append(setups, setup)
			}
		}
	}
	return setups
}

func TestFairDealsAreManyAndUneven(t *testing.T) {
	for _, setup := range fairSetups() {
		deals := setup.FairDeals()
		if different := len(slices.Compact(slices.Sorted(slices.Values(deals)))); different < 100 {
			t.Errorf("%s has %d deals", setup.FairFile(), different)
		}
		for _, text := range deals {
			deal, err := game.ParsePosition(text)
			even := game.Start(setup.Pits, setup.SeedsPerPit, game.South)
			if err != nil || deal == even || deal.Pits != even.Pits || deal.InPlay() != even.InPlay() || deal.Stores != even.Stores || deal.Turn != game.South {
				t.Errorf("%s has %s: %v", setup.FairFile(), text, err)
			}
		}
	}
}

func TestASampleOfFairDealsAreDraws(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: needs the endgame table")
	}
	engine, random := newEngine(t, ai.Config{HashMB: 64, EndgameSeeds: 18, NoBook: true}), rand.New(rand.NewPCG(7, 8))
	for _, setup := range fairSetups() {
		for range map[int]int{3: 10, 4: 3, 5: 1}[setup.SeedsPerPit] {
			deal := setup.Start(random.Int64(), game.Sides[random.IntN(2)])
			if analysis := analyze(t, engine, game.AnalysisRequest{Position: deal, Rule: setup.Rule}); !analysis.Exact || analysis.Score != 0 {
				t.Errorf("%s, %s: %+v", deal, setup.Rule, analysis)
			}
		}
	}
}
