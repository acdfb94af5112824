package ai_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"kalah/ai"
	"kalah/ai/book"
	"kalah/ai/packed"
	"kalah/ai/suite"
	"kalah/game"
)

// playGame returns the pits played and the final position. Hard has all the
// time it wants, so that a slow machine changes nothing.
func playGame(t *testing.T, engine *ai.Engine, p game.Position, rule game.Rule, levels [2]game.Level, seed int64) (played []int, _ game.Position) {
	t.Helper()
	for !p.Over() {
		mover := p.Turn
		pits, err := engine.Turn(t.Context(), game.TurnRequest{Position: p, Rule: rule, Level: levels[mover], Seed: seed, Time: time.Hour})
		for _, pit := range pits {
			if p.Turn != mover || !p.CanPlay(pit) {
				t.Fatalf("the turn %v cannot be played at %s", pits, p)
			}
			p = p.Play(pit, rule).After
		}
		if err != nil || !p.Over() && p.Turn == mover {
			t.Fatalf("the turn %v stopped at %s: %v", pits, p, err)
		}
		played = append(played, pits...)
	}
	return played, p
}

// Stored games and scripts rely on a seed giving these same moves everywhere.
func TestASeedFixesEasyAndMedium(t *testing.T) {
	engine, levels := newEngine(t, ai.Config{HashMB: 1}), [2]game.Level{game.Medium, game.Easy}
	played, _ := playGame(t, engine, game.Start(game.UsualPits, 4, game.South), game.Standard, levels, 7)
	if want := "[3 6 6 2 6 1 4 4 4 2 1 6 3 1 2 6 2 3 4 4 1 6]"; fmt.Sprint(played) != want {
		t.Errorf("seed 7 played %v, want %s", played, want)
	}
}

func TestMediumVariesItsGames(t *testing.T) {
	engine, games := newEngine(t, ai.Config{HashMB: 1}), map[string]bool{}
	for seed := range int64(20) {
		played, _ := playGame(t, engine, game.Start(game.UsualPits, 4, game.South), game.Standard, [2]game.Level{game.Medium, game.Medium}, seed)
		games[fmt.Sprint(played)] = true
	}
	if len(games) < 15 {
		t.Errorf("20 seeds gave %d games", len(games))
	}
}

func TestHardWinsByTheValueOfTheStart(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: needs the endgame table")
	}
	engine := newEngine(t, ai.Config{HashMB: 32, EndgameSeeds: 16})
	for _, rule := range suite.Rules {
		for _, start := range suite.Cases(rule, suite.Start)[2:] {
			for seed := range int64(6) {
				opponent := []game.Level{game.Easy, game.Medium, game.Hard}[seed%3]
				_, end := playGame(t, engine, start.Position, rule, [2]game.Level{game.Hard, opponent}, seed)
				if lead := end.Lead(game.South); lead < start.Best || opponent == game.Hard && lead != start.Best {
					t.Errorf("%s, %s, against %s: won by %d, where the start is worth %d", start.Position, rule, opponent, lead, start.Best)
				}
			}
		}
	}
}

func TestHardVariesAmongEqualMoves(t *testing.T) {
	engine, varied := newEngine(t, ai.Config{HashMB: 4, EndgameSeeds: 9}), 0
	for _, c := range suite.Cases(game.Standard, suite.End) {
		chosen := map[int]bool{}
		for seed := int64(0); seed < 8 && c.Position.InPlay() <= 13; seed++ {
			pits, err := engine.Turn(t.Context(), game.TurnRequest{Position: c.Position, Level: game.Hard, Seed: seed, Time: time.Hour})
			if err != nil || c.Scores[pits[0]] != c.Best {
				t.Fatalf("%s: played %v of %v: %v", c.Position, pits, c.Scores, err)
			}
			chosen[pits[0]] = true
		}
		if len(chosen) > 1 {
			varied++
		}
	}
	if varied == 0 {
		t.Error("Hard always chose the same of its equal moves")
	}
}

