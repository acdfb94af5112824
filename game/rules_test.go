package game_test

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"kalah/game"
)

// ring is the board as a rule book draws it: south's pits and store, then north's.
type ring [14]int

func ringOf(p game.Position) (r ring) {
	for _, side := range game.Sides {
		pits := p.Rows[side].Pits()
		copy(r[7*int(side):], pits[:])
		r[7*int(side)+6] = p.Stores[side]
	}
	return r
}

func ringIndex(place game.Place) int { return 7*int(place.Side) + place.Pit - 1 }

func (r ring) sum(from, to int) (seeds int) {
	for _, count := range r[from:to] {
		seeds += count
	}
	return seeds
}

// naiveMove is the twin of the packed rules: one seed at a time.
func naiveMove(r ring, side game.Side, pit int, rule game.Rule) (after ring, last, captured int, over bool) {
	first := 7 * int(side)
	store, otherStore := first+6, (first+13)%14
	last = first + pit - 1
	hand := r[last]
	for r[last] = 0; hand > 0; {
		if last = (last + 1) % 14; last != otherStore {
			r[last]++
			hand--
		}
	}
	if last >= first && last < store && r[last] == 1 && (r[12-last] > 0 || rule == game.EmptyCapture) {
		captured = 1 + r[12-last]
		r[store] += captured
		r[last], r[12-last] = 0, 0
	}
	if r.sum(0, 6) == 0 || r.sum(7, 13) == 0 {
		return ring{6: r.sum(0, 7), 13: r.sum(7, 14)}, last, captured, true
	}
	return r, last, captured, false
}

// anyPosition deals up to 72 seeds, in heaps so that long laps and empty pits are common.
func anyPosition(random *rand.Rand) game.Position {
	for {
		var r ring
		largest := 1 + random.IntN(40)
		for left := 2 + random.IntN(game.MaxSeeds-1); left > 0; {
			heap := 1 + random.IntN(min(left, largest))
			r[random.IntN(len(r))] += heap
			left -= heap
		}
		p := game.Position{
			Rows:   [2]game.Row{game.NewRow([6]int(r[:6])), game.NewRow([6]int(r[7:13]))},
			Stores: [2]int{r[6], r[13]}, Turn: game.Side(random.IntN(2)),
		}
		if !p.Over() {
			return p
		}
	}
}

// forManyMoves plays every legal move of seeded random positions, under both rules.
func forManyMoves(check func(move game.Move, rule game.Rule)) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		p := anyPosition(random)
		for _, rule := range game.Rules {
			for _, pit := range p.LegalMoves() {
				check(p.Play(pit, rule), rule)
			}
		}
	}
}

func TestRulesEqualTheNaiveTwin(t *testing.T) {
	forManyMoves(func(m game.Move, rule game.Rule) {
		want, last, captured, over := naiveMove(ringOf(m.Before), m.Side, m.Pit, rule)
		again := !over && last == ringIndex(game.Place{Side: m.Side, Pit: game.Store})
		if ringOf(m.After) != want || ringIndex(m.Lands) != last || m.Captured != captured ||
			m.After.Over() != over || m.ExtraTurn != again || !over && (m.After.Turn == m.Side) != again {
			t.Fatalf("%s, pit %d, %s: got %+v, want %v ending at %d with %d captured", m.Before, m.Pit, rule, m, want, last, captured)
		}
	})
}

func TestSeedsAreConserved(t *testing.T) {
	total := func(p game.Position) int { return p.InPlay() + p.Stores[game.South] + p.Stores[game.North] }
	forManyMoves(func(m game.Move, _ game.Rule) {
		if total(m.After) != total(m.Before) {
			t.Fatalf("pit %d turns %s into %s", m.Pit, m.Before, m.After)
		}
	})
}

func TestStepsReplayToTheBoard(t *testing.T) {
	forManyMoves(func(m game.Move, _ game.Rule) {
		board, hand := ringOf(m.Before), 0
		for _, step := range m.Steps() {
			at := ringIndex(step.Place)
			if step.Type == game.StepSow {
				board[at] += step.Seeds
				hand -= step.Seeds
				continue
			}
			if step.Seeds == 0 || step.Seeds != board[at] || hand != 0 {
				t.Fatalf("%s, pit %d: step %+v on %v with %d in hand", m.Before, m.Pit, step, board, hand)
			}
			board[at] = 0
			if step.Type == game.StepPickup {
				hand = step.Seeds
			} else {
				board[ringIndex(game.Place{Side: step.To, Pit: game.Store})] += step.Seeds
			}
		}
		if board != ringOf(m.After) || hand != 0 {
			t.Fatalf("%s, pit %d: the steps give %v, not %s", m.Before, m.Pit, board, m.After)
		}
	})
}

func TestOccupiedListsTheLegalMoves(t *testing.T) {
	forManyMoves(func(m game.Move, _ game.Rule) {
		var want uint
		for _, pit := range m.After.LegalMoves() {
			want |= 1 << (pit - 1)
		}
		if own, _ := m.After.Facing(); own.Occupied() != want {
			t.Fatalf("%s: occupied is %06b, want %06b", m.After, own.Occupied(), want)
		}
	})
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
		after := p.Play(c.Pit, game.RuleFor(c.EmptyCapture)).After
		if !strings.HasPrefix(after.String(), c.After+"/") || after.Over() != (c.Turn == "") || !after.Over() && after.Turn.String() != c.Turn {
			t.Errorf("%s: got %s, want %s with %q to move", c.Case, after, c.After, c.Turn)
		}
	}
}
