package match

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"kalah/game"
)

func firstOpenings(setup game.Setup, seed int64, count int) (openings []game.Position) {
	for next := (Settings{Setup: setup, Seed: seed}).openings(); len(openings) < count; {
		openings = append(openings, next())
	}
	return openings
}

func different(openings []game.Position) int {
	seen := map[game.Position]bool{}
	for _, p := range openings {
		seen[p] = true
	}
	return len(seen)
}

func TestSeedsGiveTheOpeningsOfTheFirstRelease(t *testing.T) {
	text, err := os.ReadFile("testdata/released-openings.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		setup, emptyCapture, seed := game.UsualSetup, false, int64(0)
		if _, err := fmt.Sscan(line, &setup.SeedsPerPit, &emptyCapture, &seed); err != nil {
			t.Fatal(err)
		}
		setup.Rule = game.RuleFor(emptyCapture, false)
		want := strings.Fields(line)[3:]
		if got := firstOpenings(setup, seed, 8); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%+v: got %v, want %v", setup, got, want)
		}
	}
}

func TestOpeningsDifferWhereTheyCan(t *testing.T) {
	for setup, count := range map[game.Setup]int{
		{Pits: 6, SeedsPerPit: 3}:                         150, // more than four moves can supply
		{Pits: 6, SeedsPerPit: 12}:                        3,
		{Pits: 12, SeedsPerPit: 12}:                       3,
		{Pits: 12, SeedsPerPit: 12, Rule: game.Avalanche}: 2,
		{Pits: 6, SeedsPerPit: 4, Rule: game.Avalanche}:   3,
		{Pits: 6, SeedsPerPit: 4, Deal: game.RandomDeal}:  50,
		{Pits: 6, SeedsPerPit: 4, Deal: game.FairDeal}:    30,
	} {
		if openings := firstOpenings(setup, 1, count); different(openings) != count || slices.ContainsFunc(openings, game.Position.Over) {
			t.Errorf("%+v: %v holds a repeat or a finished game", setup, openings)
		}
	}
}

func TestTinyBoardsRepeatTheirOpenings(t *testing.T) {
	for _, rule := range game.Rules {
		for _, setup := range []game.Setup{
			{Pits: 1, SeedsPerPit: 1, Rule: rule}, {Pits: 1, SeedsPerPit: 12, Rule: rule},
			{Pits: 2, SeedsPerPit: 2, Rule: rule}, {Pits: 2, SeedsPerPit: 2, Rule: rule, Deal: game.RandomDeal},
		} {
			if openings := firstOpenings(setup, 1, 200); different(openings) == 200 || slices.ContainsFunc(openings, game.Position.Over) {
				t.Errorf("%+v: %v", setup, openings)
			}
		}
	}
}

func TestGivenOpeningsAreTakenInTurn(t *testing.T) {
	settings := Settings{Setup: game.UsualSetup, Games: 6}
	for _, c := range []struct{ text, fault string }{
		{"3,3,0/3,3,0/s", ""}, {"1 2 5 | 2 1 1", ""}, {"1,1,1,0/1,1,1,0/s", "has 3 pits"}, {"0,0,5/1,0,3/s", "over"},
	} {
		if err := settings.AddOpening(c.text); (err == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%s: %v, want %q", c.text, err, c.fault)
		}
	}
	for g := range settings.Schedule(2) {
		if g.Opening != settings.Openings[(g.Number-1)/2%2] || settings.Pits != 2 {
			t.Errorf("game %d begins from %v, on %d pits", g.Number, g.Opening, settings.Pits)
		}
	}
}
