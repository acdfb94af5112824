package puzzle_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"kalah/ai/puzzle"
	"kalah/game"
)

// referee decides results with nothing but the rules, and so shares no code
// with the engine that made the puzzles.
type referee struct {
	rule  game.Rule
	lead  int // the final lead that south is after
	known map[game.Position]bool
}

// reaches reports whether south can force its lead.
func (r referee) reaches(p game.Position) bool {
	if lead, open := p.Lead(game.South), p.InPlay(); lead-open >= r.lead || lead+open < r.lead {
		return lead >= r.lead
	}
	reached, ok := r.known[p]
	if !ok {
		var moves []game.Move
		for _, pit := range slices.Backward(p.LegalMoves()) {
			moves = append(moves, p.Play(pit, r.rule))
		}
		// Extra turns and captures first, only to be quick.
		urgency := func(move game.Move) int {
			if move.ExtraTurn {
				return game.MaxSeeds
			}
			return move.Captured
		}
		slices.SortStableFunc(moves, func(a, b game.Move) int { return urgency(b) - urgency(a) })
		south := p.Turn == game.South
		reached = slices.ContainsFunc(moves, func(move game.Move) bool { return r.reaches(move.After) == south }) == south
		r.known[p] = reached
	}
	return reached
}

// eachTurn visits every whole turn of south's, and the position after it.
func eachTurn(p game.Position, rule game.Rule, pits []int, visit func([]int, game.Position)) {
	for _, pit := range p.LegalMoves() {
		if move, turn := p.Play(pit, rule), append(slices.Clip(pits), pit); move.ExtraTurn {
			eachTurn(move.After, rule, turn, visit)
		} else {
			visit(turn, move.After)
		}
	}
}

func TestASampleHasExactlyOneAnswer(t *testing.T) {
	sample := 24
	if testing.Short() {
		sample = 3
	}
	for _, at := range rand.New(rand.NewPCG(1, 2)).Perm(len(puzzle.All()))[:sample] {
		p := puzzle.All()[at]
		win, draw := referee{p.Rule, 1, map[game.Position]bool{}}, referee{p.Rule, 0, map[game.Position]bool{}}
		goal := map[puzzle.Goal]referee{puzzle.Win: win, puzzle.Draw: draw}[p.Goal]
		var answers [][]int
		eachTurn(p.Position, p.Rule, nil, func(pits []int, after game.Position) {
			if goal.reaches(after) {
				answers = append(answers, pits)
			}
		})
		if len(answers) != 1 || !slices.Equal(answers[0], p.Solution) || p.Goal == puzzle.Draw && win.reaches(p.Position) {
			t.Errorf("%s: the answers are %v", p, answers)
		}
	}
}

func TestOnlyEasyPuzzlesFallToTheGreediestTurn(t *testing.T) {
	for _, p := range puzzle.All() {
		most, solution := 0, -1
		eachTurn(p.Position, p.Rule, nil, func(pits []int, after game.Position) {
			if most = max(most, after.Stores[game.South]); slices.Equal(pits, p.Solution) {
				solution = after.Stores[game.South]
			}
		})
		if solution < 0 || solution == most && p.Difficulty != puzzle.Easy {
			t.Errorf("%s: its solution stores %d, and the greediest turn %d", p, solution, most)
		}
	}
}

func TestEveryPuzzleIsFoundByItsID(t *testing.T) {
	counts := map[puzzle.Difficulty]int{}
	for _, p := range puzzle.All() {
		if found, ok := puzzle.ByID(strings.ToUpper(p.ID())); !ok || found.String() != p.String() {
			t.Errorf("%s: its id finds %s", p, found)
		}
		counts[p.Difficulty]++
	}
	for _, difficulty := range puzzle.Difficulties {
		if counts[difficulty] < 400 || puzzle.Random(difficulty).Difficulty != difficulty {
			t.Errorf("%s: there are %d, such as %s", difficulty, counts[difficulty], puzzle.Random(difficulty))
		}
	}
	if _, ok := puzzle.ByID(""); ok {
		t.Error("an empty id found a puzzle")
	}
}

// Links and browsers keep ids.
func TestAnIDNeverChanges(t *testing.T) {
	if id := (puzzle.Puzzle{Position: game.Start(6, 4, game.South)}).ID(); id != "1e95c638" {
		t.Errorf("got %s", id)
	}
}

func TestEachDayOfAYearHasItsOwnPuzzle(t *testing.T) {
	seen, start := map[string]bool{}, time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for day := range 365 {
		morning := start.AddDate(0, 0, day)
		id, night := puzzle.Daily(morning).ID(), morning.Add(24*time.Hour-time.Second).In(time.FixedZone("east", 9*60*60))
		if seen[id] || puzzle.Daily(night).ID() != id {
			t.Fatalf("%s has %s, and %s has %s", morning, id, night, puzzle.Daily(night).ID())
		}
		seen[id] = true
	}
}
