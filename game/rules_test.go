package game_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"kalah/game"
	"kalah/game/gametest"
)

// ring is the board as a rule book draws it: south's pits and store, then north's.
type ring []int

func ringOf(p game.Position) ring {
	return slices.Concat(p.Row(game.South), p.Stores[:1], p.Row(game.North), p.Stores[1:])
}

func (r ring) at(place game.Place) *int { return &r[len(r)/2*int(place.Side)+place.Pit-1] }

func total(p game.Position) int { return p.InPlay() + p.Stores[game.South] + p.Stores[game.North] }

// forManyMoves plays every legal move of seeded random positions, under every rule.
func forManyMoves(check func(move game.Move)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		p := gametest.Position(random, 1+random.IntN(game.MaxPits), game.MaxSeeds)
		for _, rule := range game.Rules {
			for _, pit := range p.LegalMoves() {
				check(p.Play(pit, rule))
			}
		}
	}
}

func TestSeedsAreConserved(t *testing.T) {
	forManyMoves(func(m game.Move) {
		if total(m.After) != total(m.Before) {
			t.Fatalf("pit %d turns %s into %s", m.Pit, m.Before, m.After)
		}
	})
}

func TestStepsReplayToTheBoard(t *testing.T) {
	forManyMoves(func(m game.Move) {
		board, hand := ringOf(m.Before), 0
		for _, step := range m.Steps() {
			pit := board.at(step.Place)
			if step.Type == game.StepSow {
				*pit += step.Seeds
				hand -= step.Seeds
				continue
			}
			if step.Seeds == 0 || step.Seeds != *pit || hand != 0 {
				t.Fatalf("%s, pit %d: step %+v on %v with %d in hand", m.Before, m.Pit, step, board, hand)
			}
			if *pit = 0; step.Type == game.StepPickup {
				hand = step.Seeds
			} else {
				*board.at(game.Place{Side: step.To, Pit: m.Before.Store()}) += step.Seeds
			}
		}
		if !slices.Equal(board, ringOf(m.After)) || hand != 0 {
			t.Fatalf("%s, pit %d, %s: the steps give %v, not %s", m.Before, m.Pit, m.Rule, board, m.After)
		}
	})
}

func TestAnAvalancheEndsInAnEmptyPitOrTheStore(t *testing.T) {
	for _, c := range []struct{ before, after string }{
		{"1,1,0,0/1,1,1,0/s", "0,0,1,1/1,1,1,0/s"}, // on from its own row, into the store
		{"3,0,0/1,0,0/s", "1,1,1/0,1,0/n"},         // on from the other row, past its store
		{"1,0,1,0/0,1,0,0/s", "0,1,1,0/0,1,0,0/n"}, // no capture
		{"3,0/1,0/s", "1,1/2,0/n"},                 // a full lap ends in the emptied pit
	} {
		before, _ := game.ParsePosition(c.before)
		if after := before.Play(1, game.Avalanche).After; after.String() != c.after {
			t.Errorf("pit 1 turns %s into %s, not %s", c.before, after, c.after)
		}
	}
}

func TestMovesThatOtherProgramsGotWrong(t *testing.T) {
	var cases []struct {
		Case         string `json:"case"`
		Position     string `json:"position"`
		EmptyCapture bool   `json:"emptyCapture"`
		Pit          int    `json:"pit"`
		After        string `json:"after"`
		Turn         string `json:"turn"`
	}
	data, err := os.ReadFile("testdata/moves.json")
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for _, c := range cases {
		p, err := game.ParsePosition(c.Position)
		if err != nil {
			t.Fatal(err)
		}
		after := p.Play(c.Pit, game.RuleFor(c.EmptyCapture, false)).After
		if !strings.HasPrefix(after.String(), c.After+"/") || after.Over() != (c.Turn == "") || !after.Over() && after.Turn.String() != c.Turn {
			t.Errorf("%s: got %s, want %s with %q to move", c.Case, after, c.After, c.Turn)
		}
	}
}