func TestTheBookIsLegalAndAgreesWithItself(t *testing.T) {
	for _, rule := range game.Rules {
		entries := book.For(rule)
		for seedsPerPit := 4; seedsPerPit <= 6; seedsPerPit++ {
			if _, ok := entries[book.KeyOf(game.Start(game.UsualPits, seedsPerPit, game.South))]; !ok {
				t.Errorf("%s: the %d-seed start has no entry", rule, seedsPerPit)
			}
		}
		for key, entry := range entries {
			p := packed.Position(key.Own, key.Other)
			if len(entry.Pits) == 0 || slices.ContainsFunc(entry.Pits, func(pit int) bool { return !p.CanPlay(pit) }) {
				t.Fatalf("%s, %s: %+v", p, rule, entry)
			}
			for _, pit := range p.LegalMoves() {
				after := p.Play(pit, rule).After
				next, booked := entries[book.KeyOf(after)]
				gain := after.Stores[game.South] + next.Gain
				if after.Turn != game.South {
					gain = after.Stores[game.South] + after.InPlay() - next.Gain
				}
				if booked && (gain > entry.Gain || gain < entry.Gain && slices.Contains(entry.Pits, pit)) {
					t.Errorf("%s, %s: %+v, but pit %d gains %d", p, rule, entry, pit, gain)
				}
			}
		}
	}
}

func TestTheBookAnswersForTheUsualStart(t *testing.T) {
	engine := newEngine(t, ai.Config{HashMB: 1})
	for _, rule := range suite.Rules {
		start := suite.Cases(rule, suite.Start)[3]
		analysis := analyze(t, engine, game.AnalysisRequest{Position: start.Position, Rule: rule, Lines: 6, Nodes: 1})
		checkClaims(t, start, analysis)
		if !analysis.Exact {
			t.Errorf("%s: %+v", rule, analysis)
		}
	}
}

func TestAReviewEqualsMinimax(t *testing.T) {
	engine, known, lost := newEngine(t, ai.Config{HashMB: 1, EndgameSeeds: 9}), map[game.Position]int{}, 0
	start, _ := game.ParsePosition("1,0,2,1,0,1,3/0,1,0,2,1,0,5/n")
	for seed := range int64(10) {
		pits, _ := playGame(t, engine, start, game.Standard, [2]game.Level{game.Easy, game.Easy}, seed)
		verdicts, err := engine.Review(t.Context(), start, game.Standard, pits)
		if err != nil || len(verdicts) != len(pits) {
			t.Fatal(verdicts, err)
		}
		p := start
		for i, got := range verdicts {
			move := p.Play(pits[i], game.Standard)
			want := game.Verdict{Side: p.Turn, Pit: move.Pit, BestPit: move.Pit, Exact: true}
			want.Score, want.BestScore = leadAfter(move, game.Standard, known), minimax(p, game.Standard, known)
			if want.Loss = want.BestScore - want.Score; want.Loss > 0 {
				want.BestPit = got.BestPit
			}
			if got != want || leadAfter(p.Play(got.BestPit, game.Standard), game.Standard, known) != want.BestScore {
				t.Fatalf("%s: got %+v, want %+v", p, got, want)
			}
			p, lost = move.After, lost+got.Loss
		}
	}
	if lost == 0 {
		t.Error("Easy made no mistake to review")
	}
}

// The figures are Mark Rawlings's, who found only bounds under the standard rule.
func TestTheSixSeedFirstTurnsAgreeWithThePublishedOnes(t *testing.T) {
	turns := [][]int{{1, 2}, {1, 3}, {1, 4}, {1, 5}, {1, 6}, {2}, {3}, {4}, {5}, {6}}
	scores := func(rule game.Rule) (scores []int) {
		for _, turn := range turns {
			p := game.Start(game.UsualPits, 6, game.South)
			for _, pit := range turn {
				p.Sow(pit, rule)
			}
			score, ok := book.For(rule).Score(p)
			if !ok {
				t.Fatalf("%s: the book lacks the turn %v", rule, turn)
			}
			scores = append(scores, -score)
		}
		return scores
	}
	if got := scores(game.EmptyCapture); !slices.Equal(got, []int{2, 2, 0, 0, 0, 2, 0, 0, 0, -2}) {
		t.Errorf("empty capture: %v", got)
	}
	if got := scores(game.Standard); got[0] < 2 || got[1] < 4 || got[9] > -2 {
		t.Errorf("standard: %v", got)
	}
}
