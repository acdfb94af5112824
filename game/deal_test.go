package game_test

import (
	"slices"
	"strings"
	"testing"

	"kalah/game"
)

func TestARandomDealIsUnevenWholeAndTheSameForBoth(t *testing.T) {
	for pits := 2; pits <= game.MaxPits; pits++ {
		for seeds := 2; seeds <= game.MaxSeedsPerPit; seeds++ {
			setup, seed := game.Setup{Pits: pits, SeedsPerPit: seeds, Deal: game.RandomDeal}, int64(pits*seeds)
			p := setup.Start(seed, game.North)
			if row := p.Row(game.South); setup.Check() != nil || p != setup.Start(seed, game.North) || p.Turn != game.North ||
				!slices.Equal(row, p.Row(game.North)) || p.InPlay() != 2*pits*seeds || slices.Min(row) < 1 || slices.Max(row) == seeds {
				t.Errorf("%+v dealt %s", setup, p)
			}
		}
	}
}

func TestASetupThatDoesNotExistNamesWhatDoes(t *testing.T) {
	for setup, want := range map[game.Setup]string{
		{Pits: 13, SeedsPerPit: 4}: "pits must be from 1 to 12",
		{Pits: 6}:                  "seedsPerPit must be from 1 to 12",
		{Pits: 6, SeedsPerPit: 1, Deal: game.RandomDeal}:                     "must be even",
		{Pits: 6, SeedsPerPit: 6, Deal: game.FairDeal}:                       "6 pits, 3 to 5 seeds",
		{Pits: 6, SeedsPerPit: 4, Deal: game.FairDeal, Rule: game.Avalanche}: "a capture rule",
	} {
		if err := setup.Check(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", setup, err, want)
		}
	}
}
