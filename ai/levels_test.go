package ai_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"kalah/ai"
	"kalah/game"
	"kalah/game/gametest"
)

func TestEasyAndMediumRepeatTheirReleasedGames(t *testing.T) {
	engine := newEngine(t, ai.Config{HashMB: 1})
	for _, r := range readRecords(t, "released-games.tsv") {
		south, _ := game.ParseLevel(r.fields[0])
		north, _ := game.ParseLevel(r.fields[1])
		seed, _ := strconv.ParseInt(r.fields[2], 10, 64)
		played, _ := playGame(t, engine, r.position, r.rule, [2]game.Level{south, north}, seed)
		if got := strings.NewReplacer(" ", "", "[", "", "]", "").Replace(fmt.Sprint(played)); got != r.fields[3] {
			t.Errorf("%s, %s, %v: played %s", r.position, r.rule, r.fields, got)
		}
	}
}

func TestEveryLevelPlaysEveryVariantAndRepeatsItself(t *testing.T) {
	engine, random := newEngine(t, ai.Config{HashMB: 1}), rand.New(rand.NewPCG(9, 10))
	for i := range scaled(36) {
		p, rule := gametest.Position(random, game.MaxPits-i%game.MaxPits, game.MaxSeeds), game.Rules[i/game.MaxPits]
		for _, level := range game.Levels {
			request := game.TurnRequest{Position: p, Rule: rule, Level: level, Seed: int64(i), Time: time.Millisecond}
			pits, err := engine.Turn(t.Context(), request)
			again, _ := engine.Turn(t.Context(), request)
			if afterTurn(t, p, rule, pits); err != nil || level != game.Hard && !slices.Equal(pits, again) {
				t.Errorf("%s, %s, %s: %v, then %v: %v", p, rule, level, pits, again, err)
			}
		}
	}
}

// The benchmark measures the steps; these few games only show their direction.
func TestEachLevelBeatsTheOneBelow(t *testing.T) {
	if testing.Short() {
		t.Skip("skipped: plays many games")
	}
	const games = 30
	engine, setup := newEngine(t, ai.Config{HashMB: 1}), game.Setup{Pits: game.UsualPits, SeedsPerPit: 4, Deal: game.RandomDeal}
	for i, level := range game.Levels[1 : len(game.Levels)-1] {
		wins := 0
		for seed := range int64(games) {
			_, end := playGame(t, engine, setup.Start(seed/2, game.Sides[seed%2]), game.Standard, [2]game.Level{level, game.Levels[i]}, seed)
			wins += cmp.Compare(end.Lead(game.South), 0)
		}
		if wins <= 0 {
			t.Errorf("%s is %+d games against %s", level, wins, game.Levels[i])
		}
	}
}

// A capture is plain if it takes many seeds, and a proof shows that every other move is far worse.
func TestTheUpperLevelsNeverOverlookAPlainCapture(t *testing.T) {
	const many = 8
	engine, random := newEngine(t, ai.Config{HashMB: 4, EndgameSeeds: 9}), rand.New(rand.NewPCG(11, 12))
	for found := 0; found < scaled(100); {
		p := gametest.Position(random, 4+random.IntN(4), 22)
		if !slices.ContainsFunc(p.LegalMoves(), func(pit int) bool { return p.Play(pit, game.Standard).Captured >= many }) {
			continue
		}
		moves := analyze(t, engine, game.AnalysisRequest{Position: p, Lines: 2}).Moves
		if len(moves) < 2 || p.Play(moves[0].Pit, game.Standard).Captured < many || moves[0].Score-moves[1].Score < many {
			continue
		}
		found++
		for _, level := range []game.Level{game.Skilled, game.Strong} {
			if pits, err := engine.Turn(t.Context(), game.TurnRequest{Position: p, Level: level, Seed: int64(found)}); err != nil || pits[0] != moves[0].Pit {
				t.Errorf("%s: %s played %v, not pit %d: %v", p, level, pits, moves[0].Pit, err)
			}
		}
	}
}
